//! The engine's move, and what is known about it.

use super::contrast::Variation;
use super::effect::Effect;
use crate::dots::chains::mover_wants_an_odd_number;
use crate::dots::engine::{BestMove, Limits, Solver};
use crate::dots::{Game, Line};
use crate::random::SeededRng;

/// With fewer boxes left, counting long chains is no guide.
const ROOM_FOR_LONG_CHAINS: usize = 9;
/// Of the limits again, for finding the plainest move and what follows it.
const SHARE_FOR_EXPLAINING: f64 = 0.25;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    pub line: Line,
    pub effect: Effect,
    pub outlook: Outlook,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outlook {
    Proved {
        /// The mover's, with best play.
        final_lead: i32,
        /// It is proved that no best move is simpler.
        is_the_plainest: bool,
        variation: Option<Variation>,
    },
    /// The long chain rule is only a rule of thumb, so it is offered only where nothing is proved.
    Unproved { wants_an_odd_number: Option<bool> },
}

impl Hint {
    /// `None` once the game is over.
    pub fn find(
        game: &Game,
        solver: &mut Solver,
        rng: &mut SeededRng,
        limits: Limits,
    ) -> Option<Self> {
        let position = game.position();
        let BestMove { line, margin } = solver.best_move(game, rng, limits)?;
        let Some(margin) = margin else {
            let effect = Effect::of(position, line);
            let applies = effect == Effect::Safe && position.open_boxes() >= ROOM_FOR_LONG_CHAINS;
            let wants_an_odd_number = applies.then(|| mover_wants_an_odd_number(position));
            return Some(Self { line, effect, outlook: Outlook::Unproved { wants_an_odd_number } });
        };

        let limits = limits.restarted().shortened_to(SHARE_FOR_EXPLAINING);
        let plainest = solver.plainest(position, line, margin, limits);
        let line = plainest.unwrap_or(line);
        let lines = solver.best_play(position, line, margin, limits);
        let outlook = Outlook::Proved {
            final_lead: margin + game.lead(game.to_move()),
            is_the_plainest: plainest.is_some(),
            variation: lines.map(|lines| Variation::of(game, &lines)),
        };
        Some(Self { line, effect: Effect::of(position, line), outlook })
    }
}

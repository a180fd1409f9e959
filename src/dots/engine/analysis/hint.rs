//! The engine's move, and what is known about it.

use super::effect::Effect;
use crate::dots::engine::{BestMove, Limits, Solver};
use crate::dots::{Game, Line, Side};
use crate::random::SeededRng;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    pub line: Line,
    pub effect: Effect,
    /// The mover's final lead with best play, if that is proved.
    pub final_lead: Option<i32>,
    /// Who gets control in a best line of play, if that is proved and anybody does.
    pub controller: Option<Side>,
}

impl Hint {
    /// `None` once the game is over.
    pub fn find(
        game: &Game,
        solver: &mut Solver,
        rng: &mut SeededRng,
        limits: Limits,
    ) -> Option<Self> {
        let BestMove { line, margin } = solver.best_move(game, rng, limits)?;
        Some(Self {
            line,
            effect: Effect::of(game.position(), line),
            final_lead: margin.map(|margin| margin + game.lead(game.to_move())),
            controller: margin
                .and_then(|margin| solver.controller(game.position(), line, margin, limits)),
        })
    }
}

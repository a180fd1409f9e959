//! Which moves of a game threw boxes away, as far back as can be proved.

use super::effect::{Effect, Idea};
use crate::dots::engine::{Limits, Solver};
use crate::dots::{Game, Line, Player, Side};
use crate::mistake::Mistake;

/// What is known for certain of one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Proof {
    /// Of the open boxes, the mover's less the other's.
    pub margin: i32,
    pub best: Line,
    /// Who gets control in a best line of play, if anybody does.
    pub controller: Option<Side>,
}

/// Each list but `mistakes` has a place for the start and for after each move, which is `None`
/// where nothing is proved.
pub struct DotsReview {
    /// A's final lead if both play perfectly from there.
    pub outlook: Vec<Option<i32>>,
    pub best: Vec<Option<Line>>,
    pub controller: Vec<Option<Player>>,
    /// In the order made. Their cost is how many fewer boxes their player can be sure of.
    pub mistakes: Vec<Mistake<Line>>,
    /// The number of the mistake after which its player was lost for good.
    pub losing_move: Option<usize>,
}

/// Proves the positions that `known` lacks, until the limits are reached. It works backwards, since
/// each position solved makes the one before it cheaper. Gives the position at which it stopped.
pub fn prove(
    game: &Game,
    known: &[Option<Proof>],
    solver: &mut Solver,
    limits: Limits,
    mut found: impl FnMut(usize, Proof),
) -> Option<usize> {
    let mut margin_after = 0;
    for (index, position) in game.positions().iter().enumerate().rev() {
        let guess = match game.moves().get(index).map(|played| i32::from(played.boxes)) {
            Some(closed @ 1..) => closed + margin_after,
            _ => -margin_after,
        };
        if let Some(proof) = known[index] {
            margin_after = proof.margin;
        } else if position.open_count() > 0 {
            let Some((best, margin)) = solver.prove(position, guess, limits) else {
                return Some(index);
            };
            found(
                index,
                Proof {
                    margin,
                    best,
                    controller: solver.controller(position, best, margin, limits),
                },
            );
            margin_after = margin;
        }
    }
    None
}

/// A's final lead, if the mover gets this margin.
pub fn outlook_of(game: &Game, margin: i32) -> i32 {
    game.lead(Player::A) + for_a(game.to_move()) * margin
}

impl DotsReview {
    pub fn of(game: &Game, proofs: &[Option<Proof>]) -> Self {
        let (mut outlook, mut controller, mut then) = (Vec::new(), Vec::new(), game.rewound_to(0));
        for (index, proof) in proofs.iter().enumerate() {
            let margin = if then.is_over() { Some(0) } else { proof.map(|proof| proof.margin) };
            outlook.push(margin.map(|margin| outlook_of(&then, margin)));
            controller.push(proof.and_then(|proof| Some(proof.controller?.player(then.to_move()))));
            if let Some(played) = game.moves().get(index) {
                then.play(played.line);
            }
        }
        let best = proofs.iter().map(|proof| proof.map(|proof| proof.best)).collect();
        let mut review =
            Self { outlook, best, controller, mistakes: Vec::new(), losing_move: None };
        review.mistakes =
            (1..=game.moves().len()).filter_map(|number| review.judge(game, number)).collect();
        review.losing_move = review.find_the_losing_move();
        review
    }

    pub fn mistake(&self, number: usize) -> Option<&Mistake<Line>> {
        self.mistakes.iter().find(|mistake| mistake.number == number)
    }

    /// The number, from 1, of the first move from which all were judged.
    pub fn exact_from(&self) -> usize {
        self.outlook.iter().rposition(Option::is_none).map_or(1, |unknown| unknown + 2)
    }

    fn judge(&self, game: &Game, number: usize) -> Option<Mistake<Line>> {
        let sign = for_a(game.moves()[number - 1].by);
        let (before, after) = (sign * self.outlook[number - 1]?, sign * self.outlook[number]?);
        // A box lost is also a box for the opponent, so it moves the lead by two.
        (after < before).then_some(Mistake {
            number,
            cost: i64::from(before - after) / 2,
            changed_the_result: after.signum() < before.signum(),
            better: self.best[number - 1]?,
        })
    }

    fn find_the_losing_move(&self) -> Option<usize> {
        let result = self.outlook.last()?.map(i32::signum).filter(|&sign| sign != 0)?;
        let before =
            self.outlook.iter().rposition(|outlook| outlook.map(i32::signum) != Some(result))?;
        self.outlook[before].map(|_| before + 1)
    }
}

fn for_a(player: Player) -> i32 {
    if player == Player::A { 1 } else { -1 }
}

pub fn idea_missed(game: &Game, mistake: &Mistake<Line>) -> Idea {
    let before = game.rewound_to(mistake.number - 1);
    let [played, better] = [game.moves()[mistake.number - 1].line, mistake.better]
        .map(|line| Effect::of(before.position(), line));
    Idea::missed(played, better)
}

/// The review of the end of a game, where so few choices are left that it takes no time to speak of.
pub fn of_the_ending(game: &Game, most_choices: usize, solver: &mut Solver) -> DotsReview {
    let mut proofs = vec![None; game.moves().len() + 1];
    for (index, position) in game
        .positions()
        .iter()
        .enumerate()
        .rev()
        .take_while(|(_, position)| position.choices() <= most_choices)
    {
        let proved = solver.prove(position, 0, Limits::NONE);
        proofs[index] = proved.map(|(best, margin)| Proof { margin, best, controller: None });
    }
    DotsReview::of(game, &proofs)
}

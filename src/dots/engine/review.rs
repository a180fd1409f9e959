//! Which moves of a game threw boxes away, as far back as can be proved.

use super::limits::Limits;
use super::{Computer, Solver};
use crate::dots::{Game, Line, Player};
use crate::random::Seed;

pub struct DotsReview {
    /// After each number of moves from 0, A's final lead if both play perfectly from there.
    /// `None` where the limits did not reach.
    pub outlook: Vec<Option<i32>>,
    /// For each move.
    pub mistakes: Vec<Option<Mistake>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// How many fewer boxes its player can now be sure of.
    pub boxes_lost: i32,
    pub better: Line,
}

impl DotsReview {
    /// Works backwards, since each position solved makes the one before it cheaper.
    pub fn of(game: &Game, solver: &mut Solver, limits: Limits) -> Self {
        let count = game.moves().len();
        let mut review = Self { outlook: vec![None; count + 1], mistakes: vec![None; count] };
        for index in (0..=count).rev() {
            let before = game.rewound_to(index);
            let Some(margin) = solver.margin(before.position(), limits) else { break };
            let for_a = if before.to_move() == Player::A { 1 } else { -1 };
            let outlook = before.lead(Player::A) + for_a * margin;

            // A box lost is also a box for the opponent, so it moves the lead by two.
            let after = review.outlook.get(index + 1).copied().flatten();
            let boxes_lost = after.map_or(0, |after| for_a * (outlook - after) / 2);
            if boxes_lost > 0 {
                let mut dice = Computer::dice(&before, Seed::from_bits(0));
                let best = solver.best_move(&before, &mut dice, limits);
                let Some(best) = best.filter(|best| best.margin.is_some()) else { break };
                review.mistakes[index] = Some(Mistake { boxes_lost, better: best.line });
            }
            review.outlook[index] = Some(outlook);
        }
        review
    }

    /// The number, from 1, of the first move that was judged.
    pub fn exact_from(&self) -> usize {
        self.outlook.iter().take_while(|outlook| outlook.is_none()).count() + 1
    }
}

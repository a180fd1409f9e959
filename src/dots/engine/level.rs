//! Five opponents, each of whom knows one thing more than the one before.

use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray};

use super::limits::Limits;
use super::reduce::{Capture, capture, openings, reduce};
use super::sampling::estimate;
use super::solver::OutOfMemory;
use super::{BestMove, Solver};
use crate::dots::{Game, Line, Position};
use crate::random::{Dice, Purpose, Seed};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[derive(Display, IntoStaticStr, VariantArray, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Level {
    Random,
    Easy,
    Medium,
    Hard,
    Expert,
}

impl Level {
    /// Whether it gives boxes away on purpose.
    pub fn has_plans(self) -> bool {
        matches!(self, Self::Hard | Self::Expert)
    }
}

/// A level at play. Only the expert has anything to remember between moves.
pub struct Computer {
    level: Level,
    solver: Option<Solver>,
}

impl Computer {
    pub fn new(level: Level, position: &Position, most_bytes: usize) -> Result<Self, OutOfMemory> {
        let solver = (level == Level::Expert).then(|| Solver::new(position, most_bytes, 1));
        Ok(Self { level, solver: solver.transpose()? })
    }

    /// The chance in a move depends on the seed and the move's number alone.
    pub fn dice(game: &Game, seed: Seed) -> Dice {
        seed.dice(Purpose::DotsMove, game.moves().len() as u64 + 1)
    }

    /// Like [`Self::choose`], with the margin if the expert has proved it.
    pub fn consider(&mut self, game: &Game, seed: Seed, limits: Limits) -> Option<BestMove> {
        match (&mut self.solver, capture(game.position())) {
            (Some(solver), None | Some(Capture::Choice { .. })) => {
                solver.best_move(game, &mut Self::dice(game, seed), limits)
            }
            _ => Some(BestMove { line: self.choose(game, seed, limits)?, margin: None }),
        }
    }

    /// `None` once the game is over.
    pub fn choose(&mut self, game: &Game, seed: Seed, limits: Limits) -> Option<Line> {
        let (position, dice) = (game.position(), &mut Self::dice(game, seed));
        let mut any = |wanted: fn(&Position, Line) -> bool| {
            dice.pick(
                &position.open_lines().filter(|&line| wanted(position, line)).collect::<Vec<_>>(),
            )
        };
        match (self.level, capture(position)) {
            (Level::Random, _) | (Level::Easy, None) => any(|_, _| true),
            (Level::Easy | Level::Medium, Some(_)) => any(Position::closes_a_box),
            (Level::Medium, None) => {
                any(Position::is_safe).or_else(|| smallest_gift(position, dice))
            }
            (Level::Hard | Level::Expert, Some(Capture::Free(line))) => Some(line),
            (Level::Hard, None) => any(Position::is_safe).or_else(|| wisest_gift(position, dice)),
            (Level::Hard, Some(Capture::Choice { take, decline, .. })) => {
                let reduced = reduce(position);
                let declines = reduced.offer.is_best_declined(estimate(&reduced.rest, dice));
                Some(if declines { decline } else { take })
            }
            (Level::Expert, _) => Some(self.solver.as_mut()?.best_move(game, dice, limits)?.line),
        }
    }
}

fn smallest_gift(position: &Position, dice: &mut Dice) -> Option<Line> {
    let openings = openings(position);
    let least = openings.iter().map(|opening| opening.offer.boxes).min()?;
    let smallest = openings.iter().filter(|opening| opening.offer.boxes == least);
    dice.pick(&smallest.map(|opening| opening.line).collect::<Vec<_>>())
}

/// The gift that leaves the opponent least by the end, counting the chains that remain.
fn wisest_gift(position: &Position, dice: &mut Dice) -> Option<Line> {
    let costs = openings(position).into_iter().map(|opening| {
        (opening.offer.taker_gets(estimate(&opening.rest, dice)), opening.offer.boxes, opening.line)
    });
    costs.min_by_key(|&(cost, boxes, _)| (cost, boxes)).map(|(.., line)| line)
}

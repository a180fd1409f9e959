//! Five opponents, each of whom knows one thing more than the one before, and the rungs.

use std::fmt;
use std::str::FromStr;

use serde_with::{DeserializeFromStr, SerializeDisplay};

use super::rung::Rung;
use crate::dots::engine::graph::reduce::{Capture, capture, openings, reduce};
use crate::dots::engine::limits::Limits;
use crate::dots::engine::mcts::uct::estimate;
use crate::dots::engine::solver::OutOfMemory;
use crate::dots::engine::{BestMove, Solver};
use crate::dots::{Game, Line, Position};
use crate::random::{Purpose, Seed, SeededRng};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[derive(SerializeDisplay, DeserializeFromStr)]
pub enum Level {
    Random,
    Easy,
    Medium,
    Hard,
    Expert,
    Rung(Rung),
}

#[derive(Debug, thiserror::Error)]
#[error("that is not a level: use random, easy, medium, hard, expert, or a rung from 1 to 20")]
pub struct BadLevel;

impl Level {
    pub const NAMED: [Self; 5] = [Self::Random, Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    /// Whether it gives boxes away on purpose.
    pub fn has_plans(self) -> bool {
        match self {
            Self::Random | Self::Easy | Self::Medium => false,
            Self::Hard | Self::Expert => true,
            Self::Rung(rung) => rung.skill().sees_every_line(),
        }
    }
}

/// A rung is its number alone, or with `{:#}` "rung 7".
impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Random => f.pad("random"),
            Self::Easy => f.pad("easy"),
            Self::Medium => f.pad("medium"),
            Self::Hard => f.pad("hard"),
            Self::Expert => f.pad("expert"),
            Self::Rung(rung) if f.alternate() => write!(f, "rung {}", rung.get()),
            Self::Rung(rung) => rung.get().fmt(f),
        }
    }
}

impl FromStr for Level {
    type Err = BadLevel;

    fn from_str(text: &str) -> Result<Self, BadLevel> {
        let text = text.trim().to_lowercase();
        let rung = text.trim_start_matches("rung").trim().parse().ok().and_then(Rung::new);
        rung.map(Self::Rung)
            .or(Self::NAMED.into_iter().find(|level| level.to_string() == text))
            .ok_or(BadLevel)
    }
}

/// A level at play. Only one that searches has anything to remember between moves.
pub struct Computer {
    level: Level,
    solver: Option<Solver>,
}

impl Computer {
    pub fn new(level: Level, position: &Position, most_bytes: usize) -> Result<Self, OutOfMemory> {
        let bytes = match level {
            Level::Expert => Some(most_bytes),
            Level::Rung(rung) => Some(rung.skill().bytes()),
            _ => None,
        };
        let solver = bytes.map(|bytes| Solver::new(position, bytes, 1));
        Ok(Self { level, solver: solver.transpose()? })
    }

    /// The chance in a move depends on the seed and the move's number alone.
    pub fn rng(game: &Game, seed: Seed) -> SeededRng {
        seed.rng(Purpose::DotsMove, game.moves().len() as u64 + 1)
    }

    /// Lets the expert use so many. No other level's moves depend on how fast it thinks.
    pub fn on_threads(self, threads: usize) -> Self {
        let threads = if self.level == Level::Expert { threads } else { 1 };
        Self { solver: self.solver.map(|solver| solver.on_threads(threads)), ..self }
    }

    /// Like [`Self::choose`], but the expert sets no traps, and gives the margin if it is proved.
    pub fn consider(&mut self, game: &Game, seed: Seed, limits: Limits) -> Option<BestMove> {
        match (&mut self.solver, capture(game.position())) {
            (Some(solver), None | Some(Capture::Choice { .. })) if self.level == Level::Expert => {
                solver.best_move(game, &mut Self::rng(game, seed), limits)
            }
            _ => Some(BestMove { line: self.choose(game, seed, limits)?, margin: None }),
        }
    }

    /// Whether it gains by [`Self::ponder`].
    pub fn ponders(&self) -> bool {
        self.level == Level::Expert
    }

    /// Thinks about the other player's move, and keeps what it finds for its own next one. It
    /// returns early once every move is solved.
    pub fn ponder(&mut self, game: &Game, seed: Seed, limits: Limits) {
        let Some(solver) = &mut self.solver else { return };
        if let Some(BestMove { margin: Some(_), .. }) =
            solver.best_move(game, &mut Self::rng(game, seed), limits)
        {
            solver.margins(game.position(), limits);
        }
    }

    /// `None` once the game is over.
    pub fn choose(&mut self, game: &Game, seed: Seed, limits: Limits) -> Option<Line> {
        let (position, rng) = (game.position(), &mut Self::rng(game, seed));
        let mut any = |wanted: fn(&Position, Line) -> bool| {
            rng.pick(
                &position.open_lines().filter(|&line| wanted(position, line)).collect::<Vec<_>>(),
            )
        };
        match (self.level, capture(position)) {
            (Level::Random, _) | (Level::Easy, None) => any(|_, _| true),
            (Level::Easy | Level::Medium, Some(_)) => any(Position::closes_a_box),
            (Level::Medium, None) => {
                any(Position::is_safe).or_else(|| smallest_gift(position, rng))
            }
            (Level::Hard | Level::Expert, Some(Capture::Free(line))) => Some(line),
            (Level::Hard, None) => any(Position::is_safe).or_else(|| wisest_gift(position, rng)),
            (Level::Hard, Some(Capture::Choice { take, decline, .. })) => {
                let reduced = reduce(position);
                let declines = reduced.offer.is_best_declined(estimate(&reduced.rest, rng));
                Some(if declines { decline } else { take })
            }
            (Level::Rung(rung), _) => rung.skill().choose(game, rng, self.solver.as_mut()?, limits),
            (Level::Expert, _) => {
                let solver = self.solver.as_mut()?;
                let best = solver.best_move(game, rng, limits)?;
                Some(solver.practical_line(game, best, limits))
            }
        }
    }
}

fn smallest_gift(position: &Position, rng: &mut SeededRng) -> Option<Line> {
    let openings = openings(position);
    let least = openings.iter().map(|opening| opening.offer.boxes).min()?;
    let smallest = openings.iter().filter(|opening| opening.offer.boxes == least);
    rng.pick(&smallest.map(|opening| opening.line).collect::<Vec<_>>())
}

/// The gift that leaves the opponent least by the end, counting the chains that remain.
fn wisest_gift(position: &Position, rng: &mut SeededRng) -> Option<Line> {
    let costs = openings(position).into_iter().map(|opening| {
        (opening.offer.taker_gets(estimate(&opening.rest, rng)), opening.offer.boxes, opening.line)
    });
    costs.min_by_key(|&(cost, boxes, _)| (cost, boxes)).map(|(.., line)| line)
}

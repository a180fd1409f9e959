//! From a position to its best line: proved where the limits allow, and sampled where not.

use std::time::Duration;

use super::graph::Graph;
use super::limits::{Limits, Meter};
use super::proofs::Memory;
use super::prover::Prover;
use super::reduce::{Capture, Reduced, capture, openings, reduce};
use super::sampling;
use crate::dots::{Game, Line, Position};
use crate::random::Dice;

/// How much of the limits goes to the exact search before sampling takes over.
const EXACT_SHARE: f64 = 0.75;
/// With no more open lines than the empty 4×4 grid has, solving takes some ten milliseconds
/// and is never cut short.
const ALWAYS_SOLVED: usize = 24;

#[derive(Clone, Copy, Debug)]
pub struct BestMove {
    pub line: Line,
    /// Of the open boxes, the mover's less the other's. Set only if it and the line are exact.
    pub margin: Option<i32>,
}

#[derive(Debug, thiserror::Error)]
#[error("the system has no memory to spare for the search. Close other programs, and try again")]
pub struct OutOfMemory;

/// As many bytes as a search can fill in this time. More would only cost page faults.
pub fn memory_for(time: Duration) -> usize {
    (time.as_millis() as usize).clamp(64, 16_000) << 15
}

/// Keeps what it learns from one position to the next.
pub struct Solver {
    memory: Memory,
    threads: usize,
    meter: Meter,
}

impl Solver {
    /// A solver for this position and those after it, in at most `most_bytes`.
    pub fn new(
        position: &Position,
        most_bytes: usize,
        threads: usize,
    ) -> Result<Self, OutOfMemory> {
        // The graphs worth keeping roughly double with every two links.
        let useful = 1_usize.checked_shl(reduce(position).rest.links().len() as u32 / 2 + 8);
        let bytes = useful.map_or(most_bytes, |useful| useful.min(most_bytes));
        let memory = Memory::up_to(bytes).ok_or(OutOfMemory)?;
        Ok(Self { memory, threads, meter: Meter::default() })
    }

    /// Tells `watcher` the nodes so far, as a search goes on.
    pub fn watched_by(mut self, watcher: impl Fn(u64) + Send + Sync + 'static) -> Self {
        self.meter.watcher = Some(Box::new(watcher));
        self
    }

    /// Graphs built for the latest question.
    pub fn nodes(&self) -> u64 {
        self.meter.nodes()
    }

    /// The exact margin of the player to move, if the limits allow.
    pub fn margin(&mut self, position: &Position, limits: Limits) -> Option<i32> {
        let Reduced { offer, rest } = reduce(position);
        let limits = unless_small(position, limits);
        Some(offer.taker_gets(self.prover(position).narrow(&rest, 0, limits, |_| Ok(())).ok()?))
    }

    /// A best line and the exact margin, if the limits allow. A good `guess` at it saves time.
    pub fn prove(
        &mut self,
        position: &Position,
        guess: i32,
        limits: Limits,
    ) -> Option<(Line, i32)> {
        let (prover, limits) = (self.prover(position), unless_small(position, limits));
        let Reduced { offer, rest } = reduce(position);
        let of_the_rest = prover.narrow(&rest, guess - offer.boxes, limits, |_| Ok(())).ok()?;
        let line = match capture(position) {
            None => {
                prover.opening_that_reaches(&mut openings(position), of_the_rest, limits).ok()??
            }
            Some(Capture::Choice { decline, .. }) if offer.is_best_declined(of_the_rest) => decline,
            Some(Capture::Free(take) | Capture::Choice { take, .. }) => take,
        };
        Some((line, offer.taker_gets(of_the_rest)))
    }

    /// Whether drawing `line` gets the mover at least this margin, if the limits allow.
    pub fn reaches(
        &mut self,
        position: &Position,
        line: Line,
        target: i32,
        limits: Limits,
    ) -> Option<bool> {
        let (prover, mut next) = (self.prover(position), position.clone());
        let closed = i32::from(next.draw(line));
        // A margin is odd or even as the open boxes are.
        let target = target + ((target + position.open_boxes() as i32) & 1);
        let Reduced { offer, rest } = reduce(&next);
        match closed {
            0 => prover.giver_reaches(offer, &rest, target, limits).ok(),
            _ => prover
                .giver_reaches(offer, &rest, closed + 2 - target, limits)
                .ok()
                .map(|is_held_below| !is_held_below),
        }
    }

    /// The best line to be found within the limits; `None` once the game is over.
    pub fn best_move(&mut self, game: &Game, dice: &mut Dice, limits: Limits) -> Option<BestMove> {
        let position = game.position();
        let prover = self.prover(position);
        let exact_limits = unless_small(position, limits.shortened_to(EXACT_SHARE));
        let Reduced { offer, rest } = reduce(position);
        let Some(capture) = capture(position) else {
            return open(&prover, game, &rest, dice, exact_limits, limits);
        };
        let exact = prover.narrow(&rest, -offer.declinable, exact_limits, |_| Ok(())).ok();
        let line = match capture {
            Capture::Free(line) => line,
            Capture::Choice { take, decline, .. } => {
                let known = prover.known(&rest);
                let rest = sampling::estimate(&rest, dice).max(known.low).min(known.high);
                if offer.is_best_declined(exact.unwrap_or(rest)) { decline } else { take }
            }
        };
        Some(BestMove { line, margin: exact.map(|rest| offer.taker_gets(rest)) })
    }

    /// For a new question.
    fn prover(&mut self, position: &Position) -> Prover<'_> {
        self.meter.reset();
        Prover {
            proofs: self.memory.proofs(),
            grid: position.grid(),
            threads: self.threads,
            meter: &self.meter,
        }
    }
}

fn unless_small<'a>(position: &Position, limits: Limits<'a>) -> Limits<'a> {
    if position.open_count() <= ALWAYS_SOLVED {
        Limits { stop: limits.stop, ..Limits::NONE }
    } else {
        limits
    }
}

/// The answer when there is nothing to take.
fn open(
    prover: &Prover,
    game: &Game,
    graph: &Graph,
    dice: &mut Dice,
    exact: Limits,
    whole: Limits,
) -> Option<BestMove> {
    let mut openings = openings(game.position());
    let lead = game.lead(game.to_move());
    // Settle who wins before by how much, in case there is no time for both.
    let mut proved = None;
    let margin = prover.narrow(graph, -lead, exact, |low| {
        proved = prover.opening_that_reaches(&mut openings, low, exact)?.map(|line| (line, low));
        Ok(())
    });
    match (proved, margin) {
        (Some((line, _)), Ok(margin)) => Some(BestMove { line, margin: Some(margin) }),
        (Some((line, low)), _) if lead + low >= 0 => Some(BestMove { line, margin: None }),
        _ => {
            let line = sampling::best_opening(&openings, lead, dice, whole, prover.meter)?;
            Some(BestMove { line, margin: None })
        }
    }
}

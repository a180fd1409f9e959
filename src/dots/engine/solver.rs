//! From a position to its best line: proved where the limits allow, and guessed where not.

use std::time::Duration;

use super::exact::mtd::Prover;
use super::exact::transposition_table::TableMemory;
use super::graph::offer::{Bounds, attainable};
use super::graph::reduce::{Reduced, capture, openings, reduce};
use super::limits::{Limits, NodeCounter};
use super::mcts::puct::PuctTree;
use super::time_management::{BestMove, Decision};
use crate::dots::{Game, Line, Position};
use crate::random::SeededRng;

/// Of all threads together.
const MOST_PIECE_BYTES: usize = 128 << 20;
/// Enough for a position of up to so many links.
const SMALL_TABLE_BYTES: usize = 5 << 20;
const SMALL_TABLE_LINKS: usize = 33;

#[derive(Debug, thiserror::Error)]
#[error("the system has no memory to spare for the search. Close other programs, and try again")]
pub struct OutOfMemory;

/// As many bytes as a search can fill in this time. More would only cost page faults.
pub fn memory_for(time: Duration) -> usize {
    (time.as_millis() as usize).clamp(64, 16_000) << 15
}

/// A larger table would save few nodes. The graphs worth keeping grow by two thirds with each link.
fn useful_bytes(position: &Position) -> usize {
    let links = reduce(position).rest.links().len();
    (SMALL_TABLE_LINKS..links).fold(SMALL_TABLE_BYTES, |bytes, _| (bytes / 3).saturating_mul(5))
}

/// Keeps what it learns from one position to the next.
pub struct Solver {
    memory: TableMemory,
    piece_bytes: usize,
    tree: PuctTree,
    threads: usize,
    counter: NodeCounter,
}

impl Solver {
    /// A solver for this position and those after it, that searches within `most_bytes`. A
    /// move that limits keep it from proving takes up to twice as much more, for the PUCT search.
    pub fn new(
        position: &Position,
        most_bytes: usize,
        threads: usize,
    ) -> Result<Self, OutOfMemory> {
        let piece_bytes = (most_bytes / 4).min(MOST_PIECE_BYTES);
        let bytes = useful_bytes(position).min(most_bytes - piece_bytes);
        let memory = TableMemory::up_to(bytes).ok_or(OutOfMemory)?;
        Ok(Self {
            memory,
            piece_bytes,
            tree: PuctTree::new(most_bytes.saturating_mul(2)),
            threads,
            counter: NodeCounter::default(),
        })
    }

    /// Tells `progress` the nodes so far, as a search goes on.
    pub fn with_progress(mut self, progress: impl Fn(u64) + Send + Sync + 'static) -> Self {
        self.counter.progress = Some(Box::new(progress));
        self
    }

    /// Tells `on_bounds` what [`Self::best_move`] has proved of the margin so far.
    pub fn with_bounds(mut self, on_bounds: impl Fn(Bounds) + Send + Sync + 'static) -> Self {
        self.counter.on_bounds = Some(Box::new(on_bounds));
        self
    }

    pub fn on_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Graphs built for the latest question.
    pub fn nodes(&self) -> u64 {
        self.counter.nodes()
    }

    /// The exact margin of the player to move, if the limits allow.
    pub fn margin(&mut self, position: &Position, limits: Limits) -> Option<i32> {
        let Reduced { offer, rest } = reduce(position);
        let limits = limits.unless_small(position);
        Some(offer.taker_gets(self.prover().narrow(&rest, 0, limits, |_| Ok(())).ok()?))
    }

    /// A best line and the exact margin, if the limits allow. A good `guess` at it saves time.
    pub fn prove(
        &mut self,
        position: &Position,
        guess: i32,
        limits: Limits,
    ) -> Option<(Line, i32)> {
        let (prover, limits) = (self.prover(), limits.unless_small(position));
        let Reduced { offer, rest } = reduce(position);
        let of_the_rest = prover.narrow(&rest, guess - offer.boxes, limits, |_| Ok(())).ok()?;
        let line = match capture(position) {
            None => {
                prover.opening_that_reaches(&mut openings(position), of_the_rest, limits).ok()??
            }
            Some(capture) => capture.line(|| offer.is_best_declined(of_the_rest)),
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
        let (prover, mut next) = (self.prover(), position.clone());
        let closed = i32::from(next.draw(line));
        let target = attainable(target, position.open_boxes() as i32);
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
    pub fn best_move(
        &mut self,
        game: &Game,
        rng: &mut SeededRng,
        limits: Limits,
    ) -> Option<BestMove> {
        let (prover, tree) = self.prover_and_tree();
        Decision::new(prover, game, limits).make(tree, rng)
    }

    /// For a new question.
    pub(super) fn prover(&mut self) -> Prover<'_> {
        self.prover_and_tree().0
    }

    fn prover_and_tree(&mut self) -> (Prover<'_>, &mut PuctTree) {
        self.counter.reset();
        let (table, threads) = (self.memory.table(), self.threads);
        let piece_bytes = self.piece_bytes / threads;
        (Prover { table, threads, piece_bytes, counter: &self.counter }, &mut self.tree)
    }
}

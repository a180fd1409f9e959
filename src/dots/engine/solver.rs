//! The entry point to the searches. A [`Solver`] owns their memory, and finds a position's margin
//! or best move: proved where the limits allow, and estimated where they do not.

use std::time::Duration;

use super::book::Book;
use super::exact::mtd::Prover;
use super::exact::transposition_table::TableMemory;
use super::graph::offer::{Bounds, round_up_to_parity};
use super::graph::reduce::{Reduced, capture, openings, reduce};
use super::limits::{Limits, NodeCounter};
use super::mcts::puct::PuctTree;
use super::time_management::{BestMove, Decision};
use crate::dots::{Game, Line, Position};
use crate::random::SeededRng;

/// The most memory for the piece caches of all threads together.
const MOST_PIECE_BYTES: usize = 128 << 20;
/// A transposition table of this size is enough for a graph of [`SMALL_TABLE_LINKS`] links.
const SMALL_TABLE_BYTES: usize = 5 << 20;
const SMALL_TABLE_LINKS: usize = 33;
/// The rate at which a search fills its table.
const BYTES_A_MILLISECOND: usize = 32 << 10;
/// Memory is sized as if a search took at least the first of these times, and at most the second.
const FEWEST_MILLISECONDS: usize = 64;
const MOST_MILLISECONDS: usize = 16_000;

/// The error when the system refuses even the smallest table for a search.
#[derive(Debug, thiserror::Error)]
#[error("the system has no memory to spare for the search. Close other programs, and try again")]
pub struct OutOfMemory;

/// Returns how many bytes a search can fill in this time. More would only cost page faults.
pub fn memory_for(time: Duration) -> usize {
    (time.as_millis() as usize).clamp(FEWEST_MILLISECONDS, MOST_MILLISECONDS) * BYTES_A_MILLISECOND
}

/// Returns the size beyond which a larger table would save few nodes. The number of graphs worth
/// storing grows by two thirds with each link.
fn useful_bytes(position: &Position) -> usize {
    let links = reduce(position).rest.links().len();
    (SMALL_TABLE_LINKS..links).fold(SMALL_TABLE_BYTES, |bytes, _| (bytes / 3).saturating_mul(5))
}

/// Finds margins and best moves. It keeps what it learns, so the later positions of a game are
/// cheaper to solve with the same solver.
pub struct Solver {
    memory: TableMemory,
    /// The memory for the piece caches of all threads together.
    piece_bytes: usize,
    tree: PuctTree,
    threads: usize,
    counter: NodeCounter,
    book: Option<Book<'static>>,
}

impl Solver {
    /// Returns a solver sized for this position and those that follow it.
    ///
    /// The exact search stays within `most_bytes`. If the limits keep it from proving a move, the
    /// tree search that takes over may use up to twice that much in addition.
    ///
    /// # Errors
    ///
    /// Fails if the system refuses even the smallest table.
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
            book: Book::for_grid(position.grid()),
        })
    }

    /// Makes the solver search even where the [opening book](super::is_in_book) has the answer.
    pub fn without_book(self) -> Self {
        Self { book: None, ..self }
    }

    /// Sets a callback that receives the number of nodes searched so far, as a search goes on.
    pub fn with_progress(mut self, progress: impl Fn(u64) + Send + Sync + 'static) -> Self {
        self.counter.progress = Some(Box::new(progress));
        self
    }

    /// Sets a callback that receives what [`Self::best_move`] has proved of the margin so far.
    pub fn with_bounds(mut self, on_bounds: impl Fn(Bounds) + Send + Sync + 'static) -> Self {
        self.counter.on_bounds = Some(Box::new(on_bounds));
        self
    }

    /// Takes the table's memory from the system now, which pays if the searches will touch most of
    /// a small table. A fresh page that is read before it is written has to be mapped twice, and
    /// the second time interrupts the program's other threads.
    pub(super) fn with_table_mapped(mut self) -> Self {
        self.memory.clear();
        self
    }

    /// Sets the number of threads that later searches use.
    pub(crate) fn on_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Returns the number of nodes that the latest search has spent.
    pub fn nodes(&self) -> u64 {
        self.counter.nodes()
    }

    /// Returns the exact margin of the player to move, or `None` if the limits do not allow a
    /// proof.
    pub fn margin(&mut self, position: &Position, limits: Limits) -> Option<i32> {
        let Reduced { offer, rest } = reduce(position);
        let limits = limits.unless_small(position);
        let rest_margin = self.prover().narrow(&rest, 0, limits, |_| Ok(())).ok()?;
        Some(offer.taker_gets(rest_margin))
    }

    /// Returns a best line and the exact margin, or `None` if the limits do not allow a proof or
    /// the game is over. A good `guess` at the margin saves time.
    pub(crate) fn prove(
        &mut self,
        position: &Position,
        guess: i32,
        limits: Limits,
    ) -> Option<(Line, i32)> {
        let prover = self.prover();
        let limits = limits.unless_small(position);
        let Reduced { offer, rest } = reduce(position);
        let rest_margin = prover.narrow(&rest, guess - offer.boxes, limits, |_| Ok(())).ok()?;
        let line = match capture(position) {
            None => prover
                .opening_that_reaches(&rest, &mut openings(position), rest_margin, limits)
                .ok()??,
            Some(capture) => capture.line(|| offer.is_best_declined(rest_margin)),
        };
        Some((line, offer.taker_gets(rest_margin)))
    }

    /// Whether drawing `line` gets the mover a margin of at least `target`. It is `None` if the
    /// limits do not allow a proof.
    pub(crate) fn reaches(
        &mut self,
        position: &Position,
        line: Line,
        target: i32,
        limits: Limits,
    ) -> Option<bool> {
        let prover = self.prover();
        let mut next = position.clone();
        let closed = i32::from(next.draw(line));
        let target = round_up_to_parity(target, position.open_boxes() as i32);
        let Reduced { offer, rest } = reduce(&next);
        if closed == 0 {
            return prover.giver_reaches(offer, &rest, target, limits).ok();
        }
        // The mover moves again, and so is the taker of the offer. The mover falls short exactly
        // if the opponent gets more than `closed - target`, and margins go in steps of two.
        let opponents_target = closed + 2 - target;
        let falls_short = prover.giver_reaches(offer, &rest, opponents_target, limits).ok()?;
        Some(!falls_short)
    }

    /// Returns the best move that can be found within the limits, or `None` once the game is over.
    /// `rng` is used only if the move has to be estimated from random playouts.
    pub fn best_move(
        &mut self,
        game: &Game,
        rng: &mut SeededRng,
        limits: Limits,
    ) -> Option<BestMove> {
        let (prover, tree) = self.prover_and_tree();
        Decision::new(prover, game, limits).make(tree, rng)
    }

    /// Returns the book's best line for a position with nothing to take, if it has one.
    pub(super) fn book_line(&self, position: &Position) -> Option<Line> {
        let book = self.book?;
        let graph = reduce(position).rest;
        // Listing the openings costs far more than a look-up, and most positions are not in the book.
        book.margin(&graph)?;
        book.best_line(&graph, &openings(position))
    }

    /// Returns the exact search, with the node count reset to zero.
    pub(super) fn prover(&mut self) -> Prover<'_> {
        self.prover_and_tree().0
    }

    fn prover_and_tree(&mut self) -> (Prover<'_>, &mut PuctTree) {
        self.counter.reset();
        let table = self.memory.table();
        let threads = self.threads;
        let piece_bytes = self.piece_bytes / threads;
        let prover =
            Prover { table, threads, piece_bytes, counter: &self.counter, book: self.book };
        (prover, &mut self.tree)
    }
}

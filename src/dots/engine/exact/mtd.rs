//! MTD(f), which finds the exact margin, and a move that reaches it, by a series of null-window
//! searches. Each search raises the lower bound or lowers the upper one, until the two meet.

use super::hashing::GraphHasher;
use super::null_window::NullWindowSearch;
use super::sum::SplitGraph;
use super::threads::{SearchThreads, Stopped};
use super::transposition_table::TranspositionTable;
use crate::dots::Line;
use crate::dots::engine::book::Book;
use crate::dots::engine::graph::Graph;
use crate::dots::engine::graph::offer::{Bounds, Offer, round_up_to_parity};
use crate::dots::engine::graph::reduce::Opening;
use crate::dots::engine::limits::{Limits, NodeCounter};
use crate::dots::engine::tuning::proof_cost::{NODES_WITHOUT_LINKS, PER_LONG_LINK, PER_SHORT_LINK};

/// The exact search, with the memory and the threads that it may use. Its searches fail with
/// [`Stopped`] if a limit is reached or the graph is too large.
pub struct Prover<'a> {
    pub table: TranspositionTable<'a>,
    pub threads: usize,
    /// The memory for each thread's piece cache.
    pub piece_bytes: usize,
    pub counter: &'a NodeCounter,
    /// It is asked only about the graphs that are passed in, since play never leads back into it.
    pub book: Option<Book<'static>>,
}

/// Estimates the nodes that one null-window search of this graph takes, starting from an empty
/// table.
pub fn usual_nodes(graph: &Graph) -> f64 {
    let links = graph.links().iter();
    links.fold(NODES_WITHOUT_LINKS, |nodes, link| {
        nodes * if link.boxes <= 2 { PER_SHORT_LINK } else { PER_LONG_LINK }
    })
}

/// Returns the exact margin of a graph with this many boxes, closing in on it from `guess`.
///
/// `test` runs one null-window search of the graph for a target. `on_bounds` is called with the
/// bounds after each search, and stops the work if it fails.
pub fn narrow(
    boxes: i32,
    guess: i32,
    mut test: impl FnMut(i32) -> Result<Bounds, Stopped>,
    mut on_bounds: impl FnMut(Bounds) -> Result<(), Stopped>,
) -> Result<i32, Stopped> {
    let mut bounds = Bounds::of(boxes);
    let mut target = round_up_to_parity(guess, boxes);
    loop {
        if bounds.low < bounds.high {
            // The next target is the nearest one that the bounds do not decide.
            target = target.clamp(bounds.low + 2, bounds.high);
            bounds = bounds.and(test(target)?);
        }
        on_bounds(bounds)?;
        if bounds.low >= bounds.high {
            return Ok(bounds.low);
        }
    }
}

/// Whether a player who makes `offer` gets a margin of at least `target`.
///
/// `rest` is what is known about the graph that the offer leaves, and `test` runs one null-window
/// search of that graph.
pub fn giver_reaches(
    offer: Offer,
    mut rest: Bounds,
    target: i32,
    mut test: impl FnMut(i32) -> Result<Bounds, Stopped>,
) -> Result<bool, Stopped> {
    while !offer.giver_gets(rest).decide(target) {
        rest = rest.and(test(offer.next_test(target, rest))?);
    }
    Ok(offer.giver_gets(rest).low >= target)
}

impl Prover<'_> {
    /// Returns a graph's exact margin, as [`narrow`] does.
    pub fn narrow(
        &self,
        graph: &Graph,
        guess: i32,
        limits: Limits,
        on_bounds: impl FnMut(Bounds) -> Result<(), Stopped>,
    ) -> Result<i32, Stopped> {
        narrow(graph.boxes(), guess, |target| self.test(graph, target, limits), on_bounds)
    }

    /// Returns the line of an opening that gets a margin of at least `target`, if there is one.
    /// `openings` are those of `graph`, and are reordered.
    pub fn opening_that_reaches(
        &self,
        graph: &Graph,
        openings: &mut [Opening],
        target: i32,
        limits: Limits,
    ) -> Result<Option<Line>, Stopped> {
        if self.looked_up(graph).is_some_and(|bounds| bounds.low >= target)
            && let Some(line) = self.book.and_then(|book| book.best_line(graph, openings))
        {
            return Ok(Some(line));
        }
        // The search that proved the target has usually left a move that reaches it in the table.
        // Such moves go first, and then those that give least away.
        openings.sort_by_cached_key(|opening| {
            let is_unproved = opening.offer.giver_gets(self.known(&opening.rest)).low < target;
            (is_unproved, opening.offer.boxes)
        });
        for Opening { line, offer, rest } in openings.iter() {
            if self.giver_reaches(*offer, rest, target, limits)? {
                return Ok(Some(*line));
            }
        }
        Ok(None)
    }

    /// Whether a player who makes `offer` and leaves `rest` gets a margin of at least `target`.
    pub fn giver_reaches(
        &self,
        offer: Offer,
        rest: &Graph,
        target: i32,
        limits: Limits,
    ) -> Result<bool, Stopped> {
        giver_reaches(offer, self.known(rest), target, |target| self.test(rest, target, limits))
    }

    /// Returns the graph's margin as both bounds, if it is in the book.
    pub fn looked_up(&self, graph: &Graph) -> Option<Bounds> {
        let margin = self.book?.margin(graph)?;
        Some(Bounds { low: margin, high: margin })
    }

    /// Returns what the book or the table has proved about a graph, without searching.
    pub fn known(&self, graph: &Graph) -> Bounds {
        if let Some(bounds) = self.looked_up(graph) {
            return bounds;
        }
        let parts = SplitGraph::of(graph, &mut GraphHasher::new());
        parts.map_or(Bounds::of(graph.boxes()), |parts| self.table.get(parts.table_key()))
    }

    /// Runs one null-window search on all the threads, unless the book has the answer.
    fn test(&self, graph: &Graph, target: i32, limits: Limits) -> Result<Bounds, Stopped> {
        if let Some(bounds) = self.looked_up(graph) {
            return Ok(bounds);
        }
        let threads = SearchThreads::new(self.threads, limits, self.counter);
        threads.run(|| {
            NullWindowSearch::new(self.table, &threads, self.piece_bytes).test(graph, target)
        })
    }
}

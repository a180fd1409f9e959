//! From a position to its best line and margin, within a budget and on several threads.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread;

use super::graph::Graph;
use super::offer::Bounds;
use super::reduce::{Capture, Opening, Reduced, capture, openings, reduce};
use super::search::{Search, Stopped, Team};
use super::shape::Shapes;
use super::table::Table;
use super::{Budget, sampling};
use crate::dots::{Game, Line, Position};
use crate::random::Dice;

/// How much of a budget goes to the exact search before sampling takes over.
const EXACT_SHARE: f64 = 0.75;
/// With no more open lines than the empty 4×4 grid has, solving takes a few milliseconds at most
/// and is never cut short.
const ALWAYS_SOLVED: usize = 24;

#[derive(Clone, Copy, Debug)]
pub struct Answer {
    pub line: Line,
    /// Of the open boxes, the mover's less the other's. Set only if it and the line are exact.
    pub margin: Option<i32>,
}

#[derive(Debug, thiserror::Error)]
#[error("the system cannot spare {} MiB for the search: ask for less with --memory-mb", .0 >> 20)]
pub struct OutOfMemory(usize);

/// Keeps what it learns from one position to the next.
pub struct Solver {
    table: Table,
    threads: usize,
    /// Of the current question.
    nodes: AtomicU64,
}

impl Solver {
    /// A solver for this position and those after it, in at most `most_bytes`.
    pub fn new(
        position: &Position,
        most_bytes: usize,
        threads: usize,
    ) -> Result<Self, OutOfMemory> {
        // The graphs worth keeping roughly double with every two open lines.
        let useful = 1_usize.checked_shl(position.open_lines().count() as u32 / 2 + 8);
        let bytes = useful.map_or(most_bytes, |useful| useful.min(most_bytes));
        let table = Table::new(bytes).ok_or(OutOfMemory(bytes))?;
        Ok(Self { table, threads, nodes: AtomicU64::new(0) })
    }

    /// Graphs looked up or searched for the latest question.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// The exact margin of the player to move, if the budget allows.
    pub fn margin(&mut self, position: &Position, budget: Budget) -> Option<i32> {
        *self.nodes.get_mut() = 0;
        let Reduced { offer, rest } = reduce(position);
        Some(offer.taker_gets(self.narrow(&rest, 0, budget, |_| Ok(())).ok()?))
    }

    /// The best line that the budget finds; `None` once the game is over.
    pub fn answer(&mut self, game: &Game, dice: &mut Dice, budget: Budget) -> Option<Answer> {
        *self.nodes.get_mut() = 0;
        let position = game.position();
        let is_small = position.open_lines().count() <= ALWAYS_SOLVED;
        let exact_budget = |nodes| if is_small { 0.0 } else { budget(nodes) / EXACT_SHARE };
        let Reduced { offer, rest } = reduce(position);
        let Some(capture) = capture(position) else {
            return self.open(game, &rest, dice, [&exact_budget, budget]);
        };
        let exact = self.narrow(&rest, -offer.declinable, &exact_budget, |_| Ok(())).ok();
        let line = match capture {
            Capture::Free(line) => line,
            Capture::Choice { take, decline, .. } => {
                let known = self.known(&rest);
                let rest = sampling::estimate(&rest, dice).max(known.low).min(known.high);
                if offer.is_best_declined(exact.unwrap_or(rest)) { decline } else { take }
            }
        };
        Some(Answer { line, margin: exact.map(|rest| offer.taker_gets(rest)) })
    }

    /// The answer when there is nothing to take.
    fn open(
        &self,
        game: &Game,
        graph: &Graph,
        dice: &mut Dice,
        [exact, whole]: [Budget; 2],
    ) -> Option<Answer> {
        let mut openings = openings(game.position());
        let lead = game.lead(game.to_move());
        // Settle who wins before by how much, in case there is no time for both.
        let mut proved = None;
        let margin = self.narrow(graph, -lead, exact, |low| {
            proved = self.opening_that_reaches(&mut openings, low, exact)?.map(|line| (line, low));
            Ok(())
        });
        match (proved, margin) {
            (Some((line, _)), Ok(margin)) => Some(Answer { line, margin: Some(margin) }),
            (Some((line, low)), _) if lead + low >= 0 => Some(Answer { line, margin: None }),
            _ => {
                let line = sampling::best_opening(&openings, lead, dice, &|_| whole(self.nodes()))?;
                Some(Answer { line, margin: None })
            }
        }
    }

    /// Closes in on a graph's margin from `guess`, telling `on_gain` of each better lower bound.
    fn narrow(
        &self,
        graph: &Graph,
        guess: i32,
        budget: Budget,
        mut on_gain: impl FnMut(i32) -> Result<(), Stopped>,
    ) -> Result<i32, Stopped> {
        let mut bounds = Bounds::of(graph.boxes());
        let mut target = guess + ((guess + graph.boxes()) & 1);
        let mut told = None;
        while bounds.low < bounds.high {
            target = target.clamp(bounds.low + 2, bounds.high);
            bounds = bounds.and(self.test(graph, target, budget)?);
            if bounds.low >= target {
                on_gain(*told.insert(bounds.low))?;
            }
        }
        if told != Some(bounds.low) {
            on_gain(bounds.low)?;
        }
        Ok(bounds.low)
    }

    fn opening_that_reaches(
        &self,
        openings: &mut [Opening],
        target: i32,
        budget: Budget,
    ) -> Result<Option<Line>, Stopped> {
        // The search that proved the target has left the move that did it in the table.
        openings.sort_by_cached_key(|opening| {
            (opening.offer.giver_gets(self.known(&opening.rest)).low < target, opening.offer.boxes)
        });
        for Opening { line, offer, rest } in openings.iter() {
            let mut bounds = self.known(rest);
            while !offer.giver_gets(bounds).decide(target) {
                bounds = bounds.and(self.test(rest, offer.question(target, bounds), budget)?);
            }
            if offer.giver_gets(bounds).low >= target {
                return Ok(Some(*line));
            }
        }
        Ok(None)
    }

    fn known(&self, graph: &Graph) -> Bounds {
        self.table.get(Shapes::new().key(graph), graph.boxes())
    }

    /// Every thread runs the same search; the first to finish stops the others.
    fn test(&self, graph: &Graph, target: i32, budget: Budget) -> Result<Bounds, Stopped> {
        let team = Team {
            table: &self.table,
            budget,
            nodes: &self.nodes,
            has_helpers: self.threads > 1,
            is_done: AtomicBool::new(false),
        };
        let run = || {
            let bounds = Search::new(&team).test(graph, target);
            team.is_done.store(true, Relaxed);
            bounds
        };
        thread::scope(|scope| {
            // A helper that the system refuses to start is only help missed.
            let start = |_| thread::Builder::new().spawn_scoped(scope, run).ok();
            let helpers: Vec<_> = (1..self.threads).filter_map(start).collect();
            let own = run();
            helpers
                .into_iter()
                .fold(own, |found, helper| found.or(helper.join().unwrap_or(Err(Stopped))))
        })
    }
}

//! The exact search of one thread. It answers one question: is the margin at least so much?

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::graph::Graph;
use super::offer::{Bounds, Offer};
use super::shape::{Key, Shapes};
use super::table::Table;
use super::{Budget, ordering};

const NODES_BETWEEN_CHECKS: u64 = 1024;
/// Smaller graphs are solved too quickly to be worth keeping other threads away from.
const LINKS_WORTH_CLAIMING: usize = 14;

/// The budget ran out, or another thread found the answer.
pub struct Stopped;

/// What the threads of one search share.
pub struct Team<'a> {
    pub table: &'a Table,
    pub budget: Budget<'a>,
    pub nodes: &'a AtomicU64,
    pub has_helpers: bool,
    pub is_done: AtomicBool,
}

pub struct Search<'a> {
    team: &'a Team<'a>,
    shapes: Shapes,
    /// Lists of moves from finished levels, kept for their allocations.
    spare: Vec<Vec<Move>>,
    nodes: u64,
    reported: u64,
}

#[derive(Clone)]
struct Move {
    offer: Offer,
    rest: Graph,
    key: Key,
    rank: i32,
}

impl<'a> Search<'a> {
    pub fn new(team: &'a Team<'a>) -> Self {
        Self { team, shapes: Shapes::new(), spare: Vec::new(), nodes: 0, reported: 0 }
    }

    /// Bounds on the margin that decide `target`, which has the parity of the graph's boxes.
    pub fn test(&mut self, graph: &Graph, target: i32) -> Result<Bounds, Stopped> {
        self.nodes += 1;
        let key = self.shapes.key(graph);
        let known = self.team.table.get(key, graph.boxes());
        let bounds =
            if known.decide(target) { Ok(known) } else { self.expand(graph, key, known, target) };
        self.report();
        bounds
    }

    fn expand(
        &mut self,
        graph: &Graph,
        key: Key,
        known: Bounds,
        target: i32,
    ) -> Result<Bounds, Stopped> {
        self.check_budget()?;
        let nodes_before = self.nodes;
        let is_claimed = self.team.has_helpers && graph.links().len() >= LINKS_WORTH_CLAIMING;
        if is_claimed {
            self.team.table.set_claimed(key, true);
        }
        let mut moves = self.spare.pop().unwrap_or_default();
        let found = self.try_moves(graph, target, &mut moves);
        self.spare.push(moves);
        if is_claimed {
            self.team.table.set_claimed(key, false);
        }
        let bounds = known.and(found?);
        self.team.table.put(key, graph.boxes(), bounds, self.nodes - nodes_before);
        Ok(bounds)
    }

    fn try_moves(
        &mut self,
        graph: &Graph,
        target: i32,
        moves: &mut Vec<Move>,
    ) -> Result<Bounds, Stopped> {
        let table = self.team.table;
        let reached = |low| Bounds { low, high: graph.boxes() };
        let mut high = -graph.boxes();
        let mut count = 0;
        for index in (0..graph.links().len()).filter(|&index| !graph.is_dominated(index)) {
            if count == moves.len() {
                moves.push(Move { offer: Offer::NOTHING, rest: Graph::default(), key: 0, rank: 0 });
            }
            let next = &mut moves[count];
            next.rest.copy_from(graph);
            next.offer = next.rest.open(index);
            let mut gets = next.offer.giver_gets(Bounds::of(next.rest.boxes()));
            if !gets.decide(target) {
                self.nodes += 1;
                next.key = self.shapes.key(&next.rest);
                gets = next.offer.giver_gets(table.get(next.key, next.rest.boxes()));
            }
            if gets.low >= target {
                return Ok(reached(gets.low));
            } else if gets.high < target {
                high = high.max(gets.high);
            } else {
                next.rank = ordering::rank(next.offer, &next.rest);
                count += 1;
            }
        }
        let moves = &mut moves[..count];
        moves.sort_unstable_by_key(|next| next.rank);
        for next in moves.iter() {
            let mut rest = table.get(next.key, next.rest.boxes());
            while !next.offer.giver_gets(rest).decide(target) {
                rest =
                    self.expand(&next.rest, next.key, rest, next.offer.question(target, rest))?;
            }
            let gets = next.offer.giver_gets(rest);
            if gets.low >= target {
                return Ok(reached(gets.low));
            }
            high = high.max(gets.high);
        }
        Ok(Bounds { low: -graph.boxes(), high })
    }

    fn check_budget(&mut self) -> Result<(), Stopped> {
        if self.nodes - self.reported < NODES_BETWEEN_CHECKS {
            return Ok(());
        }
        let nodes = self.report();
        let is_over = self.team.is_done.load(Relaxed) || (self.team.budget)(nodes) >= 1.0;
        if is_over { Err(Stopped) } else { Ok(()) }
    }

    /// Adds this thread's new nodes to the team's, and returns the total.
    fn report(&mut self) -> u64 {
        let new = self.nodes - std::mem::replace(&mut self.reported, self.nodes);
        self.team.nodes.fetch_add(new, Relaxed) + new
    }
}

//! A position in the look-ahead, with what is guessed and what is proved of it.

use crate::dots::engine::exact::transposition_table::Subject;
use crate::dots::engine::graph::Graph;
use crate::dots::engine::graph::hashing::Key;
use crate::dots::engine::graph::offer::{Bounds, Offer, attainable};
use crate::dots::engine::net::{Odds, chance, exp, place_of};

/// How much more curious the search is about a move with better log-odds.
const FOCUS: f32 = 0.6;

/// A place in the tree's list of nodes.
pub type NodeId = u32;
/// The shape of a spot's graph, its offer and its lead.
pub type Name = (Key, Offer, i32);

/// An offer for the mover to answer, if it leaves a choice, and then a graph.
#[derive(Clone)]
pub struct Spot {
    pub offer: Offer,
    pub rest: Graph,
    /// The mover's.
    pub lead: i32,
}

/// How a game ends for a player: 1 is a win, a half is a draw, and 0 a loss.
#[derive(Clone, Copy)]
pub struct Score {
    pub expected: f32,
    /// These two are proved.
    pub least: f32,
    pub most: f32,
}

pub struct Node {
    pub spot: Spot,
    pub score: Score,
    /// What the evaluator made of it before any look ahead.
    pub guess: f32,
    pub visits: u32,
    /// At so many visits, the exact search gets its next try.
    pub next_proof: u32,
    pub edges: Vec<Edge>,
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub step: Step,
    pub child: Option<NodeId>,
    pub visits: u32,
    pub guess: f32,
    /// Its share of the curiosity.
    pub prior: f32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Step {
    /// A link; at the root, one of the openings.
    Open(u8),
    Take,
    Decline,
}

impl Spot {
    /// For the other player, when one who leads by `lead` has made an offer.
    pub fn facing(offer: Offer, rest: Graph, lead: i32) -> Self {
        match offer.is_loony() {
            true => Self { offer, rest, lead: -lead },
            false => Self { offer: Offer::NOTHING, rest, lead: offer.boxes - lead },
        }
    }

    pub fn name(&self, rest: Subject) -> Name {
        (rest.key, self.offer, self.lead)
    }

    pub fn after(&self, step: Step) -> Self {
        let (mut rest, with_all) = (self.rest.clone(), self.lead + self.offer.boxes);
        match step {
            Step::Open(link) => Self::facing(rest.open(link.into()), rest, self.lead),
            Step::Take => Self { offer: Offer::NOTHING, rest, lead: with_all },
            Step::Decline => {
                Self { offer: Offer::NOTHING, rest, lead: 2 * self.offer.declinable - with_all }
            }
        }
    }

    /// The least margins of the graph that draw and that win. They are one if no draw can happen.
    pub fn targets(&self) -> [i32; 2] {
        [-self.lead, 1 - self.lead].map(|target| attainable(target, self.rest.boxes()))
    }

    /// The score that these odds come to, and its log-odds.
    pub fn weigh(&self, odds: &Odds) -> (f32, f32) {
        let [draw, win] = self.targets().map(|target| odds[place_of(target)]);
        ((chance(draw) + chance(win)) / 2.0, (draw + win) / 2.0)
    }
}

impl Score {
    pub fn guessed(expected: f32) -> Self {
        Self { expected, least: 0.0, most: 1.0 }
    }

    pub fn is_settled(self) -> bool {
        self.least >= self.most
    }

    pub fn of_the_other(self) -> Self {
        Self { expected: 1.0 - self.expected, least: 1.0 - self.most, most: 1.0 - self.least }
    }

    /// With what is proved of the margin, for a player who leads by `lead`.
    pub fn given(self, margin: Bounds, lead: i32) -> Self {
        let score = |margin: i32| ((lead + margin).signum() + 1) as f32 / 2.0;
        self.within(score(margin.low), score(margin.high))
    }

    pub fn within(self, least: f32, most: f32) -> Self {
        let (least, most) = (self.least.max(least), self.most.min(most));
        Self { expected: self.expected.max(least).min(most), least, most }
    }
}

impl Node {
    /// `moves` have their guessed score and its log-odds.
    pub fn new(spot: Spot, score: Score, moves: impl Iterator<Item = (Step, (f32, f32))>) -> Self {
        let edge = |(step, (guess, log_odds)): (Step, (f32, f32))| Edge {
            step,
            child: None,
            visits: 0,
            guess,
            prior: exp(log_odds * FOCUS),
        };
        let mut edges: Vec<Edge> = moves.map(edge).collect();
        let total: f32 = edges.iter().map(|edge| edge.prior).sum();
        edges.iter_mut().for_each(|edge| edge.prior /= total);
        let next_proof = super::visits_worth_a_proof(&spot.rest);
        Self { spot, score, guess: score.expected, visits: 1, next_proof, edges }
    }
}

//! A 64-bit key for a graph that ignores how its joints are numbered, by colour refinement
//! (the Weisfeiler-Leman algorithm).
//!
//! Joints are coloured by their surroundings until no two are alike. The links between distinct
//! colours then spell the graph out in full, so different shapes get different keys. Where a
//! symmetry keeps two joints alike, one is singled out; an unlucky choice gives one shape two
//! keys, which costs time and never truth.

use crate::dots::engine::graph::{EDGE, End, Graph, RING};
use crate::random::mix;

pub type Key = u64;

/// An arbitrary odd word for each length of link.
const BY_LENGTH: [u64; 256] = {
    let mut words = [0; 256];
    let mut length = 0;
    while length < 256 {
        words[length] = mix(length as u64 + 1) | 1;
        length += 1;
    }
    words
};
const EDGE_COLOUR: u64 = mix(1 << 32);
const RING_COLOUR: u64 = mix(2 << 32);
const BLEND: u64 = mix(3 << 32) | 1;
const SINGLED_OUT: u64 = mix(4 << 32);
const BY_DEGREE: [u64; 2] = [mix(5 << 32), mix(6 << 32)];
const COLOUR_CLASSES: usize = 512;

/// Working memory, by [`End`].
pub struct GraphHasher {
    colours: [u64; 256],
    surroundings: [u64; 256],
    /// By the low bits of a colour, the last round of refining in which a joint had them.
    last_seen: [u64; COLOUR_CLASSES],
    round: u64,
}

impl GraphHasher {
    pub fn new() -> Self {
        let mut colours = [0; 256];
        colours[usize::from(EDGE)] = EDGE_COLOUR;
        colours[usize::from(RING)] = RING_COLOUR;
        Self { colours, surroundings: [0; 256], last_seen: [0; COLOUR_CLASSES], round: 0 }
    }

    pub fn key(&mut self, graph: &Graph) -> Key {
        for &joint in graph.joints() {
            self.colours[usize::from(joint)] = BY_DEGREE[usize::from(graph.degree(joint) & 1)];
        }
        if !self.refine(graph) {
            let mut is_distinct = self.refine(graph);
            while !is_distinct && let Some(joint) = self.first_lookalike(graph.joints()) {
                self.colours[usize::from(joint)] ^= SINGLED_OUT;
                is_distinct = self.refine(graph);
            }
        }
        let words = graph.links().iter().map(|link| {
            let [one, other] = link.ends.map(|end| self.colours[usize::from(end)]);
            scramble(one.wrapping_add(other), BY_LENGTH[usize::from(link.boxes)])
        });
        // The keys of pieces are added up, and the links of two must not run together.
        mix(words.fold(0, u64::wrapping_add))
    }

    /// Blends each joint's colour with those across its links. Returns whether a quick look
    /// shows all the colours to differ.
    fn refine(&mut self, graph: &Graph) -> bool {
        for link in graph.links() {
            let [one, other] = link.ends.map(usize::from);
            let length = BY_LENGTH[usize::from(link.boxes)];
            for (here, there) in [(one, other), (other, one)] {
                let seen = self.colours[there].wrapping_mul(length);
                self.surroundings[here] = self.surroundings[here].wrapping_add(seen);
            }
        }
        self.round += 1;
        let mut is_distinct = true;
        for joint in graph.joints().iter().map(|&joint| usize::from(joint)) {
            let surroundings = std::mem::take(&mut self.surroundings[joint]);
            self.colours[joint] = scramble(self.colours[joint] ^ surroundings, BLEND);
            let last_seen = &mut self.last_seen[self.colours[joint] as usize % COLOUR_CLASSES];
            is_distinct &= std::mem::replace(last_seen, self.round) != self.round;
        }
        is_distinct
    }

    /// Of the joints that share a colour, one with the lowest.
    fn first_lookalike(&self, joints: &[End]) -> Option<End> {
        let colour = |joint: End| self.colours[usize::from(joint)];
        let shared = joints.iter().enumerate().filter(|&(index, &joint)| {
            joints[..index].iter().any(|&other| colour(other) == colour(joint))
        });
        shared.map(|(_, &joint)| joint).min_by_key(|&joint| colour(joint))
    }
}

/// The two halves of a full product, folded together.
fn scramble(word: u64, by: u64) -> u64 {
    let product = u128::from(word) * u128::from(by);
    (product >> 64) as u64 ^ product as u64
}

//! Computes a 64-bit key for a connected graph that ignores how its joints are numbered, so that
//! mirror images and other graphs of the same shape share one table entry.
//!
//! The method is colour refinement (the Weisfeiler-Leman algorithm). Each joint starts with a
//! *colour*, a hash of its own links. Each round blends in the colours of its neighbours, until at
//! most two joints share a colour. For example, in a row of five joints with equal links, the three
//! in the middle start alike, and one round sets the central one apart.
//!
//! The colours and each joint's links to them then describe the graph in full, so different shapes
//! get different keys. (If one of the two alike joints has a link to their shared colour, its
//! signature tells whether that is a loop or goes to the other.)
//!
//! When a round tells no more joints apart, one of those alike is given a new colour. If they were
//! not alike through a symmetry, one shape may get two keys. That costs time, but never gives a
//! wrong answer.

use super::half_links::{EDGE_JOINT, HalfLinks, JOINT_SLOTS, JointSet, SIDES};
use crate::random::mix;

/// A hash of a graph's shape.
pub type Key = u64;
/// A colour for each joint number.
type Colours = [u64; JOINT_SLOTS];

/// An arbitrary odd multiplier for each length of link.
const BY_LENGTH: [u64; 256] = {
    let mut words = [0; 256];
    let mut length = 0;
    while length < 256 {
        words[length] = mix(length as u64 + 1) | 1;
        length += 1;
    }
    words
};

// These four are arbitrary, well-mixed words.
const EDGE_COLOUR: u64 = mix(1 << 32);
const FIRST_COLOUR: u64 = mix(2 << 32);
const BLEND: u64 = mix(3 << 32) | 1;
const SINGLED_OUT: u64 = mix(4 << 32);

/// Colours are sorted into this many classes, by their low bits, to spot repeats cheaply.
const COLOUR_CLASSES: usize = 1024;

/// Computes keys, and holds the working memory for that.
pub struct GraphHasher {
    /// The colours before and after a round. The dummy joint that closed sides lead to keeps the
    /// colour 0, so those sides add nothing.
    colours: [Colours; 2],
    repeat_counter: RepeatCounter,
}

/// Counts the joints whose colour has already appeared in the same round. It compares only classes
/// of colours, so it may count too many, but never too few.
struct RepeatCounter {
    /// For each class of colours, the last round in which it appeared.
    last_seen: [u64; COLOUR_CLASSES],
    round: u64,
}

impl GraphHasher {
    pub fn new() -> Self {
        let mut colours = [0; JOINT_SLOTS];
        colours[EDGE_JOINT] = EDGE_COLOUR;
        Self {
            colours: [colours; 2],
            repeat_counter: RepeatCounter { last_seen: [0; COLOUR_CLASSES], round: 0 },
        }
    }

    /// Returns the key of one connected piece of `graph`.
    pub fn key(&mut self, graph: &HalfLinks, piece: JointSet) -> Key {
        let [old, new] = &mut self.colours;
        let (mut old, mut new) = (old, new);
        let mut repeats = self.repeat_counter.recolour(piece, old, |joint| {
            scramble(u64::from(graph.joint(joint).signature()).wrapping_mul(BLEND) ^ FIRST_COLOUR)
        });
        while repeats > 1 {
            let repeats_before = repeats;
            repeats = self.repeat_counter.recolour(piece, new, |joint| refined(graph, joint, old));
            std::mem::swap(&mut old, &mut new);
            if repeats >= repeats_before {
                let Some(joint) = first_lookalike(piece, old) else { break };
                old[joint] = scramble(old[joint] ^ SINGLED_OUT);
                repeats -= 1;
            }
        }
        let mut sum = 0_u64;
        for joint in piece.iter() {
            sum = sum.wrapping_add(refined(graph, joint, old));
        }
        // A graph's key is the sum of its pieces' keys. Without this last mix, that sum would not
        // show which joints belong to which piece.
        mix(sum)
    }
}

impl RepeatCounter {
    /// Gives each joint of the piece a new colour, and returns how many of those are repeats.
    #[inline(always)]
    fn recolour(
        &mut self,
        piece: JointSet,
        colours: &mut Colours,
        colour_of: impl Fn(usize) -> u64,
    ) -> u32 {
        self.round += 1;
        let mut repeats = 0;
        for joint in piece.iter() {
            colours[joint] = colour_of(joint);
            let last_seen = &mut self.last_seen[colours[joint] as usize % COLOUR_CLASSES];
            repeats += u32::from(std::mem::replace(last_seen, self.round) == self.round);
        }
        repeats
    }
}

/// Returns a joint's colour blended with the colours at the far ends of its links.
#[inline(always)]
fn refined(graph: &HalfLinks, number: usize, colours: &Colours) -> u64 {
    let joint = graph.joint(number);
    let mut blend = colours[number];
    for side in 0..SIDES {
        let length = BY_LENGTH[usize::from(joint.boxes[side])];
        blend = blend.wrapping_add(colours[joint.mates[side].joint()].wrapping_mul(length));
    }
    scramble(blend)
}

/// Returns a joint with the lowest colour that several joints share, if any is shared.
#[cold]
fn first_lookalike(piece: JointSet, colours: &Colours) -> Option<usize> {
    let shared = piece.iter().filter(|&joint| count_of_colour(piece, colours, colours[joint]) > 1);
    shared.min_by_key(|&joint| colours[joint])
}

fn count_of_colour(piece: JointSet, colours: &Colours, colour: u64) -> usize {
    piece.iter().filter(|&joint| colours[joint] == colour).count()
}

/// Mixes a word's bits cheaply, by folding the two halves of a 128-bit product together.
#[inline(always)]
fn scramble(word: u64) -> u64 {
    let product = u128::from(word) * u128::from(BLEND);
    (product >> 64) as u64 ^ product as u64
}

//! A 64-bit key for a connected graph that ignores how its joints are numbered, by colour
//! refinement (the Weisfeiler-Leman algorithm).
//!
//! Joints are coloured by their surroundings until at most two are alike. Each joint's links to
//! those colours then spell the graph out in full, so different shapes get different keys. (A link
//! from one of the two to their own colour is a loop if its signature says so, and otherwise goes
//! to the other.) When a round tells no more apart, one is singled out. If no symmetry made them
//! alike, that may give one shape two keys, which costs time and never truth.

use super::half_links::{HalfLinks, Joints, THE_EDGE};
use crate::random::mix;

pub type Key = u64;
type Colours = [u64; 64];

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
const FIRST_COLOUR: u64 = mix(2 << 32);
const BLEND: u64 = mix(3 << 32) | 1;
const SINGLED_OUT: u64 = mix(4 << 32);
const COLOUR_CLASSES: usize = 1024;

/// Working memory.
pub struct GraphHasher {
    /// By joint, before and after a round. A closed side leads to the colour 0.
    colours: [Colours; 2],
    tally: Tally,
}

/// Counts the colours of a round that may have come before in it. It never counts too few.
struct Tally {
    /// By the low bits of a colour, the last round in which a joint had them.
    last_seen: [u64; COLOUR_CLASSES],
    round: u64,
}

impl GraphHasher {
    pub fn new() -> Self {
        let mut colours = [0; 64];
        colours[THE_EDGE] = EDGE_COLOUR;
        Self { colours: [colours; 2], tally: Tally { last_seen: [0; COLOUR_CLASSES], round: 0 } }
    }

    pub fn key(&mut self, graph: &HalfLinks, piece: Joints) -> Key {
        let [old, new] = &mut self.colours;
        let (mut old, mut new) = (old, new);
        let mut repeats = self.tally.colour(piece, old, |joint| {
            scramble(u64::from(graph.joint(joint).signature()).wrapping_mul(BLEND) ^ FIRST_COLOUR)
        });
        while repeats > 1 {
            let before = repeats;
            repeats = self.tally.colour(piece, new, |joint| refined(graph, joint, old));
            (old, new) = (new, old);
            if repeats >= before {
                let Some(joint) = first_lookalike(piece, old) else { break };
                old[joint] = scramble(old[joint] ^ SINGLED_OUT);
                repeats -= 1;
            }
        }
        let colours = piece.iter().map(|joint| refined(graph, joint, old));
        // The keys of pieces are added up, and the joints of two must not run together.
        mix(colours.fold(0, u64::wrapping_add))
    }
}

impl Tally {
    /// Gives each joint its colour, and returns the count.
    #[inline(always)]
    fn colour(&mut self, piece: Joints, colours: &mut Colours, of: impl Fn(usize) -> u64) -> u32 {
        self.round += 1;
        let mut repeats = 0;
        for joint in piece.iter() {
            colours[joint] = of(joint);
            let last_seen = &mut self.last_seen[colours[joint] as usize % COLOUR_CLASSES];
            repeats += u32::from(std::mem::replace(last_seen, self.round) == self.round);
        }
        repeats
    }
}

/// A joint's colour, blended with those across its links.
#[inline(always)]
fn refined(graph: &HalfLinks, number: usize, colours: &Colours) -> u64 {
    let joint = graph.joint(number);
    let mut blend = colours[number];
    for side in 0..4 {
        let length = BY_LENGTH[usize::from(joint.boxes[side])];
        blend = blend.wrapping_add(colours[joint.mates[side].joint()].wrapping_mul(length));
    }
    scramble(blend)
}

/// Of the joints that share a colour, one with the lowest.
#[cold]
fn first_lookalike(piece: Joints, colours: &Colours) -> Option<usize> {
    let is_shared =
        |&joint: &usize| piece.iter().filter(|&other| colours[other] == colours[joint]).count() > 1;
    piece.iter().filter(is_shared).min_by_key(|&joint| colours[joint])
}

/// The two halves of a full product, folded together.
#[inline(always)]
fn scramble(word: u64) -> u64 {
    let product = u128::from(word) * u128::from(BLEND);
    (product >> 64) as u64 ^ product as u64
}

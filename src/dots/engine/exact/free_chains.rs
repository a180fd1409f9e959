//! The chains of a graph that touch no joint, with all that does not change the margin left out.
//!
//! Two chains of one box cancel, as do two of two. Chains of four boxes or more are worth the same
//! as one chain with what each has beyond four. That follows by induction on the other links,
//! since a box more in a long chain is worth at most a box.

use std::iter;

use super::hashing::Key;
use crate::dots::engine::graph::{EDGE, Link};
use crate::random::mix;

const LONG: u8 = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(4))]
pub struct FreeChains {
    /// The bits of value 1 and 2 are the chains of those lengths, so this counts their boxes too.
    short: u8,
    threes: u8,
    /// [`LONG`] if there is such a chain, and otherwise 0.
    long: u8,
    beyond_long: u8,
}

impl FreeChains {
    pub fn one_of(boxes: u8) -> Self {
        match boxes {
            0..=2 => Self { short: boxes, ..Self::default() },
            3 => Self { threes: 1, ..Self::default() },
            _ => Self { long: LONG, beyond_long: boxes - LONG, ..Self::default() },
        }
    }

    #[inline]
    pub fn with(self, other: Self) -> Self {
        Self {
            short: self.short ^ other.short,
            threes: self.threes + other.threes,
            long: self.long | other.long,
            beyond_long: self.beyond_long + other.beyond_long,
        }
    }

    /// Less its chain of that length.
    #[inline]
    pub fn without(self, boxes: u8) -> Self {
        match boxes {
            0..=2 => Self { short: self.short ^ boxes, ..self },
            3 => Self { threes: self.threes - 1, ..self },
            _ => Self { long: 0, beyond_long: 0, ..self },
        }
    }

    #[inline]
    pub fn boxes(self) -> i32 {
        (self.short + 3 * self.threes + self.long + self.beyond_long).into()
    }

    #[inline]
    pub fn count(self) -> usize {
        ((self.short & 1) + (self.short >> 1) + self.threes + self.long / LONG).into()
    }

    #[inline]
    pub fn key(self) -> Key {
        let counts = u32::from_le_bytes([self.short, self.threes, self.long, self.beyond_long]);
        u64::from(counts).wrapping_mul(const { mix(7 << 32) | 1 })
    }

    /// The shortest short chain and the shortest long one. No other is better to open.
    #[inline]
    pub fn worth_opening(self) -> [Option<u8>; 2] {
        let short = if self.short == 3 { 1 } else { self.short };
        let long = if self.threes > 0 { 3 } else { self.long + self.beyond_long };
        [short, long].map(|boxes| (boxes > 0).then_some(boxes))
    }

    pub fn links(mut self) -> impl Iterator<Item = Link> {
        iter::from_fn(move || {
            let [short, long] = self.worth_opening();
            let boxes = short.or(long)?;
            self = self.without(boxes);
            Some(link_of(boxes))
        })
    }
}

/// A free chain as a link. All short ones share a tag, and so do all long ones.
#[inline]
pub fn link_of(boxes: u8) -> Link {
    Link { tag: u8::MAX - u8::from(boxes > 2), ..Link::new(EDGE, EDGE, boxes) }
}

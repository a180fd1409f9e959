//! The random streams of a batch of rounds, side by side in one vector.

use std::array;

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x32, u64x8};

use super::deal::{LANES, STREAMS};
use crate::random::{Purpose, Seed};

/// The four words of xoshiro256++, each for every stream.
pub struct Streams<S: Simd>([u64x8<S>; 4]);

/// A bound, with the number of 16-bit values that have to be rejected to draw evenly below it.
#[derive(Clone, Copy)]
pub struct Bound {
    bound: u16,
    biased: u16,
}

impl Bound {
    pub const fn new(bound: u8) -> Self {
        Self { bound: bound as u16, biased: (65_536 % bound as u32) as u16 }
    }
}

impl<S: Simd> Streams<S> {
    #[inline(always)]
    pub fn new(simd: S, seed: Seed, batch: u64) -> Self {
        let states: [_; STREAMS] =
            array::from_fn(|i| seed.state(Purpose::Rounds, batch * STREAMS as u64 + i as u64));
        Self(array::from_fn(|word| states.map(|state| state[word]).simd_into(simd)))
    }

    /// A number below the bound in each lane.
    #[inline(always)]
    pub fn below(&mut self, Bound { bound, biased }: Bound) -> u8x32<S> {
        loop {
            let numbers = self.numbers();
            if (numbers * bound).simd_lt(biased).any_true() {
                continue;
            }
            // The top of each product, a byte at a time so that no step overflows.
            let tops = ((numbers >> 8) * bound + (((numbers & 0xff) * bound) >> 8)) >> 8;
            let (first, second) = tops.split();
            return first.relaxed_narrow(second);
        }
    }

    #[inline(always)]
    fn numbers(&mut self) -> u16x32<S> {
        let [a, b, c, d] = &mut self.0;
        let words = rotated(*a + *d, 23) + *a;
        let shifted = *b << 17;
        *c ^= *a;
        *d ^= *b;
        *b ^= *c;
        *a ^= *d;
        *c ^= shifted;
        *d = rotated(*d, 45);

        // The low quarter of a word comes first, in whichever order the machine keeps its bytes.
        let quarters: [u16; LANES] =
            zerocopy::transmute!(<[u64; STREAMS]>::from(words).map(u64::to_le));
        quarters.map(u16::from_le).simd_into(words.simd)
    }
}

#[inline(always)]
fn rotated<S: Simd>(words: u64x8<S>, left: u32) -> u64x8<S> {
    (words << left) | (words >> (64 - left))
}

//! Seeds, and the fixed scheme that turns a seed into moves.
//!
//! Seeds are stored and shared, so nothing here may change without a new [`SCHEME`].
//! `docs/formats.md` describes the scheme.

use std::fmt;
use std::str::FromStr;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

/// The version of the scheme, stored with every game.
pub const SCHEME: u32 = 1;

const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// A whole number below 2^53, which any JSON reader keeps exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u64")]
pub struct Seed(u64);

#[derive(Debug, thiserror::Error)]
#[error("a seed is a whole number from 0 to {}", Seed::MAX)]
pub struct BadSeed;

/// What a stream of numbers is for. No two purposes share a stream.
#[derive(Clone, Copy)]
pub enum Purpose {
    LaterGame = 1,
    AiMove = 2,
    NewBoard = 3,
    Daily = 4,
    CoinFlip = 5,
    DotsMove = 6,
    Rounds = 7,
    Puzzle = 8,
    DailyPuzzle = 9,
}

impl Seed {
    pub const MAX: u64 = (1 << 53) - 1;

    /// Keeps the low 53 bits.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits & Self::MAX)
    }

    pub fn get(self) -> u64 {
        self.0
    }

    /// The seed of game `index` in a run that starts with this seed at index 0.
    pub fn of_game(self, index: u64) -> Self {
        match index {
            0 => self,
            _ => self.derive(Purpose::LaterGame, index),
        }
    }

    /// Like [`Self::of_game`], but fresh if no `first` seed was given.
    pub fn of_game_or_fresh(first: Option<Self>, index: u64) -> Self {
        first.map_or_else(|| Self::from_bits(rand::random()), |first| first.of_game(index))
    }

    pub fn derive(self, purpose: Purpose, index: u64) -> Self {
        Self::from_bits(self.key(purpose, index))
    }

    pub fn rng(self, purpose: Purpose, index: u64) -> SeededRng {
        let mut bytes = [0; 32];
        for (chunk, word) in bytes.chunks_exact_mut(8).zip(self.state(purpose, index)) {
            chunk.copy_from_slice(&word.to_le_bytes());
        }
        SeededRng(Xoshiro256PlusPlus::from_seed(bytes))
    }

    /// The starting state of a stream: four steps of SplitMix64 from its key.
    #[inline(always)]
    pub fn state(self, purpose: Purpose, index: u64) -> [u64; 4] {
        let key = self.key(purpose, index);
        [1, 2, 3, 4].map(|step| mix(key.wrapping_add(GOLDEN_GAMMA.wrapping_mul(step))))
    }

    #[inline(always)]
    fn key(self, purpose: Purpose, index: u64) -> u64 {
        mix(mix(self.0 | (purpose as u64) << 56).wrapping_add(index))
    }
}

impl TryFrom<u64> for Seed {
    type Error = BadSeed;

    fn try_from(number: u64) -> Result<Self, BadSeed> {
        (number <= Self::MAX).then_some(Self(number)).ok_or(BadSeed)
    }
}

impl FromStr for Seed {
    type Err = BadSeed;

    fn from_str(text: &str) -> Result<Self, BadSeed> {
        text.trim().parse::<u64>().map_err(|_| BadSeed)?.try_into()
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The output function of SplitMix64.
#[inline(always)]
pub const fn mix(mut word: u64) -> u64 {
    word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

/// One stream of xoshiro256++.
pub struct SeededRng(Xoshiro256PlusPlus);

impl SeededRng {
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// An exactly uniform number below `bound`, by Lemire's multiply-and-reject method.
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        loop {
            let product = u128::from(self.word()) * u128::from(bound);
            let low = product as u64;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 64) as usize;
            }
        }
    }

    /// Each item from the second on is swapped with one at its own place or before.
    pub fn shuffled<T>(&mut self, mut items: Vec<T>) -> Vec<T> {
        for index in 1..items.len() {
            items.swap(index, self.below(index + 1));
        }
        items
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[self.below(items.len())])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mixing_gives_the_published_first_output_of_splitmix64() {
        assert_eq!(mix(GOLDEN_GAMMA), 0xe220_a839_7b1d_cdaf);
    }

    #[test]
    fn a_seed_is_below_two_to_the_53() {
        assert!("9007199254740991".parse::<Seed>().is_ok());
        for text in ["9007199254740992", "-1", "1.5", ""] {
            assert!(text.parse::<Seed>().is_err(), "{text}");
        }
    }
}

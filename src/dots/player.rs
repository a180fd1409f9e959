//! The two players, and a value for each.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray};

use crate::random::{Purpose, Seed};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[derive(Display, IntoStaticStr, VariantArray, Serialize, Deserialize)]
pub enum Player {
    A,
    B,
}

impl Player {
    pub const BOTH: [Self; 2] = [Self::A, Self::B];

    pub fn other(self) -> Self {
        match self {
            Self::A => Self::B,
            Self::B => Self::A,
        }
    }

    pub fn by_coin_flip(seed: Seed) -> Self {
        Self::BOTH[seed.rng(Purpose::CoinFlip, 0).below(2)]
    }
}

/// A's value, then B's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PerPlayer<T>(pub [T; 2]);

impl PerPlayer<u32> {
    /// A player's boxes less the other's.
    pub fn lead(self, player: Player) -> i32 {
        self[player] as i32 - self[player.other()] as i32
    }

    pub fn leader(self) -> Option<Player> {
        Player::BOTH.into_iter().find(|&player| self.lead(player) > 0)
    }
}

impl<T> Index<Player> for PerPlayer<T> {
    type Output = T;

    fn index(&self, player: Player) -> &T {
        &self.0[player as usize]
    }
}

impl<T> IndexMut<Player> for PerPlayer<T> {
    fn index_mut(&mut self, player: Player) -> &mut T {
        &mut self.0[player as usize]
    }
}

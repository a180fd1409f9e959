//! `dots match`, and `show` of a match.

use serde::Serialize;

use super::history::Listed;
use crate::dots::engine::Level;
use crate::dots::{Grid, PerPlayer, Player};
use crate::history::{GameId, MatchLog};
use crate::random::Seed;

/// `dots match`
#[derive(Serialize)]
pub struct Played {
    pub id: GameId,
    pub seed: Seed,
    pub size: Grid,
    #[serde(flatten)]
    pub figures: Figures,
}

/// `show`
#[derive(Serialize)]
pub struct Shown<'a> {
    #[serde(flatten)]
    pub game: Listed<'a>,
    #[serde(flatten)]
    pub figures: Figures,
    pub scores: Vec<PerPlayer<u32>>,
}

#[derive(Serialize)]
pub struct Figures {
    games: usize,
    draws: usize,
    a: Side,
    b: Side,
}

#[derive(Serialize)]
struct Side {
    level: Level,
    wins: u64,
    interval: [f64; 2],
}

impl Figures {
    pub fn of(log: &MatchLog) -> Self {
        let side = |player| {
            let wins = log.wins(player);
            Side { level: log.levels[player], wins: wins.part, interval: wins.interval() }
        };
        Self { games: log.games.len(), draws: log.draws(), a: side(Player::A), b: side(Player::B) }
    }
}

//! `dots match`, and `show` of a match.

use serde::Serialize;

use super::history::ListedGame;
use crate::dots::engine::Level;
use crate::dots::{Grid, PerPlayer, Player};
use crate::history::{GameId, MatchLog};
use crate::random::Seed;

/// `dots match`
#[derive(Serialize)]
pub struct PlayedMatch {
    pub id: GameId,
    pub seed: Seed,
    pub size: Grid,
    #[serde(flatten)]
    pub figures: MatchFigures,
}

/// `show`
#[derive(Serialize)]
pub struct ShownMatch<'a> {
    #[serde(flatten)]
    pub game: ListedGame<'a>,
    #[serde(flatten)]
    pub figures: MatchFigures,
    pub scores: Vec<PerPlayer<u32>>,
}

#[derive(Serialize)]
pub struct MatchFigures {
    games: usize,
    draws: usize,
    a: MatchSide,
    b: MatchSide,
}

#[derive(Serialize)]
struct MatchSide {
    level: Level,
    wins: u64,
    interval: [f64; 2],
}

impl MatchFigures {
    pub fn of(log: &MatchLog) -> Self {
        let side = |player| {
            let wins = log.wins(player);
            MatchSide { level: log.levels[player], wins: wins.part, interval: wins.interval() }
        };
        Self { games: log.games.len(), draws: log.draws(), a: side(Player::A), b: side(Player::B) }
    }
}

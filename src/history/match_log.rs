//! The record of a match between two levels.

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};

use super::{Fault, Outcome, Seconds};
use crate::dots::engine::Level;
use crate::dots::{DotPair, Game, Grid, PerPlayer, Player};
use crate::proportion::Proportion;
use crate::text::joined;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchLog {
    pub size: Grid,
    pub levels: PerPlayer<Level>,
    pub time_ms: NonZeroU32,
    pub seconds: Seconds,
    pub games: Vec<MatchGame>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchGame {
    pub first: Player,
    pub score: PerPlayer<u32>,
    /// Like "0-1 4-5".
    pub moves: String,
}

impl MatchLog {
    pub fn wins(&self, player: Player) -> Proportion {
        let won = |game: &&MatchGame| game.winner() == Some(player);
        Proportion {
            part: self.games.iter().filter(won).count() as u64,
            whole: self.games.len() as u64,
        }
    }

    pub fn draws(&self) -> usize {
        self.games.iter().filter(|game| game.winner().is_none()).count()
    }

    pub(super) fn outcome(&self) -> Result<Outcome, Fault> {
        self.size.playable().map_err(Fault::of)?;
        Fault::unless(!self.games.is_empty(), || "it has no games".to_owned())?;
        for (logged, number) in self.games.iter().zip(1..) {
            logged.replay(self.size).map_err(|fault| Fault(format!("game {number}: {fault}")))?;
        }
        Ok(Outcome::by_computers(self.seconds))
    }
}

impl MatchGame {
    pub fn of(game: &Game) -> Self {
        Self { first: game.first(), score: game.score(), moves: joined(game.pairs(), " ") }
    }

    pub fn winner(&self) -> Option<Player> {
        self.score.leader()
    }

    pub fn replay(&self, grid: Grid) -> Result<Game, Fault> {
        let pairs = DotPair::list(&self.moves).map_err(Fault::of)?;
        let game = Game::replay(grid, self.first, pairs).map_err(Fault::of)?;
        Fault::unless(game.is_over() && game.score() == self.score, || {
            "its moves do not end in its score".to_owned()
        })?;
        Ok(game)
    }
}

//! Totals, bests, streaks and trends, gathered in one pass over the history.

mod measures;

use std::collections::{BTreeMap, BTreeSet};

use chrono::NaiveDate;
pub use measures::{Comparison, Record, Trend};
use serde::Serialize;

use super::daily::Dailies;
use super::{BoardId, GameId, Kind, Name, Opponent, Size, Status, Streak, Summary};
use crate::even_odd::Style;

#[derive(Default)]
pub struct Stats {
    pub even_odd: Record,
    pub dots: Record,
    pub by_style: BTreeMap<Style, Record>,
    /// Boards and grids both.
    pub by_size: BTreeMap<Size, Record>,
    pub by_opponent: BTreeMap<Opponent, Record>,
    pub share_of_par: Trend,
    pub seconds_per_turn: Trend,
    pub days: BTreeSet<NaiveDate>,
    pub players: BTreeMap<Name, PlayerStats>,
    pub unfinished: u64,
    /// Simulations and matches.
    pub by_computers: u64,
}

#[derive(Default)]
pub struct PlayerStats {
    pub even_odd: Record,
    pub dots: Record,
    pub share_of_par: Trend,
    pub even_odd_streak: Streak,
    pub dots_streak: Streak,
    pub dailies: Dailies,
    bests: BTreeMap<BoardId, Best>,
}

/// The most points of a win without help on one board.
#[derive(Serialize)]
pub struct Best {
    pub player: Name,
    pub board: Name,
    pub points: i64,
    pub par: Option<i64>,
    pub id: GameId,
    pub day: NaiveDate,
    pub wins: u64,
}

impl Stats {
    /// Games have to come oldest first.
    pub fn add(&mut self, game: &Summary) {
        let outcome = &game.outcome;
        if outcome.status == Status::Finished {
            self.by_computers += 1;
            return;
        }
        self.days.insert(game.day());
        self.players.entry(game.player.clone()).or_default().add(game);
        if outcome.status == Status::Unfinished {
            self.unfinished += 1;
            return;
        }
        self.by_size.entry(game.size).or_default().add(outcome);
        if let Some(opponent) = game.opponent {
            self.dots.add(outcome);
            self.by_opponent.entry(opponent).or_default().add(outcome);
        }
        if let Some(style) = game.style {
            self.even_odd.add(outcome);
            self.by_style.entry(style).or_default().add(outcome);
            if let Some(turns @ 1..) = outcome.turns {
                self.seconds_per_turn.add(outcome.seconds.get() / f64::from(turns));
            }
        }
        if let Some(share) = game.share_of_par() {
            self.share_of_par.add(share);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.players.is_empty() && self.by_computers == 0
    }

    /// Everybody's, the boards won most often first, then the latest.
    pub fn bests(&self) -> Vec<&Best> {
        let mut bests: Vec<_> =
            self.players.values().flat_map(|player| player.bests.values()).collect();
        bests.sort_by_key(|best| std::cmp::Reverse((best.wins, best.day, best.id)));
        bests
    }
}

impl PlayerStats {
    fn add(&mut self, game: &Summary) {
        let (record, streak) = match game.game {
            Kind::EvenOdd => (&mut self.even_odd, &mut self.even_odd_streak),
            _ => (&mut self.dots, &mut self.dots_streak),
        };
        record.add(&game.outcome);
        streak.add(&game.outcome);
        self.dailies.add(game);
        if let Some(share) = game.share_of_par() {
            self.share_of_par.add(share);
        }
        if let (Some(board_id), Some(board), Some(points)) =
            (game.board_id, &game.board, game.outcome.points)
            && game.outcome.status == Status::Won
            && !game.outcome.assisted
        {
            let this = |wins| Best {
                player: game.player.clone(),
                board: board.clone(),
                points,
                par: game.par,
                id: game.id,
                day: game.day(),
                wins,
            };
            let best = self.bests.entry(board_id).or_insert_with(|| this(0));
            best.wins += 1;
            if points > best.points {
                *best = this(best.wins);
            }
        }
    }
}

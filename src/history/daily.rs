//! Which attempts at the daily board count, and the streak they make.

use std::collections::BTreeMap;

use chrono::NaiveDate;

use super::{GameId, Status, Streak, Summary};

/// One player's attempts that count: for each date, the first one started on that day.
#[derive(Default)]
pub struct Dailies(BTreeMap<NaiveDate, Attempt>);

#[derive(Clone, Copy)]
pub struct Attempt {
    pub id: GameId,
    pub status: Status,
    pub assisted: bool,
}

impl Dailies {
    /// Games have to come oldest first.
    pub fn add(&mut self, game: &Summary) {
        if game.daily() == Some(game.day()) {
            let attempt = Attempt {
                id: game.id,
                status: game.outcome.status,
                assisted: game.outcome.assisted,
            };
            self.0.entry(game.day()).or_insert(attempt);
        }
    }

    pub fn on(&self, date: NaiveDate) -> Option<Attempt> {
        self.0.get(&date).copied()
    }

    /// Days in a row won without help. Today does not break it until it is decided.
    pub fn streak(&self, today: NaiveDate) -> Streak {
        let mut streak = Streak::default();
        let mut last_won: Option<NaiveDate> = None;
        for (&date, attempt) in &self.0 {
            if last_won != date.pred_opt() {
                streak.end();
            }
            match attempt.status {
                Status::Won if !attempt.assisted => {
                    streak.extend();
                    last_won = Some(date);
                }
                Status::Unfinished if date >= today => {}
                _ => streak.end(),
            }
        }
        if last_won < today.pred_opt() {
            streak.end();
        }
        streak
    }
}

//! The running measures that statistics are made of. Each takes its games oldest first.

use std::collections::VecDeque;
use std::ops::AddAssign;

use serde::Serialize;

use crate::history::{Outcome, Status};
use crate::proportion::Proportion;

/// Results of finished games.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Record {
    pub games: u64,
    pub won: u64,
    pub lost: u64,
    pub drawn: u64,
    pub points: i64,
    /// Of the games, and of those won.
    pub assisted: u64,
    pub won_assisted: u64,
}

impl Record {
    pub fn add(&mut self, outcome: &Outcome) {
        match outcome.status {
            Status::Won => self.won += 1,
            Status::Lost => self.lost += 1,
            Status::Drawn => self.drawn += 1,
            Status::Unfinished | Status::Finished => return,
        }
        self.games += 1;
        self.assisted += u64::from(outcome.assisted);
        self.won_assisted += u64::from(outcome.assisted && outcome.status == Status::Won);
        self.points += outcome.points.unwrap_or(0);
    }

    pub fn won_unassisted(&self) -> u64 {
        self.won - self.won_assisted
    }

    pub fn unassisted_win_rate(&self) -> Option<f64> {
        Proportion { part: self.won_unassisted(), whole: self.games - self.assisted }.value()
    }

    pub fn win_rate(&self) -> Option<f64> {
        Proportion { part: self.won, whole: self.games }.value()
    }
}

impl AddAssign for Record {
    fn add_assign(&mut self, other: Self) {
        self.games += other.games;
        self.won += other.won;
        self.lost += other.lost;
        self.drawn += other.drawn;
        self.points += other.points;
        self.assisted += other.assisted;
        self.won_assisted += other.won_assisted;
    }
}

/// A mean, split into the latest games and all before them.
#[derive(Debug, Default)]
pub struct Trend {
    count: usize,
    sum: f64,
    latest: VecDeque<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Comparison {
    pub overall: Option<f64>,
    pub lately: Option<f64>,
    pub before: Option<f64>,
    /// How many games "lately" is: the last 10, or the later half of fewer than 20.
    pub lately_games: usize,
}

impl Trend {
    const LATELY: usize = 10;

    pub fn add(&mut self, value: f64) {
        self.count += 1;
        self.sum += value;
        self.latest.push_front(value);
        self.latest.truncate(Self::LATELY);
    }

    pub fn compare(&self) -> Comparison {
        let mean = |sum: f64, count: usize| (count > 0).then(|| sum.max(0.0) / count as f64);
        let lately_games = self.count.div_ceil(2).min(Self::LATELY);
        let lately: f64 = self.latest.iter().take(lately_games).sum();
        Comparison {
            overall: mean(self.sum, self.count),
            lately: mean(lately, lately_games),
            before: mean(self.sum - lately, self.count - lately_games),
            lately_games,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lately_is_the_later_half_up_to_ten_games() {
        let compare = |count: u32| {
            let mut trend = Trend::default();
            (1..=count).for_each(|value| trend.add(value.into()));
            (trend.compare().lately, trend.compare().before)
        };
        assert_eq!(compare(0), (None, None));
        assert_eq!(compare(1), (Some(1.0), None));
        assert_eq!(compare(4), (Some(3.5), Some(1.5)));
        assert_eq!(compare(30), (Some(25.5), Some(10.5)));
    }
}

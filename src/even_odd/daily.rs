//! The board of the day: the same on every machine and in every release.

use chrono::{Datelike, NaiveDate};

use super::Board;
use super::generator::{Difficulty, EvenSize, generate};
use crate::random::{Purpose, Seed};

pub fn seed(date: NaiveDate) -> Seed {
    Seed::from_bits(0).derive(Purpose::Daily, date.num_days_from_ce() as u64)
}

pub fn board(date: NaiveDate) -> Board {
    generate(EvenSize::USUAL, Difficulty::Medium, seed(date))
}

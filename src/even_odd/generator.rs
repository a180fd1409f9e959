//! New boards, drawn at random until one measures up to the difficulty asked for.
//!
//! The daily board comes from here, so the board of a given seed must never change.

use std::ops::RangeInclusive;
use std::str::FromStr;

use strum::{Display, IntoStaticStr, VariantArray};

use super::board::flip_of;
use super::{Board, Move, solver};
use crate::random::{Purpose, Seed};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
}

/// The side of a board that can be won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EvenSize(usize);

#[derive(Debug, thiserror::Error)]
#[error("a new board has a side of 2, 4, 6, 8 or 10, because an odd side cannot be won")]
pub struct BadSize;

impl EvenSize {
    pub const ALL: [Self; 5] = [Self(2), Self(4), Self(6), Self(8), Self(10)];
    pub const USUAL: Self = Self(6);

    pub fn get(self) -> usize {
        self.0
    }
}

impl FromStr for EvenSize {
    type Err = BadSize;

    /// Reads `6` or `6x6`.
    fn from_str(text: &str) -> Result<Self, BadSize> {
        let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let is_it = |size: &Self| [rows, cols].iter().all(|side| side.trim().parse() == Ok(size.0));
        Self::ALL.into_iter().find(is_it).ok_or(BadSize)
    }
}

impl Difficulty {
    fn largest_value(self) -> usize {
        match self {
            Self::Easy => 9,
            Self::Medium => 50,
            Self::Hard => 99,
        }
    }

    fn turns_needed(self, size: usize) -> RangeInclusive<usize> {
        match self {
            Self::Easy => 1..=size / 2,
            Self::Medium => size / 2..=size,
            Self::Hard => size / 2 + 1..=size,
        }
    }

    /// How many points the obvious play may fall short of par.
    fn shortfall(self) -> RangeInclusive<i64> {
        match self {
            Self::Easy => 0..=5,
            Self::Medium => 10..=25,
            Self::Hard => 35..=i64::MAX,
        }
    }
}

pub fn generate(EvenSize(size): EvenSize, difficulty: Difficulty, seed: Seed) -> Board {
    let mut dice = seed.dice(Purpose::NewBoard, size as u64);
    loop {
        let mut draw = || dice.below(difficulty.largest_value() + 1) as u32;
        let rows: Vec<Vec<u32>> = (0..size).map(|_| (0..size).map(|_| draw()).collect()).collect();
        let board = Board::try_from(rows).expect("the size and the values are in range");
        if board.min_turns().is_some_and(|turns| difficulty.turns_needed(size).contains(&turns))
            && shortfall(&board).is_some_and(|points| difficulty.shortfall().contains(&points))
        {
            return board;
        }
    }
}

/// Par less the points of the obvious play: pair the wrong rows with the wrong columns in order,
/// use row or column 0 for those left over, and write 50 or 49 at each crossing.
fn shortfall(start: &Board) -> Option<i64> {
    let (wrong, turns) = (start.wrong(), start.min_turns()?);
    let mut board = start.clone();
    for turn in 0..turns {
        let [row, col] =
            [&wrong.rows, &wrong.cols].map(|lines| lines.get(turn).copied().unwrap_or(0));
        board.write(Move { row, col, value: flip_of(board.cell(row, col)) });
    }
    Some(solver::par(start)? - board.even_sum().checked_div(turns as i64)?)
}

#[cfg(test)]
mod tests {
    use super::super::board::samples::figure_1;
    use super::*;

    #[test]
    fn the_obvious_play_on_figure_1_falls_short_by_what_it_throws_away() {
        // Rows 0, 1 and 2 meet columns 1, 2 and 3 at 0, 0 and 2. Making them odd leaves even
        // values of 2 + 4 + 2 + 2, so 3 points in three turns, against a par of 45.
        assert_eq!(shortfall(&figure_1()), Some(42));
    }

    #[test]
    fn every_size_and_difficulty_gives_a_board_still_to_be_won() {
        for size in EvenSize::ALL {
            for &difficulty in Difficulty::VARIANTS {
                let board = generate(size, difficulty, Seed::from_bits(7));
                assert_eq!(board.size(), size.get());
                assert!(board.min_turns().is_some_and(|turns| turns > 0));
            }
        }
    }
}

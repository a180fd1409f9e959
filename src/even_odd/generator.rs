//! New boards, drawn at random until one measures up to the difficulty asked for.
//!
//! The daily board comes from here, so the board of a given seed must never change.

use std::str::FromStr;

use strum::{Display, IntoStaticStr, VariantArray};

use super::board::flip_of;
use super::{Board, Move, method, solver};
use crate::random::{Purpose, Seed, SeededRng};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
    Expert,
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
    fn value(self, size: usize, rng: &mut SeededRng) -> u32 {
        match self {
            Self::Easy => rng.below(10) as u32,
            Self::Medium => rng.below(51) as u32,
            Self::Hard => rng.below(100) as u32,
            Self::Expert => uneven_value(size, rng),
        }
    }

    fn is_met_by(self, board: &Board) -> bool {
        let size = board.size();
        let (turns_needed, points_short) = match self {
            Self::Easy => (1..=size / 2, 0..=5),
            Self::Medium => (size / 2..=size, 10..=25),
            Self::Hard => (size / 2 + 1..=size, 35..=i64::MAX),
            Self::Expert => return defeats_the_method(board),
        };
        board.min_turns().is_some_and(|turns| turns_needed.contains(&turns))
            && shortfall(board).is_some_and(|points| points_short.contains(&points))
    }
}

pub fn generate(EvenSize(size): EvenSize, difficulty: Difficulty, seed: Seed) -> Board {
    let mut rng = seed.rng(Purpose::NewBoard, size as u64);
    loop {
        let mut draw = || difficulty.value(size, &mut rng);
        let rows: Vec<Vec<u32>> = (0..size).map(|_| (0..size).map(|_| draw()).collect()).collect();
        let board = Board::try_from(rows).expect("the size and the values are in range");
        if difficulty.is_met_by(&board) {
            return board;
        }
    }
}

/// Mostly small even values, with about one odd and one large to a row. The few odd cells lure the
/// method on, and the large ones are what it is then left to spoil.
fn uneven_value(size: usize, rng: &mut SeededRng) -> u32 {
    let value = match rng.below(size + 1) {
        0 => 2 * rng.below(50) + 1,
        1 if rng.below(size / 2) == 0 => 2 * (25 + rng.below(25)),
        _ => 2 * rng.below(1 + 100 / (size * size)),
    };
    value as u32
}

/// The competent method falls at least 10 points and a tenth short of par, however its ties go.
/// Nor does it reach par by going on with extra turns.
fn defeats_the_method(board: &Board) -> bool {
    let Some(turns @ 1..) = board.min_turns() else { return false };
    let end = method::at_its_luckiest(board);
    let Some(par) = solver::par(board) else { return false };
    let short = par - end.points(turns);
    short >= 10 && 10 * short >= par && solver::best_points(&end, turns) < Some(par)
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

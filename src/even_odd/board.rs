//! Defines the board, a move on it, and the sums that decide a win and its points.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// A square of whole numbers, with 2 to 10 rows and values from 0 to 999,999,999.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Vec<Vec<u32>>", into = "Vec<Vec<u32>>")]
pub struct Board {
    size: usize,
    /// The values, row by row.
    cells: Vec<u32>,
}

/// The error for rows that do not make a valid [`Board`].
#[derive(Debug, thiserror::Error)]
#[error("a board is a square of 2 to 10 rows of whole numbers from 0 to 999,999,999")]
pub struct BadBoard;

/// A value to write into a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    /// The cell's row, counted from 0.
    pub row: usize,
    /// The cell's column, counted from 0.
    pub col: usize,
    /// The value to write. It is legal up to [`Self::MAX_VALUE`].
    pub value: u32,
}

/// The rows and columns that keep a board from winning.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct WrongLines {
    /// The indices of the rows with an odd sum, in ascending order.
    pub rows: Vec<usize>,
    /// The indices of the columns with an even sum, in ascending order.
    pub cols: Vec<usize>,
}

impl Move {
    /// The largest value that a move may write.
    pub const MAX_VALUE: u32 = 50;

    /// Returns the row and the column.
    pub fn cell(self) -> (usize, usize) {
        (self.row, self.col)
    }
}

impl Board {
    /// The numbers of rows that a board may have.
    pub const SIZES: RangeInclusive<usize> = 2..=10;
    /// The largest value that a board may start with.
    pub(super) const MAX_CELL: u32 = 999_999_999;

    /// Returns the number of rows, which is also the number of columns.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Returns the value in a cell.
    ///
    /// # Panics
    ///
    /// May panic if the cell is off the board.
    pub fn cell(&self, row: usize, col: usize) -> u32 {
        self.cells[row * self.size + col]
    }

    /// Returns the rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[u32]> {
        self.cells.chunks(self.size)
    }

    /// Returns the row and column of every cell, in reading order.
    pub(super) fn coordinates(&self) -> impl Iterator<Item = (usize, usize)> {
        let size = self.size;
        (0..size * size).map(move |index| (index / size, index % size))
    }

    /// Returns the most turns that a game may have, which is half the cells, rounded down.
    pub fn max_turns(&self) -> usize {
        self.cells.len() / 2
    }

    /// Returns the sum of a row.
    ///
    /// # Panics
    ///
    /// Panics if the row is off the board.
    pub fn row_sum(&self, row: usize) -> u64 {
        (0..self.size).map(|col| u64::from(self.cell(row, col))).sum()
    }

    /// Returns the sum of a column.
    ///
    /// # Panics
    ///
    /// Panics if the column is off the board.
    pub fn col_sum(&self, col: usize) -> u64 {
        (0..self.size).map(|row| u64::from(self.cell(row, col))).sum()
    }

    /// Returns the sum of the even values, from which the points come.
    pub fn even_sum(&self) -> i64 {
        self.cells.iter().map(|&value| worth(value)).sum()
    }

    /// Returns the points of a game that ends on this board after `turns` turns.
    ///
    /// They are the even sum divided by the turns and rounded down, and are negative for a loss.
    /// A game of no turns scores 0.
    pub fn points(&self, turns: usize) -> i64 {
        let points = self.even_sum().checked_div(turns as i64).unwrap_or(0);
        if self.is_winning() { points } else { -points }
    }

    /// Returns whether a row's sum is odd.
    pub(super) fn is_row_wrong(&self, row: usize) -> bool {
        self.row_sum(row) % 2 == 1
    }

    /// Returns whether a column's sum is even.
    fn is_col_wrong(&self, col: usize) -> bool {
        self.col_sum(col).is_multiple_of(2)
    }

    /// Returns the rows with an odd sum and the columns with an even sum.
    pub fn wrong(&self) -> WrongLines {
        WrongLines {
            rows: (0..self.size).filter(|&row| self.is_row_wrong(row)).collect(),
            cols: (0..self.size).filter(|&col| self.is_col_wrong(col)).collect(),
        }
    }

    /// Returns whether a cell's row and column are both wrong.
    pub(super) fn is_crossing(&self, (row, col): (usize, usize)) -> bool {
        self.is_row_wrong(row) && self.is_col_wrong(col)
    }

    /// Returns whether every row's sum is even and every column's sum is odd.
    pub fn is_winning(&self) -> bool {
        (0..self.size).all(|line| !self.is_row_wrong(line) && !self.is_col_wrong(line))
    }

    /// Returns whether any moves could make this board win.
    ///
    /// A board of odd size never can: its rows would make the total even, while its columns would
    /// make the same total odd.
    pub fn is_winnable(&self) -> bool {
        self.size.is_multiple_of(2)
    }

    /// Returns the fewest turns that win, or `None` if the board cannot be won.
    ///
    /// A turn corrects at most one row and one column, so this is the number of wrong rows or of
    /// wrong columns, whichever is larger.
    pub fn min_turns(&self) -> Option<usize> {
        let wrong = self.wrong();
        self.is_winnable().then(|| wrong.rows.len().max(wrong.cols.len()))
    }

    /// Returns whether a move's cell is on the board and its value is legal.
    pub fn allows(&self, mv: Move) -> bool {
        mv.row < self.size && mv.col < self.size && mv.value <= Move::MAX_VALUE
    }

    /// Returns a copy of the board with a move made on it.
    ///
    /// # Panics
    ///
    /// May panic if the board does not [allow](Self::allows) the move.
    pub fn after(&self, mv: Move) -> Self {
        let mut next = self.clone();
        next.write(mv);
        next
    }

    /// Returns the most valuable move that changes a cell's parity.
    pub(super) fn best_flip(&self, row: usize, col: usize) -> Move {
        Move { row, col, value: flip_of(self.cell(row, col)) }
    }

    /// Returns how much a move would add to the even sum, which may be negative.
    pub(super) fn gain_from(&self, mv: Move) -> i64 {
        worth(mv.value) - worth(self.cell(mv.row, mv.col))
    }

    pub(super) fn write(&mut self, mv: Move) {
        self.cells[mv.row * self.size + mv.col] = mv.value;
    }
}

/// Returns what a value adds to the even sum: itself if it is even, and otherwise 0.
pub(super) fn worth(value: u32) -> i64 {
    if value.is_multiple_of(2) { value.into() } else { 0 }
}

/// Returns the largest legal value of the other parity: 49 for an even value, and 50 for an odd.
pub(super) fn flip_of(value: u32) -> u32 {
    if value.is_multiple_of(2) { Move::MAX_VALUE - 1 } else { Move::MAX_VALUE }
}

impl TryFrom<Vec<Vec<u32>>> for Board {
    type Error = BadBoard;

    fn try_from(rows: Vec<Vec<u32>>) -> Result<Self, BadBoard> {
        let size = rows.len();
        let cells = rows.concat();
        let is_legal = Self::SIZES.contains(&size)
            && rows.iter().all(|row| row.len() == size)
            && cells.iter().all(|&value| value <= Self::MAX_CELL);
        is_legal.then_some(Self { size, cells }).ok_or(BadBoard)
    }
}

impl From<Board> for Vec<Vec<u32>> {
    fn from(board: Board) -> Self {
        board.rows().map(<[u32]>::to_vec).collect()
    }
}

/// Provides boards for tests.
#[cfg(test)]
pub mod samples {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::Board;

    pub fn board<const N: usize>(rows: [[u32; N]; N]) -> Board {
        rows.map(Vec::from).to_vec().try_into().unwrap()
    }

    /// Returns the example board of `docs/formats.md`, whose par is 45.
    pub fn figure_1() -> Board {
        board([[0, 0, 2, 1], [4, 1, 0, 2], [1, 0, 0, 2], [2, 1, 0, 1]])
    }

    /// Generates boards of the given sizes, with small, middling or huge values.
    pub fn boards(sizes: impl Strategy<Value = usize>) -> impl Strategy<Value = Board> {
        (sizes, prop_oneof![Just(5_u32), Just(60), Just(Board::MAX_CELL)])
            .prop_flat_map(|(size, max_value)| vec(vec(0..=max_value, size), size))
            .prop_map(|rows| rows.try_into().unwrap())
    }
}

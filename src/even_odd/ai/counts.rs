//! A board, seen only as how many rows and columns are wrong.

use crate::even_odd::Board;

/// Of the 51 values that the AI may write, 25 are odd.
pub const WRITES_ODD: f64 = 25.0 / 51.0;
pub const WRITES_EVEN: f64 = 26.0 / 51.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counts {
    pub rows: usize,
    pub cols: usize,
}

impl Counts {
    pub const WINNING: Self = Self { rows: 0, cols: 0 };

    pub fn of(board: &Board) -> Self {
        let wrong = board.wrong();
        Self { rows: wrong.rows.len(), cols: wrong.cols.len() }
    }

    /// In the order of [`Self::index`].
    pub fn all(side: usize) -> impl Iterator<Item = Self> {
        (0..=side).flat_map(move |rows| (0..=side).map(move |cols| Self { rows, cols }))
    }

    pub fn index(self, side: usize) -> usize {
        self.rows * (side + 1) + self.cols
    }

    /// A flip is in a wrong row or a right one, and likewise its column. For each such kind that
    /// there is: how many cells are of it, and what flipping one leaves.
    pub fn flips(self, side: usize) -> impl Iterator<Item = (usize, Self)> {
        let ways = move |wrong: usize| [(wrong, wrong.wrapping_sub(1)), (side - wrong, wrong + 1)];
        let kinds = ways(self.rows).into_iter().flat_map(move |(in_rows, rows)| {
            ways(self.cols).map(|(in_cols, cols)| (in_rows * in_cols, Self { rows, cols }))
        });
        kinds.filter(|&(cells, _)| cells > 0)
    }
}

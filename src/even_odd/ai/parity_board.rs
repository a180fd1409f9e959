//! A board as the look-ahead needs it: quick to change, and with room for a mean value in a cell.

use super::counts::Counts;
use crate::even_odd::Board;
use crate::even_odd::board::worth;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    pub is_odd: bool,
    /// What it adds to the even sum.
    pub worth: f64,
}

pub struct ParityBoard {
    pub side: usize,
    /// In reading order.
    pub cells: Vec<Cell>,
    pub even_sum: f64,
    /// A bit each.
    wrong_rows: u16,
    wrong_cols: u16,
}

impl Cell {
    pub fn of(value: u32) -> Self {
        Self { is_odd: value % 2 == 1, worth: worth(value) as f64 }
    }
}

impl ParityBoard {
    pub fn of(board: &Board) -> Self {
        let (wrong, bits) =
            (board.wrong(), |lines: &[usize]| lines.iter().map(|line| 1 << line).sum());
        Self {
            side: board.size(),
            cells: board.rows().flatten().map(|&value| Cell::of(value)).collect(),
            even_sum: board.even_sum() as f64,
            wrong_rows: bits(&wrong.rows),
            wrong_cols: bits(&wrong.cols),
        }
    }

    pub fn counts(&self) -> Counts {
        Counts {
            rows: self.wrong_rows.count_ones() as usize,
            cols: self.wrong_cols.count_ones() as usize,
        }
    }

    /// For each cell, from 0 to 3: whether its row is wrong, and whether its column is.
    pub fn kinds(&self) -> impl Iterator<Item = usize> {
        let (side, rows, cols) = (self.side, self.wrong_rows, self.wrong_cols);
        (0..side).flat_map(move |row| {
            (0..side).map(move |col| usize::from(2 * (rows >> row & 1) + (cols >> col & 1)))
        })
    }

    /// Looks at the board as it would be with `cell` written at `place`.
    pub fn with<T>(&mut self, place: usize, cell: Cell, look: impl FnOnce(&mut Self) -> T) -> T {
        let (old, even_sum) = (self.write(place, cell), self.even_sum);
        self.even_sum += cell.worth - old.worth;
        let seen = look(self);
        self.write(place, old);
        self.even_sum = even_sum;
        seen
    }

    fn write(&mut self, place: usize, cell: Cell) -> Cell {
        let old = std::mem::replace(&mut self.cells[place], cell);
        if old.is_odd != cell.is_odd {
            self.wrong_rows ^= 1 << (place / self.side);
            self.wrong_cols ^= 1 << (place % self.side);
        }
        old
    }
}

//! The geometry of a grid: its dots, lines and boxes, each numbered row by row.

use std::fmt;
use std::str::FromStr;

use serde_with::{DeserializeFromStr, SerializeDisplay};

/// A size in dots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(SerializeDisplay, DeserializeFromStr)]
pub struct Grid {
    rows: usize,
    cols: usize,
}

/// A line of some grid. The level lines come first, then the upright ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line(u32);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadGrid {
    #[error("a size counts dots, like 4 (for 4x4) or 3x5")]
    Unreadable,
    #[error("a grid has from 2×2 to 200×200 dots")]
    OutOfRange,
    #[error(
        "a grid to play on has from 2×2 to 12×16 dots (12 rows of 16), which is what a terminal shows"
    )]
    Unplayable,
}

impl Line {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Grid {
    pub fn new(rows: usize, cols: usize) -> Result<Self, BadGrid> {
        let fits = [rows, cols].iter().all(|side| (2..=200).contains(side));
        fits.then_some(Self { rows, cols }).ok_or(BadGrid::OutOfRange)
    }

    /// People and the engine play on grids that fit 80×24.
    pub fn playable(self) -> Result<Self, BadGrid> {
        (self.rows <= 12 && self.cols <= 16).then_some(self).ok_or(BadGrid::Unplayable)
    }

    pub fn parse_playable(text: &str) -> Result<Self, BadGrid> {
        match text.parse::<Self>() {
            Err(BadGrid::OutOfRange) => Err(BadGrid::Unplayable),
            grid => grid?.playable(),
        }
    }

    pub fn rows(self) -> usize {
        self.rows
    }

    pub fn cols(self) -> usize {
        self.cols
    }

    pub fn dot_count(self) -> usize {
        self.rows * self.cols
    }

    pub fn box_count(self) -> usize {
        (self.rows - 1) * (self.cols - 1)
    }

    /// "4×4 dots, 3×3 boxes", since people count either.
    pub fn in_words(self) -> String {
        let (rows, cols) = (self.rows(), self.cols());
        format!("{rows}×{cols} dots, {}×{} boxes", rows - 1, cols - 1)
    }

    pub fn line_count(self) -> usize {
        self.level_count() + (self.rows - 1) * self.cols
    }

    pub fn lines(self) -> impl Iterator<Item = Line> {
        (0..self.line_count() as u32).map(Line)
    }

    pub fn line_right_of(self, row: usize, col: usize) -> Line {
        Line((row * (self.cols - 1) + col) as u32)
    }

    pub fn line_below(self, row: usize, col: usize) -> Line {
        Line((self.level_count() + row * self.cols + col) as u32)
    }

    /// The dots that a line joins, the lower first.
    pub fn ends(self, line: Line) -> [usize; 2] {
        match line.index().checked_sub(self.level_count()) {
            Some(top) => [top, top + self.cols],
            None => {
                let left = line.index() + line.index() / (self.cols - 1);
                [left, left + 1]
            }
        }
    }

    /// A line's middle, on a lattice twice as fine as the dots: its row and its column.
    pub fn midpoint(self, line: Line) -> (usize, usize) {
        let [one, other] = self.ends(line);
        (one / self.cols + other / self.cols, one % self.cols + other % self.cols)
    }

    /// The line with this [`Self::midpoint`].
    pub fn line_at(self, row: usize, col: usize) -> Option<Line> {
        match (row % 2, col % 2) {
            _ if row > 2 * (self.rows - 1) || col > 2 * (self.cols - 1) => None,
            (0, 1) => Some(self.line_right_of(row / 2, col / 2)),
            (1, 0) => Some(self.line_below(row / 2, col / 2)),
            _ => None,
        }
    }

    /// The box whose top left corner is this dot.
    pub fn box_at(self, row: usize, col: usize) -> Option<usize> {
        (row < self.rows - 1 && col < self.cols - 1).then(|| row * (self.cols - 1) + col)
    }

    /// The boxes on the two sides of a line; `None` is off the edge.
    pub fn beside(self, line: Line) -> [Option<usize>; 2] {
        let [first, second] = self.ends(line);
        let (row, col) = (first / self.cols, first % self.cols);
        let before = match second - first {
            1 => row.checked_sub(1).and_then(|above| self.box_at(above, col)),
            _ => col.checked_sub(1).and_then(|left| self.box_at(row, left)),
        };
        [before, self.box_at(row, col)]
    }

    pub fn sides(self, box_index: usize) -> [Line; 4] {
        let (row, col) = (box_index / (self.cols - 1), box_index % (self.cols - 1));
        [
            self.line_right_of(row, col),
            self.line_right_of(row + 1, col),
            self.line_below(row, col),
            self.line_below(row, col + 1),
        ]
    }

    fn level_count(self) -> usize {
        self.rows * (self.cols - 1)
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

impl FromStr for Grid {
    type Err = BadGrid;

    fn from_str(text: &str) -> Result<Self, BadGrid> {
        let text = text.trim();
        let split = text.split_once(['x', 'X', '×', '*', ',']).or_else(|| text.split_once(' '));
        let (rows, cols) = split.unwrap_or((text, text));
        let side = |text: &str| match text.trim() {
            "" => Err(BadGrid::Unreadable),
            digits if digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                digits.parse().map_err(|_| BadGrid::OutOfRange)
            }
            _ => Err(BadGrid::Unreadable),
        };
        Self::new(side(rows)?, side(cols)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_is_read_however_it_is_typed() {
        for text in ["4x6", "4X6", "4×6", " 4 x 6 ", "4 6", "4,6"] {
            assert_eq!(text.parse(), Grid::new(4, 6), "{text}");
        }
        assert_eq!("201".parse::<Grid>(), Err(BadGrid::OutOfRange));
        assert_eq!("4x".parse::<Grid>(), Err(BadGrid::Unreadable));
    }

    #[test]
    fn three_rows_of_five_dots_have_22_lines_around_8_boxes() {
        let grid = Grid::new(3, 5).unwrap();
        assert_eq!((grid.line_count(), grid.box_count()), (22, 8));
        assert_eq!(grid.sides(5).map(|line| grid.ends(line)), [[6, 7], [11, 12], [6, 11], [7, 12]]);
        for line in grid.lines() {
            let boxes: Vec<usize> = (0..8).filter(|&b| grid.sides(b).contains(&line)).collect();
            assert_eq!(grid.beside(line).into_iter().flatten().collect::<Vec<_>>(), boxes);
        }
    }
}

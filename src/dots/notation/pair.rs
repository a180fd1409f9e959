//! A move as people write it: two dot numbers.

use std::fmt;
use std::str::FromStr;

use serde_with::{DeserializeFromStr, SerializeDisplay};

use crate::dots::{Grid, Line};

/// Two dots, the lower first. Whether they make a line depends on the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, SerializeDisplay, DeserializeFromStr)]
pub struct DotPair(pub u32, pub u32);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    #[error(
        "a move is two neighbouring dots, like 0 1 or 0-1 or b1-c1, or a line's middle, like b1"
    )]
    Unreadable,
    #[error("there is no dot {dot}: this grid has dots 0 to {last}")]
    OffGrid { dot: u32, last: usize },
    #[error("a line needs two different dots")]
    SameDot,
    #[error("{0} is a diagonal: lines go across or down")]
    Diagonal(DotPair),
    #[error("dots {} and {} are not neighbours: pick two that are side by side", .0.0, .0.1)]
    NotNeighbours(DotPair),
    #[error("those dots are not neighbours: lines go across or down")]
    NamesApart,
    #[error("there is no such dot on {0} dots, which run from a1 at the bottom left")]
    NoSuchDot(Grid),
    #[error(
        "that is not the middle of a line on {0} dots, where b1 and a2 are the first, at the bottom left"
    )]
    NoMidpoint(Grid),
    #[error("the line {0} is already drawn: pick another")]
    AlreadyDrawn(DotPair),
}

impl DotPair {
    pub fn of(line: Line, grid: Grid) -> Self {
        let [first, second] = grid.ends(line);
        Self(first as u32, second as u32)
    }

    pub fn line(self, grid: Grid) -> Result<Line, IllegalMove> {
        if self.1 as usize >= grid.dot_count() {
            return Err(IllegalMove::OffGrid { dot: self.1, last: grid.dot_count() - 1 });
        }
        let place = |dot: u32| (dot as usize / grid.cols(), dot as usize % grid.cols());
        let ((row, col), (other_row, other_col)) = (place(self.0), place(self.1));
        match (row.abs_diff(other_row), col.abs_diff(other_col)) {
            (0, 1) => Ok(grid.line_right_of(row, col)),
            (1, 0) => Ok(grid.line_below(row, col)),
            (0, 0) => Err(IllegalMove::SameDot),
            (1, 1) => Err(IllegalMove::Diagonal(self)),
            _ => Err(IllegalMove::NotNeighbours(self)),
        }
    }

    /// Reads "0-1 4-5", with any of the separators that a single move allows.
    pub fn list(text: &str) -> Result<Vec<Self>, IllegalMove> {
        let words = text.split(|c: char| c.is_whitespace() || "-–,;".contains(c));
        let dots: Result<Vec<u32>, _> =
            words.filter(|word| !word.is_empty()).map(str::parse).collect();
        let dots = dots.map_err(|_| IllegalMove::Unreadable)?;
        // A dash at the start is a minus sign, not a separator.
        let is_negative = text.trim_start().starts_with('-');
        match dots.as_chunks() {
            (pairs, []) if !is_negative => {
                Ok(pairs.iter().map(|&[a, b]| Self(a.min(b), a.max(b))).collect())
            }
            _ => Err(IllegalMove::Unreadable),
        }
    }
}

impl FromStr for DotPair {
    type Err = IllegalMove;

    fn from_str(text: &str) -> Result<Self, IllegalMove> {
        match Self::list(text)?.as_slice() {
            [only] => Ok(*only),
            _ => Err(IllegalMove::Unreadable),
        }
    }
}

impl fmt::Display for DotPair {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-{}", self.0, self.1)
    }
}

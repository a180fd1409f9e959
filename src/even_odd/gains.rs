//! Builds the solver's table of *gains*, which are the amounts that moves add to the even sum.
//!
//! The table covers the cells seen so far. For each set of columns and each number of moves, it
//! holds the largest gain from that many moves that change the parity of exactly those columns. A
//! set of columns is a bit mask, with bit 0 for column 0.

use fearless_simd::{Level, dispatch};

/// Gains are whole numbers far below 2^53, so `f64` holds them exactly. Unlike `i64`, it has an
/// infinity to stand for "impossible", and a vector maximum on every processor.
pub type Gain = f64;
const IMPOSSIBLE: Gain = Gain::NEG_INFINITY;

/// The table as it stands at the end of a row.
///
/// The rows so far fix whether the number of flips is odd or even, and so whether the set of
/// columns has an odd or an even size. Of two sets that differ only in column 0, just one is
/// therefore possible, and it is stored at the index `columns / 2`.
pub struct Gains {
    has_odd_flips: bool,
    /// The number of entries for each set of columns: one for each number of moves, from 0.
    stride: usize,
    gains: Vec<Gain>,
}

/// The table while cells are being added to it. It has entries for every set of columns.
pub struct GainsBuilder {
    /// Whether the rows that have been ended need an odd number of flips in all.
    has_odd_flips: bool,
    /// The number of entries for each set of columns: one for each number of moves, from 0.
    stride: usize,
    cells_added: usize,
    gains: Vec<Gain>,
    /// The next table is written here, and then swapped with `gains`.
    next: Vec<Gain>,
}

impl Gains {
    /// Returns the table before the first row, in which the only possibility is to do nothing.
    pub fn empty() -> Self {
        Self { has_odd_flips: false, stride: 1, gains: vec![0.0] }
    }

    /// Returns the largest gain from `move_count` moves that change the parity of exactly
    /// `columns`. It is negative infinity if no such moves make the rows so far even.
    pub fn get(&self, columns: usize, move_count: usize) -> Gain {
        if has_odd_size(columns) != self.has_odd_flips || move_count >= self.stride {
            return IMPOSSIBLE;
        }
        self.gains.get(columns / 2 * self.stride + move_count).copied().unwrap_or(IMPOSSIBLE)
    }
}

impl GainsBuilder {
    pub fn new(column_count: usize, max_moves: usize) -> Self {
        let stride = max_moves + 1;
        let mut gains = vec![IMPOSSIBLE; stride << column_count];
        gains[0] = 0.0;
        Self { has_odd_flips: false, stride, cells_added: 0, next: gains.clone(), gains }
    }

    /// Adds a cell in column `col`, which may be left alone, flipped or raised.
    pub fn add_cell(&mut self, col: usize, flip_gain: Gain, raise_gain: Gain) {
        dispatch!(Level::new(), _simd => self.add_cell_inlined(col, flip_gain, raise_gain));
    }

    /// Sets each entry `[columns][n]` to the largest of these three:
    ///
    /// - `[columns][n]`, which leaves the cell alone;
    /// - `[columns][n - 1] + raise_gain`;
    /// - `[columns ^ 1 << col][n - 1] + flip_gain`.
    ///
    /// It is always inlined, so that `dispatch!` compiles it once for each width of vector.
    #[inline(always)]
    fn add_cell_inlined(&mut self, col: usize, flip_gain: Gain, raise_gain: Gain) {
        self.cells_added += 1;
        let max_moves = self.cells_added.min(self.stride - 1);
        let gains_of = |columns: usize| &self.gains[columns * self.stride..][..=max_moves];
        for (columns, next) in self.next.chunks_exact_mut(self.stride).enumerate() {
            let same = gains_of(columns);
            let flipped = gains_of(columns ^ 1 << col);
            let next = &mut next[..=max_moves];
            next[0] = same[0];
            for n in 1..next.len() {
                let with_a_move = larger(same[n - 1] + raise_gain, flipped[n - 1] + flip_gain);
                next[n] = larger(same[n], with_a_move);
            }
        }
        std::mem::swap(&mut self.gains, &mut self.next);
    }

    /// Rules out every entry that would leave the row's sum odd, and returns a copy of the rest.
    /// A row that starts out wrong needs an odd number of flips, and any other an even number.
    pub fn end_row(&mut self, is_row_wrong: bool) -> Gains {
        self.has_odd_flips ^= is_row_wrong;
        let mut kept = Vec::with_capacity(self.gains.len() / 2);
        for (columns, gains) in self.gains.chunks_exact_mut(self.stride).enumerate() {
            if has_odd_size(columns) == self.has_odd_flips {
                kept.extend_from_slice(gains);
            } else {
                gains.fill(IMPOSSIBLE);
            }
        }
        Gains { has_odd_flips: self.has_odd_flips, stride: self.stride, gains: kept }
    }
}

fn has_odd_size(columns: usize) -> bool {
    columns.count_ones() % 2 == 1
}

/// Unlike `f64::max`, this takes no care over NaN, and so compiles to one instruction.
fn larger(a: Gain, b: Gain) -> Gain {
    if a > b { a } else { b }
}

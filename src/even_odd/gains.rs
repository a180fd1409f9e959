//! The solver's table: the best gain by set of flipped columns, then by number of writes.

use fearless_simd::{Level, dispatch};

/// Gains are whole numbers far below 2^53, so `f64` holds them exactly. Unlike `i64` it has an
/// infinity for "out of reach" and a vector maximum on every processor.
pub type Gain = f64;
const OUT_OF_REACH: Gain = Gain::NEG_INFINITY;

/// The gains after a whole row. The rows so far fix whether the flips are odd or even in number,
/// so only half the sets are kept: those that differ in column 0 share a place.
pub struct Gains {
    is_odd: bool,
    width: usize,
    gains: Vec<Gain>,
}

/// The gains after each cell.
pub struct Builder {
    is_odd: bool,
    width: usize,
    cells: usize,
    gains: Vec<Gain>,
    next: Vec<Gain>,
}

impl Gains {
    /// Before the first row.
    pub fn empty() -> Self {
        Self { is_odd: false, width: 1, gains: vec![0.0] }
    }

    pub fn get(&self, columns: usize, writes: usize) -> Gain {
        let gain = self.gains.get(columns / 2 * self.width + writes);
        *gain
            .filter(|_| is_odd(columns) == self.is_odd && writes < self.width)
            .unwrap_or(&OUT_OF_REACH)
    }
}

impl Builder {
    pub fn new(columns: usize, most_writes: usize) -> Self {
        let width = most_writes + 1;
        let mut gains = vec![OUT_OF_REACH; width << columns];
        gains[0] = 0.0;
        Self { is_odd: false, width, cells: 0, next: gains.clone(), gains }
    }

    /// Lets one more cell be kept, flipped or raised.
    pub fn add_cell(&mut self, col: usize, flip: Gain, raise: Gain) {
        dispatch!(Level::new(), _simd => self.add_cell_inlined(col, flip, raise));
    }

    /// Inlined, so that it is compiled for each width of vector.
    #[inline(always)]
    fn add_cell_inlined(&mut self, col: usize, flip: Gain, raise: Gain) {
        self.cells += 1;
        let writes = self.cells.min(self.width - 1);
        let of = |columns: usize| &self.gains[columns * self.width..][..=writes];
        for (columns, next) in self.next.chunks_exact_mut(self.width).enumerate() {
            let (same, flipped) = (of(columns), of(columns ^ 1 << col));
            next[0] = same[0];
            let sources = same[1..].iter().zip(same).zip(flipped);
            for (next, ((&kept, &to_raise), &to_flip)) in next[1..].iter_mut().zip(sources) {
                *next = larger(kept, larger(to_raise + raise, to_flip + flip));
            }
        }
        std::mem::swap(&mut self.gains, &mut self.next);
    }

    /// Drops every way whose flips in this row differ in parity from the `flips` that it needs.
    pub fn end_row(&mut self, flips: usize) -> Gains {
        self.is_odd ^= flips % 2 == 1;
        let mut kept = Vec::with_capacity(self.gains.len() / 2);
        for (columns, gains) in self.gains.chunks_exact_mut(self.width).enumerate() {
            match is_odd(columns) == self.is_odd {
                true => kept.extend_from_slice(gains),
                false => gains.fill(OUT_OF_REACH),
            }
        }
        Gains { is_odd: self.is_odd, width: self.width, gains: kept }
    }
}

fn is_odd(columns: usize) -> bool {
    columns.count_ones() % 2 == 1
}

/// `f64::max` without its care for NaN, which compiles to one instruction.
fn larger(a: Gain, b: Gain) -> Gain {
    if a > b { a } else { b }
}

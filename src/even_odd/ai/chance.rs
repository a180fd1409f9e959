//! The best chance of winning. It depends only on the cells' parities and the turns left.
//!
//! Up to 4×4 a table holds it for every pattern of parities. Larger boards are known by their
//! wrong rows and columns alone. That leaves open whether the AI flips a cell with chance 25/51 or
//! 26/51, so one table always takes the worse and one the better, and the truth lies between.

use std::sync::OnceLock;

use super::counts::{Counts, WRITES_EVEN, WRITES_ODD};
use crate::even_odd::Board;

const LARGEST_EXACT: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chance {
    pub value: f64,
    /// The truth is at most this far off.
    pub error: f64,
}

/// By turns left, and then by counts, with the player to move.
type ChanceTable = Vec<Vec<f64>>;
/// Picks the worse of two chances, or the better.
type Bias = fn(f64, f64) -> f64;
const LEANS: [Bias; 2] = [f64::min, f64::max];

impl Chance {
    pub const fn exactly(value: f64) -> Self {
        Self { value, error: 0.0 }
    }

    fn between([low, high]: [f64; 2]) -> Self {
        Self { value: (low + high) / 2.0, error: (high - low) / 2.0 }
    }
}

/// With the player to move.
pub fn best(board: &Board, turns_left: usize) -> Chance {
    let side = board.size();
    match side {
        _ if !board.is_winnable() => Chance::exactly(0.0),
        ..=LARGEST_EXACT => Chance::exactly(by_pattern(side, turns_left)[pattern_of(board)]),
        _ => Chance::between(
            by_counts(side)
                .each_ref()
                .map(|table| table[turns_left][Counts::of(board).index(side)]),
        ),
    }
}

/// With the player's move made, and the AI's answer still to come.
pub fn before_the_answer(board: &Board, turns_left: usize) -> Chance {
    let side = board.size();
    match side {
        _ if !board.is_winnable() => Chance::exactly(0.0),
        ..=LARGEST_EXACT => {
            Chance::exactly(answered(by_pattern(side, turns_left), pattern_of(board), side * side))
        }
        _ => Chance::between([0, 1].map(|end| {
            answered_roughly(&by_counts(side)[end][turns_left], Counts::of(board), side, LEANS[end])
        })),
    }
}

/// A bit for each cell in reading order, set if its value is odd.
fn pattern_of(board: &Board) -> usize {
    board.rows().flatten().zip(0..).map(|(&value, cell)| (value as usize % 2) << cell).sum()
}

/// Made when it is first needed, from the table for one turn fewer.
fn by_pattern(side: usize, turns_left: usize) -> &'static [f64] {
    const MOST_TURNS: usize = LARGEST_EXACT * LARGEST_EXACT / 2;
    static TABLES: [[OnceLock<Vec<f64>>; MOST_TURNS + 1]; LARGEST_EXACT + 1] =
        [const { [const { OnceLock::new() }; _] }; _];
    TABLES[side][turns_left].get_or_init(|| {
        let cells = side * side;
        if turns_left == 0 {
            return (0..1 << cells).map(|pattern| is_winning(pattern, side).into()).collect();
        }
        let next = by_pattern(side, turns_left - 1);
        let after: Vec<f64> =
            (0..1 << cells).map(|pattern| answered(next, pattern, cells)).collect();
        // Stop, keep every parity, or flip one.
        let mut best = by_pattern(side, 0).to_vec();
        for (pattern, best) in best.iter_mut().enumerate() {
            *best = best.max(after[pattern]);
            for cell in 0..cells {
                *best = best.max(after[pattern ^ 1 << cell]);
            }
        }
        best
    })
}

fn is_winning(pattern: usize, side: usize) -> bool {
    let full_row = (1 << side) - 1;
    let rows = (0..side).map(|row| pattern >> (row * side) & full_row);
    rows.clone().all(|row| row.count_ones() % 2 == 0)
        && rows.fold(0, |odd, row| odd ^ row) == full_row
}

fn answered(next: &[f64], pattern: usize, cells: usize) -> f64 {
    let in_cell = |cell: usize| {
        WRITES_ODD * next[pattern | 1 << cell] + WRITES_EVEN * next[pattern & !(1 << cell)]
    };
    (0..cells).map(in_cell).sum::<f64>() / cells as f64
}

/// The lower bounds, and the upper.
fn by_counts(side: usize) -> &'static [ChanceTable; 2] {
    static TABLES: [OnceLock<[ChanceTable; 2]>; *Board::SIZES.end() + 1] =
        [const { OnceLock::new() }; _];
    TABLES[side].get_or_init(|| {
        LEANS.map(|bias| {
            let mut table: ChanceTable =
                vec![Counts::all(side).map(|counts| (counts == Counts::WINNING).into()).collect()];
            for turns_left in 0..side * side / 2 {
                let after = |counts| answered_roughly(&table[turns_left], counts, side, bias);
                let best = |counts: Counts| {
                    let without_a_flip = table[0][counts.index(side)].max(after(counts));
                    counts
                        .flips(side)
                        .map(|(_, flipped)| after(flipped))
                        .fold(without_a_flip, f64::max)
                };
                table.push(Counts::all(side).map(best).collect());
            }
            table
        })
    })
}

fn answered_roughly(next: &[f64], counts: Counts, side: usize, bias: Bias) -> f64 {
    let kept = next[counts.index(side)];
    let change = |(cells, flipped): (usize, Counts)| {
        let if_flipped = next[flipped.index(side)] - kept;
        cells as f64 * bias(WRITES_ODD * if_flipped, WRITES_EVEN * if_flipped)
    };
    kept + counts.flips(side).map(change).sum::<f64>() / (side * side) as f64
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::even_odd::board::samples::boards;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn counting_brackets_the_exact_chance(board in boards(Just(4)), turns_left in 0..=8_usize) {
            let exact = best(&board, turns_left).value;
            let [low, high] = by_counts(4).each_ref().map(|table| table[turns_left][Counts::of(&board).index(4)]);
            prop_assert!(low - 1e-12 <= exact && exact <= high + 1e-12 && high - low < 0.04, "{low} {exact} {high}");
        }
    }
}

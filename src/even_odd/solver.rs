//! The exact best score within reach, by a table over column parities.
//!
//! Only two writes are ever worth making: a *flip*, which changes a cell's parity, and a
//! *raise*, which turns an even value into 50. The table takes the cells in reading order and
//! holds, for each set of flipped columns and each number of writes, the largest gain in the
//! even sum.

use super::board::{flip_of, worth};
use super::gains::{Builder, Gain, Gains};
use super::{Board, Move};

/// A best way to win. Its moves can be played in any order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub points: i64,
    pub moves: Vec<Move>,
}

/// The most points that a SOLO game can score; `None` on an odd side.
pub fn par(board: &Board) -> Option<i64> {
    best_points(board, 0)
}

/// The most points of any win from here, with `spent` turns already played.
pub fn best_points(board: &Board, spent: usize) -> Option<i64> {
    let search = Search::new(board, spent)?;
    search.best(&search.tables().last()?).map(|(points, _)| points)
}

/// Like [`best_points`], with the moves. Of equal scores it takes the shortest.
pub fn solve(board: &Board, spent: usize) -> Option<Solution> {
    let search = Search::new(board, spent)?;
    let tables: Vec<Gains> = search.tables().collect();
    let (points, mut writes) = search.best(&tables[board.size()])?;

    let mut moves = Vec::new();
    let mut columns = search.wrong_columns;
    for row in (0..board.size()).rev() {
        let gain = tables[row + 1].get(columns, writes);
        let (flipped, in_row) = search.explain_row(row, &tables[row], columns, writes, gain)?;
        columns ^= flipped;
        writes -= in_row.len();
        moves.extend(in_row);
    }
    moves.sort_by_key(|step| (step.row, step.col));
    Some(Solution { points, moves })
}

struct Search<'a> {
    board: &'a Board,
    spent: usize,
    turns_left: usize,
    wrong_columns: usize,
}

impl<'a> Search<'a> {
    fn new(board: &'a Board, spent: usize) -> Option<Self> {
        let turns_left = board.max_turns() - spent;
        let wrong = board.wrong();
        (board.min_turns()? <= turns_left).then(|| Self {
            board,
            spent,
            turns_left,
            wrong_columns: wrong.cols.iter().map(|col| 1 << col).sum(),
        })
    }

    /// The table after each row, from none.
    fn tables(&self) -> impl Iterator<Item = Gains> {
        let size = self.board.size();
        let mut builder = Builder::new(size, self.turns_left);
        let after_rows = (0..size).map(move |row| {
            for col in 0..size {
                let value = self.board.cell(row, col);
                builder.add_cell(col, gain_of(value, flip_of(value)), raise_gain(value));
            }
            builder.end_row(self.board.row_sum(row) as usize % 2)
        });
        [Gains::empty()].into_iter().chain(after_rows)
    }

    /// The best points and the fewest writes that reach them.
    fn best(&self, table: &Gains) -> Option<(i64, usize)> {
        let even_sum = self.board.even_sum();
        (0..=self.turns_left)
            .rev()
            .filter_map(|writes| {
                let gain = table.get(self.wrong_columns, writes);
                let turns = (self.spent + writes) as i64;
                gain.is_finite()
                    .then(|| ((even_sum + gain as i64).checked_div(turns).unwrap_or(0), writes))
            })
            .max_by_key(|&(points, _)| points)
    }

    /// Finds the flipped columns and the writes in `row` that lead from `before` to `gain`.
    fn explain_row(
        &self,
        row: usize,
        before: &Gains,
        columns: usize,
        writes: usize,
        gain: Gain,
    ) -> Option<(usize, Vec<Move>)> {
        let size = self.board.size();
        let cell = |col| self.board.cell(row, col);
        let mut by_raise: Vec<usize> = (0..size).collect();
        by_raise.sort_by(|&a, &b| raise_gain(cell(b)).total_cmp(&raise_gain(cell(a))));

        (0..1_usize << size).find_map(|flipped| {
            let is_flipped = |col: &usize| flipped >> col & 1 == 1;
            let flips = (0..size).filter(is_flipped).map(|col| (col, flip_of(cell(col))));
            let raises = by_raise.iter().filter(|col| !is_flipped(col));
            let in_order = flips.chain(raises.map(|&col| (col, raised(cell(col)))));
            let count = (flipped.count_ones() as usize..=size.min(writes)).find(|&count| {
                let earlier = before.get(columns ^ flipped, writes - count);
                let in_row = in_order.clone().take(count).map(|(col, new)| gain_of(cell(col), new));
                earlier.is_finite() && earlier + in_row.sum::<Gain>() == gain
            })?;
            Some((
                flipped,
                in_order.take(count).map(|(col, value)| Move { row, col, value }).collect(),
            ))
        })
    }
}

/// The most valuable write that keeps a cell's parity.
fn raised(value: u32) -> u32 {
    Move::MAX_VALUE - value % 2
}

fn raise_gain(value: u32) -> Gain {
    gain_of(value, raised(value))
}

fn gain_of(old: u32, new: u32) -> Gain {
    (worth(new) - worth(old)) as Gain
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::board::samples::boards;
    use super::*;
    use crate::testing::seeded;

    /// Tries every sequence of writes of the given values.
    fn exhaustive(board: &Board, spent: usize, values: &[u32]) -> Option<i64> {
        let stop =
            board.is_winning().then(|| board.even_sum().checked_div(spent as i64).unwrap_or(0));
        let cells = if spent < board.max_turns() { board.size().pow(2) } else { 0 };
        let go_on = (0..cells).flat_map(|cell| {
            values.iter().map(move |&value| {
                let mut next = board.clone();
                next.write(Move { row: cell / board.size(), col: cell % board.size(), value });
                exhaustive(&next, spent + 1, values)
            })
        });
        go_on.fold(stop, Option::max)
    }

    proptest! {
        #![proptest_config(seeded(24))]

        #[test]
        fn two_by_two_agrees_with_every_possible_game(board in boards(Just(2)), spent in 0..=2_usize) {
            let values: Vec<u32> = (0..=50).collect();
            prop_assert_eq!(best_points(&board, spent), exhaustive(&board, spent, &values));
        }

        #[test]
        fn late_four_by_four_agrees_with_exhaustive_search(board in boards(Just(4)), spent in 5..=8_usize) {
            prop_assert_eq!(best_points(&board, spent), exhaustive(&board, spent, &[0, 1, 50]));
        }

        #[test]
        fn the_moves_win_with_the_promised_points(
            mut board in boards((1..=5_usize).prop_map(|half| 2 * half)),
            share_spent in 0..3_usize,
        ) {
            let spent = (board.max_turns() - board.size()) * share_spent / 2;
            let solution = solve(&board, spent).unwrap();
            solution.moves.iter().for_each(|&step| board.write(step));
            let turns = spent + solution.moves.len();
            prop_assert!(board.is_winning() && turns <= board.max_turns());
            prop_assert_eq!(board.even_sum() / turns as i64, solution.points);
        }
    }
}

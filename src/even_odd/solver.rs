//! Finds the most points that a position can still score in SOLO style, and moves that score them.
//! The answer is exact.
//!
//! Only two moves are ever worth making in a cell. A *flip* changes its parity, by writing 49 or
//! 50, and a *raise* keeps its parity, by writing the other of the two. The solver takes the cells
//! in reading order, by dynamic programming. For each set of columns whose parity has changed, and
//! each number of moves, it keeps the largest *gain* in the sum of the even values. At the end of
//! each row it drops whatever leaves that row odd. After the last row, the entries in which exactly
//! the wrong columns have changed are the wins.
//!
//! Points are divided by the turns, so a best win seldom has many more moves than the shortest. The
//! solver finds the best of the shortest wins first, and then tries only the numbers of moves that
//! could beat it.
//!
//! For example, take the rows `3 4` and `3 3`, whose even values add up to 4. Row 0 and column 0
//! are wrong. The best win in one move writes 50 over the first 3, and scores (4 + 50) / 1 = 54.
//! The best in two also raises the 4, but scores only (4 + 50 + 46) / 2 = 50. So par is 54.

use super::gains::{Gain, Gains, GainsBuilder};
use super::{Board, Move};

/// A best way to win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The points that the game scores if it is stopped after these moves.
    pub points: i64,
    /// The moves, in reading order. They can be played in any order.
    pub moves: Vec<Move>,
}

/// Returns the most points that a SOLO game on this board can score, or `None` if the board has an
/// odd size and so cannot be won.
pub fn par(board: &Board) -> Option<i64> {
    best_points(board, 0)
}

/// Returns the points of the solution that [`solve`] gives, without working out its moves.
pub(super) fn best_points(board: &Board, spent: usize) -> Option<i64> {
    let search = ParSearch::new(board, spent)?;
    Some(search.best_win()?.points)
}

/// Returns a best way to win from a board on which `spent` turns have been played, or `None` if no
/// win is possible. Of wins with equal points, it picks one with the fewest moves.
///
/// # Panics
///
/// May panic if `spent` is more than [`Board::max_turns`].
pub fn solve(board: &Board, spent: usize) -> Option<Solution> {
    let search = ParSearch::new(board, spent)?;
    let Win { points, move_count, tables } = search.best_win()?;

    // The tables hold gains but no moves, so the moves are recovered row by row, from the bottom.
    let mut key = TableKey { columns: search.wrong_columns, move_count };
    let mut moves = Vec::new();
    for row in (0..board.size()).rev() {
        let (key_above, moves_in_row) = search.recover_row(row, &tables, key)?;
        key = key_above;
        moves.extend(moves_in_row);
    }
    moves.sort_by_key(|mv| (mv.row, mv.col));
    Some(Solution { points, moves })
}

/// Names one entry of a table of gains.
#[derive(Clone, Copy)]
struct TableKey {
    /// A bit for each column whose parity has changed.
    columns: usize,
    move_count: usize,
}

/// A best win, with the tables from which its moves can be recovered.
struct Win {
    points: i64,
    move_count: usize,
    tables: Vec<Gains>,
}

struct ParSearch<'a> {
    board: &'a Board,
    spent: usize,
    turns_left: usize,
    /// The number of moves in the shortest win.
    fewest_moves: usize,
    /// A bit for each column whose parity has to change.
    wrong_columns: usize,
}

impl<'a> ParSearch<'a> {
    /// Returns `None` if the board cannot be won in the turns that are left.
    fn new(board: &'a Board, spent: usize) -> Option<Self> {
        let turns_left = board.max_turns() - spent;
        let fewest_moves = board.min_turns()?;
        if fewest_moves > turns_left {
            return None;
        }
        let wrong_columns = board.wrong().cols.iter().map(|col| 1 << col).sum();
        Some(Self { board, spent, turns_left, fewest_moves, wrong_columns })
    }

    /// Returns the win with the most points, and of those the one with the fewest moves.
    fn best_win(&self) -> Option<Win> {
        let shortest = self.best_win_within(self.fewest_moves)?;
        let most_moves = self.most_moves_that_could_beat(shortest.points);
        if most_moves > self.fewest_moves {
            self.best_win_within(most_moves)
        } else {
            Some(shortest)
        }
    }

    /// Returns the largest number of moves that would score more than `points` if they could be the
    /// most valuable on the board, whatever the parities. It returns 0 if there is no such number.
    fn most_moves_that_could_beat(&self, points: i64) -> usize {
        let mut gains = Vec::new();
        for (row, col) in self.board.coordinates() {
            let flip_gain = self.board.gain_from(self.board.best_flip(row, col));
            gains.push(flip_gain.max(self.board.gain_from(self.raise(row, col))));
        }
        gains.sort_unstable();

        let mut even_sum = self.board.even_sum();
        let mut most_moves = 0;
        for move_count in 1..=self.turns_left {
            even_sum += gains[gains.len() - move_count];
            if self.points(even_sum, move_count) > points {
                most_moves = move_count;
            }
        }
        most_moves
    }

    /// Works like [`Self::best_win`], but considers no win of more than `most_moves` moves.
    fn best_win_within(&self, most_moves: usize) -> Option<Win> {
        let tables = self.tables(most_moves);
        let even_sum = self.board.even_sum();
        let mut best = None;
        for move_count in 0..=most_moves {
            let gain = tables[self.board.size()].get(self.wrong_columns, move_count);
            if !gain.is_finite() {
                continue;
            }
            let points = self.points(even_sum + gain as i64, move_count);
            if best.is_none_or(|(best_points, _)| points > best_points) {
                best = Some((points, move_count));
            }
        }
        let (points, move_count) = best?;
        Some(Win { points, move_count, tables })
    }

    /// Returns the table before the first row, and then the table after each row.
    fn tables(&self, most_moves: usize) -> Vec<Gains> {
        let size = self.board.size();
        let mut builder = GainsBuilder::new(size, most_moves);
        let mut tables = vec![Gains::empty()];
        for row in 0..size {
            for col in 0..size {
                let flip_gain = self.gain_from(self.board.best_flip(row, col));
                let raise_gain = self.gain_from(self.raise(row, col));
                builder.add_cell(col, flip_gain, raise_gain);
            }
            tables.push(builder.end_row(self.board.is_row_wrong(row)));
        }
        tables
    }

    /// Returns the points of a win that ends with this even sum after `move_count` more moves.
    fn points(&self, even_sum: i64, move_count: usize) -> i64 {
        even_sum.checked_div((self.spent + move_count) as i64).unwrap_or(0)
    }

    /// Finds the moves in `row` that lead to the entry `key` of the table after that row. Returns
    /// the entry of the table before the row from which they start, and the moves.
    ///
    /// It tries each set of flips, first alone and then with more and more of the best raises in
    /// the other cells, until the gains add up to the entry.
    fn recover_row(
        &self,
        row: usize,
        tables: &[Gains],
        key: TableKey,
    ) -> Option<(TableKey, Vec<Move>)> {
        let wanted_gain = tables[row + 1].get(key.columns, key.move_count);
        let all_raises = self.raises_in(row);
        let mut moves = Vec::new();
        for flipped in 0..1 << self.board.size() {
            let is_flipped = |col: usize| flipped >> col & 1 == 1;
            moves.clear();
            for col in (0..self.board.size()).filter(|&col| is_flipped(col)) {
                moves.push(self.board.best_flip(row, col));
            }
            let mut gain: Gain = moves.iter().map(|&mv| self.gain_from(mv)).sum();
            let mut raises = all_raises.iter().filter(|raise| !is_flipped(raise.col));
            while moves.len() <= key.move_count {
                let above = TableKey {
                    columns: key.columns ^ flipped,
                    move_count: key.move_count - moves.len(),
                };
                if tables[row].get(above.columns, above.move_count) + gain == wanted_gain {
                    return Some((above, moves));
                }
                let Some(&raise) = raises.next() else { break };
                gain += self.gain_from(raise);
                moves.push(raise);
            }
        }
        None
    }

    /// Returns the raise of each cell in a row, the most valuable first.
    fn raises_in(&self, row: usize) -> Vec<Move> {
        let mut raises: Vec<Move> =
            (0..self.board.size()).map(|col| self.raise(row, col)).collect();
        raises.sort_by(|&a, &b| self.gain_from(b).total_cmp(&self.gain_from(a)));
        raises
    }

    /// Returns the most valuable move that keeps a cell's parity.
    fn raise(&self, row: usize, col: usize) -> Move {
        Move { row, col, value: Move::MAX_VALUE - self.board.cell(row, col) % 2 }
    }

    fn gain_from(&self, mv: Move) -> Gain {
        self.board.gain_from(mv) as Gain
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::board::samples::boards;
    use super::*;
    use crate::testing::seeded;

    /// Returns the most points of any win, by trying every sequence of moves with the given values.
    fn exhaustive(board: &Board, spent: usize, values: &[u32]) -> Option<i64> {
        let mut best =
            board.is_winning().then(|| board.even_sum().checked_div(spent as i64).unwrap_or(0));
        if spent < board.max_turns() {
            for (row, col) in board.coordinates() {
                for &value in values {
                    let next = board.after(Move { row, col, value });
                    best = best.max(exhaustive(&next, spent + 1, values));
                }
            }
        }
        best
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
        fn no_number_of_moves_that_is_left_out_would_score_more(
            board in boards((1..=4_usize).prop_map(|half| 2 * half)),
        ) {
            for spent in 0..=board.max_turns() - board.size() {
                let search = ParSearch::new(&board, spent).unwrap();
                let best = search.best_win().unwrap();
                let best_of_all = search.best_win_within(search.turns_left).unwrap();
                prop_assert_eq!(best.points, best_of_all.points);
                prop_assert_eq!(best.move_count, best_of_all.move_count);
            }
        }

        #[test]
        fn the_moves_win_with_the_promised_points(
            mut board in boards((1..=5_usize).prop_map(|half| 2 * half)),
            halves_of_spare_turns in 0..3_usize,
        ) {
            let spent = (board.max_turns() - board.size()) * halves_of_spare_turns / 2;
            let solution = solve(&board, spent).unwrap();
            solution.moves.iter().for_each(|&mv| board.write(mv));
            let turns = spent + solution.moves.len();
            prop_assert!(board.is_winning() && turns <= board.max_turns());
            prop_assert_eq!(board.even_sum() / turns as i64, solution.points);
        }
    }
}

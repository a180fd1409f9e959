//! The points to expect from a rough state: the wrong rows and columns, the turn and the even sum.
//!
//! It plays the rest of the game out backwards, on a board whose cells are all typical of the real
//! one. The look-ahead in `advice` uses it where it stops looking at real cells.

use super::counts::{Counts, WRITES_EVEN, WRITES_ODD};
use super::parity_board::ParityBoard;
use crate::even_odd::Move;

/// The even sums that the table holds. Points are nearly linear in the sum, so few are needed.
const SUMS: usize = 20;
const RICHEST: f64 = Move::MAX_VALUE as f64;
/// Of 0, 2 and so on to 50.
pub const MEAN_EVEN_VALUE: f64 = 25.0;
/// The share of odd cells that a long game settles at, and how many cells' worth of pull it has.
const USUAL_ODD_SHARE: (f64, f64) = (0.3, 8.0);

/// A wrong row often crosses a wrong column at a cell that the AI has just made odd.
const ODD_AT_A_CROSSING: f64 = 0.42;

type BySum = [f64; SUMS];

pub struct Forecast {
    side: usize,
    most_turns: usize,
    odd_share: f64,
    /// From one sum of the table to the next.
    step: f64,
    /// By turns left once the player has moved, and then by counts; the AI is still to answer.
    before_the_answer: Vec<Vec<BySum>>,
}

/// The signed points of stopping, less what rounding down takes on average.
pub fn points_of_stopping(counts: Counts, even_sum: f64, turns: usize) -> f64 {
    let points = match turns {
        0 => 0.0,
        _ => (even_sum - (turns - 1) as f64 / 2.0).max(0.0) / turns as f64,
    };
    if counts == Counts::WINNING { points } else { -points }
}

impl Forecast {
    pub fn new(board: &ParityBoard, turns_left: usize) -> Self {
        let (side, (usual, pull)) = (board.side, USUAL_ODD_SHARE);
        let odd = board.cells.iter().filter(|cell| cell.is_odd).count() as f64;
        let mut forecast = Self {
            side,
            most_turns: side * side / 2,
            odd_share: (odd + usual * pull) / (board.cells.len() as f64 + pull),
            step: (board.even_sum + RICHEST * (turns_left + 1) as f64) / (SUMS - 1) as f64,
            before_the_answer: Vec::new(),
        };
        for left in 0..turns_left {
            let to_move = forecast
                .tabulate(|counts, sum| forecast.with_the_player_to_move(counts, sum, left));
            let answered =
                forecast.tabulate(|counts, sum| forecast.answered(&to_move, counts, sum));
            forecast.before_the_answer.push(answered);
        }
        forecast
    }

    pub fn before_the_answer(&self, counts: Counts, even_sum: f64, turns_left: usize) -> f64 {
        self.look_up(&self.before_the_answer[turns_left], counts, even_sum)
    }

    /// Flipping an odd cell gains 50, and flipping an even one loses its value. So the player goes
    /// down the kinds of flip from the best, to the first that happens to have an odd cell.
    fn with_the_player_to_move(&self, counts: Counts, sum: f64, turns_left: usize) -> f64 {
        let stop = points_of_stopping(counts, sum, self.most_turns - turns_left);
        if turns_left == 0 {
            return stop;
        }
        let after = |counts, gain: f64| self.before_the_answer(counts, sum + gain, turns_left - 1);
        // Of so many values spread evenly from 0, the least.
        let least_of = |cells: f64| 2.0 * self.mean_even_value(sum) / (cells + 1.0);
        let raise = after(counts, RICHEST - least_of(self.even_cells()));
        let lower = after(counts, -self.mean_even_value(sum) * 1.5);

        let mut without_an_odd_cell = stop.max(raise).max(lower);
        let mut with_one = [(f64::MIN, 0.0); 4];
        for (slot, (cells, flipped)) in with_one.iter_mut().zip(counts.flips(self.side)) {
            without_an_odd_cell = without_an_odd_cell.max(after(flipped, -least_of(cells as f64)));
            let mends_both = flipped.rows < counts.rows && flipped.cols < counts.cols;
            let odd_share =
                if mends_both { self.odd_share.max(ODD_AT_A_CROSSING) } else { self.odd_share };
            *slot = (after(flipped, RICHEST), 1.0 - (1.0 - odd_share).powi(cells as i32));
        }
        with_one.sort_unstable_by(|one, other| one.0.total_cmp(&other.0));
        with_one.iter().fold(without_an_odd_cell, |otherwise, &(points, chance)| {
            otherwise + chance * (points - otherwise).max(0.0)
        })
    }

    fn answered(&self, to_move: &[BySum], counts: Counts, sum: f64) -> f64 {
        let (odd, even, value) = (self.odd_share, 1.0 - self.odd_share, self.mean_even_value(sum));
        let flips = odd * WRITES_EVEN + even * WRITES_ODD;
        let sum_if_flipped =
            sum + (odd * WRITES_EVEN * MEAN_EVEN_VALUE - even * WRITES_ODD * value) / flips;
        let sum_if_not = sum + even * WRITES_EVEN * (MEAN_EVEN_VALUE - value) / (1.0 - flips);
        let flipped = counts
            .flips(self.side)
            .map(|(cells, flipped)| cells as f64 * self.look_up(to_move, flipped, sum_if_flipped));
        flips * flipped.sum::<f64>() / (self.side * self.side) as f64
            + (1.0 - flips) * self.look_up(to_move, counts, sum_if_not)
    }

    fn even_cells(&self) -> f64 {
        (1.0 - self.odd_share) * (self.side * self.side) as f64
    }

    fn mean_even_value(&self, sum: f64) -> f64 {
        sum / self.even_cells()
    }

    /// The total of the rows is that of the columns, so half of all counts cannot be.
    fn tabulate(&self, points: impl Fn(Counts, f64) -> f64) -> Vec<BySum> {
        let by_sum = |counts: Counts| match (counts.rows + counts.cols + self.side) % 2 {
            0 => std::array::from_fn(|index| points(counts, index as f64 * self.step)),
            _ => [0.0; SUMS],
        };
        Counts::all(self.side).map(by_sum).collect()
    }

    /// On the line through the two nearest sums.
    fn look_up(&self, table: &[BySum], counts: Counts, sum: f64) -> f64 {
        let (by_sum, place) = (&table[counts.index(self.side)], sum.max(0.0) / self.step);
        let below = (place as usize).min(SUMS - 2);
        by_sum[below] + (by_sum[below + 1] - by_sum[below]) * (place - below as f64)
    }
}

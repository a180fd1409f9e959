//! Estimates the points to expect in AI style from a rough state of the game: the numbers of wrong
//! rows and columns, the turns left, and the sum of the even values.
//!
//! This is expectimax by dynamic programming, from the last turn backwards. With the player to
//! move, a state is worth as much as its best choice. With the AI to answer, it is worth the mean
//! over the answers. Real cells would make too many states, so every cell is taken to be a typical
//! one: it is odd with a fixed probability, and otherwise holds the board's mean even value.

use super::counts::{WRITES_EVEN, WRITES_ODD, WrongCounts};
use super::parity_board::ParityBoard;
use crate::even_odd::Move;

/// The number of evenly spaced even sums that a table holds. Points are nearly linear in the sum,
/// so interpolating between a few is enough.
const SAMPLED_SUMS: usize = 20;
const MAX_VALUE: f64 = Move::MAX_VALUE as f64;
/// The mean of the even values that the AI may write: 0, 2 and so on up to 50.
pub const MEAN_EVEN_VALUE: f64 = 25.0;
/// The share of odd cells at which a long game settles.
const USUAL_ODD_SHARE: f64 = 0.3;
/// A board's share of odd cells is smoothed, as if it had this many more cells at the usual share.
const CELLS_OF_PRIOR: f64 = 8.0;
/// A player who is going to lose clears a large value, which is about this many times the mean.
const LARGE_VALUE_RATIO: f64 = 1.5;
/// The least probability that a cell is odd where a wrong row crosses a wrong column. It is above
/// the usual share, because the AI has often just made that very cell odd.
const ODD_SHARE_AT_A_CROSSING: f64 = 0.42;

/// Expected points, indexed by [`WrongCounts::index`] and then by sampled sum.
type PointsTable = Vec<[f64; SAMPLED_SUMS]>;

/// What flipping one kind of cell does. It is the same for every even sum and every turn.
struct Flip {
    /// The number of cells of this kind.
    cell_count: f64,
    counts_after: WrongCounts,
    /// The probability that at least one of these cells is odd.
    odd_probability: f64,
}

/// The move of writing 50 over an odd cell of one kind, which needs the board to have such a cell.
#[derive(Clone, Copy)]
struct LuckyFlip {
    /// The points to expect after the move.
    points: f64,
    /// The probability that the board has such a cell.
    probability: f64,
}

/// The expected points of every rough state that can follow one position.
pub struct Forecast {
    size: usize,
    max_turns: usize,
    /// The probability that a typical cell is odd.
    odd_share: f64,
    /// The distance from one sampled sum to the next.
    sum_spacing: f64,
    /// The kinds of flip that a board has, indexed by [`WrongCounts::index`].
    flips: Vec<Vec<Flip>>,
    /// The tables for when the player has moved and the AI is still to answer, by turns left.
    before_the_answer: Vec<PointsTable>,
}

/// Estimates the points of stopping after `turns` turns, which are negative for a loss.
///
/// The real points are rounded down. Dividing by n turns drops a remainder from 0 to n − 1, so the
/// mean remainder, (n − 1) / 2, is taken off the sum first.
pub fn points_of_stopping(counts: WrongCounts, even_sum: f64, turns: usize) -> f64 {
    let points = match turns {
        0 => 0.0,
        _ => (even_sum - (turns - 1) as f64 / 2.0).max(0.0) / turns as f64,
    };
    if counts == WrongCounts::WINNING { points } else { -points }
}

impl Flip {
    fn all_of(counts: WrongCounts, size: usize, odd_share: f64) -> Vec<Self> {
        let mut flips = Vec::new();
        for (cell_count, counts_after) in counts.flips(size) {
            let is_a_crossing = counts_after.rows < counts.rows && counts_after.cols < counts.cols;
            let odd_share =
                if is_a_crossing { odd_share.max(ODD_SHARE_AT_A_CROSSING) } else { odd_share };
            let odd_probability = 1.0 - (1.0 - odd_share).powi(cell_count as i32);
            flips.push(Self { cell_count: cell_count as f64, counts_after, odd_probability });
        }
        flips
    }
}

impl Forecast {
    pub fn new(board: &ParityBoard, turns_left: usize) -> Self {
        let size = board.size;
        let odd_cells = board.cells.iter().filter(|cell| cell.is_odd).count() as f64;
        let odd_share = (odd_cells + USUAL_ODD_SHARE * CELLS_OF_PRIOR)
            / (board.cells.len() as f64 + CELLS_OF_PRIOR);
        let largest_sampled_sum = board.even_sum + MAX_VALUE * (turns_left + 1) as f64;
        let mut forecast = Self {
            size,
            max_turns: size * size / 2,
            odd_share,
            sum_spacing: largest_sampled_sum / (SAMPLED_SUMS - 1) as f64,
            flips: WrongCounts::all(size)
                .map(|counts| Flip::all_of(counts, size, odd_share))
                .collect(),
            before_the_answer: Vec::new(),
        };
        for left in 0..turns_left {
            let to_move = forecast.tabulate(|counts, sum| forecast.best_choice(counts, sum, left));
            let to_answer =
                forecast.tabulate(|counts, sum| forecast.mean_over_answers(&to_move, counts, sum));
            forecast.before_the_answer.push(to_answer);
        }
        forecast
    }

    /// Returns the points to expect when the player has moved and the AI is still to answer.
    /// `turns_left` does not count the turn that is being played.
    pub fn before_the_answer(&self, counts: WrongCounts, even_sum: f64, turns_left: usize) -> f64 {
        self.interpolate(&self.before_the_answer[turns_left], counts, even_sum)
    }

    /// Returns the points to expect when the player is to move.
    ///
    /// Flipping an odd cell gains 50, while flipping an even one loses its value. So the player
    /// goes through the kinds of flip from the best down, and takes the first for which the board
    /// happens to have an odd cell. Failing that, they take the best choice that needs no luck.
    fn best_choice(&self, counts: WrongCounts, sum: f64, turns_left: usize) -> f64 {
        let stop = points_of_stopping(counts, sum, self.max_turns - turns_left);
        if turns_left == 0 {
            return stop;
        }
        let after = |counts, gain: f64| self.before_the_answer(counts, sum + gain, turns_left - 1);

        // Stopping, a move that keeps the parity, and flipping an even cell all need no luck.
        let raise = after(counts, MAX_VALUE - self.smallest_value(sum, self.even_cell_count()));
        let clear = after(counts, -self.mean_even_value(sum) * LARGE_VALUE_RATIO);
        let mut without_luck = stop.max(raise).max(clear);
        let mut lucky_flips = [LuckyFlip { points: f64::MIN, probability: 0.0 }; 4];
        for (index, flip) in self.flips[counts.index(self.size)].iter().enumerate() {
            let even_flip = after(flip.counts_after, -self.smallest_value(sum, flip.cell_count));
            without_luck = without_luck.max(even_flip);
            let points = after(flip.counts_after, MAX_VALUE);
            lucky_flips[index] = LuckyFlip { points, probability: flip.odd_probability };
        }
        expected_with_luck(without_luck, lucky_flips)
    }

    /// Returns the points to expect when the AI is to answer. `to_move` holds the points after it.
    ///
    /// The answer either flips its cell or does not. Each of the two cases is given the mean even
    /// sum that it leaves.
    fn mean_over_answers(&self, to_move: &PointsTable, counts: WrongCounts, sum: f64) -> f64 {
        let odd_to_even = self.odd_share * WRITES_EVEN;
        let even_to_odd = (1.0 - self.odd_share) * WRITES_ODD;
        let even_to_even = (1.0 - self.odd_share) * WRITES_EVEN;
        let flip_probability = odd_to_even + even_to_odd;

        let old_value = self.mean_even_value(sum);
        let sum_if_flipped =
            sum + (odd_to_even * MEAN_EVEN_VALUE - even_to_odd * old_value) / flip_probability;
        let sum_if_not =
            sum + even_to_even * (MEAN_EVEN_VALUE - old_value) / (1.0 - flip_probability);

        let mut total_if_flipped = 0.0;
        for flip in &self.flips[counts.index(self.size)] {
            total_if_flipped +=
                flip.cell_count * self.interpolate(to_move, flip.counts_after, sum_if_flipped);
        }
        flip_probability * total_if_flipped / (self.size * self.size) as f64
            + (1.0 - flip_probability) * self.interpolate(to_move, counts, sum_if_not)
    }

    /// Estimates the smallest value in `cell_count` even cells. If n values are spread uniformly
    /// from 0 to twice their mean, the smallest is expected 1 / (n + 1) of the way along.
    fn smallest_value(&self, sum: f64, cell_count: f64) -> f64 {
        2.0 * self.mean_even_value(sum) / (cell_count + 1.0)
    }

    fn even_cell_count(&self) -> f64 {
        (1.0 - self.odd_share) * (self.size * self.size) as f64
    }

    fn mean_even_value(&self, sum: f64) -> f64 {
        sum / self.even_cell_count()
    }

    /// Makes a table of `points` for every pair of counts and every sampled sum.
    fn tabulate(&self, points: impl Fn(WrongCounts, f64) -> f64) -> PointsTable {
        let mut table = Vec::new();
        for counts in WrongCounts::all(self.size) {
            // The rows and the columns have the same total, so the number of odd rows and the
            // number of odd columns have the same parity. That rules out half of all counts.
            let is_possible = (counts.rows + counts.cols + self.size).is_multiple_of(2);
            table.push(if is_possible {
                std::array::from_fn(|index| points(counts, index as f64 * self.sum_spacing))
            } else {
                [0.0; SAMPLED_SUMS]
            });
        }
        table
    }

    /// Reads a table at any sum, along the straight line through the two nearest sampled sums.
    fn interpolate(&self, table: &PointsTable, counts: WrongCounts, sum: f64) -> f64 {
        let by_sum = &table[counts.index(self.size)];
        let position = sum.max(0.0) / self.sum_spacing;
        let below = (position as usize).min(SAMPLED_SUMS - 2);
        by_sum[below] + (by_sum[below + 1] - by_sum[below]) * (position - below as f64)
    }
}

/// Returns the points to expect for a player who takes the best lucky flip that the board has, or
/// `without_luck` if that is better.
///
/// It works from the worst flip up. Each flip is played with its probability, and otherwise the
/// player gets what was expected without it.
fn expected_with_luck(without_luck: f64, mut lucky_flips: [LuckyFlip; 4]) -> f64 {
    lucky_flips.sort_unstable_by(|one, other| one.points.total_cmp(&other.points));
    let mut expected = without_luck;
    for LuckyFlip { points, probability } in lucky_flips {
        expected += probability * (points - expected).max(0.0);
    }
    expected
}

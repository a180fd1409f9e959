//! Scores rounds on small grids 32 at a time, with one round in each *lane*, or byte, of a vector.
//!
//! The lanes of a vector cannot each look up a different address, so a game cannot be played line
//! by line. Its score is worked out from comparisons alone:
//!
//! 1. Find each line's *time*, which is its index in the shuffled order.
//! 2. A box closes at the latest time of its four sides.
//! 3. The turn passes on every move that closes nothing. So a box goes to the first mover if its
//!    time, minus the number of earlier moves that closed a box, is even.
//!
//! For example, suppose that two boxes close at times 4 and 6. The turn has passed 4 times before
//! the first, so the first mover gets it. It has passed 6 − 1 = 5 times before the second, so the
//! other player gets that.
//!
//! The instruction set is chosen at run time, which works only if every function in the loop is
//! inlined. That is why the loops use indices: `zip` is not inlined without link-time optimisation.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32};

use super::ScoreCounts;
use super::deal::{BATCH, LANES};
use super::streams::{Bound, Streams};
use crate::dots::{Grid, Line, Player};
use crate::random::Seed;

type Lanes<S> = u8x32<S>;

/// A time that is later than any move.
const NEVER: u8 = u8::MAX;
/// The number of vectors that are worked on together, so that no instruction has to wait for the
/// one before it.
const TILE: usize = 8;

/// Plays the rounds with these indices, and counts their scores. `rounds` has to start at a
/// multiple of [`BATCH`].
pub fn play(grid: Grid, seed: Seed, rounds: Range<u64>) -> ScoreCounts {
    dispatch!(Level::new(), simd => play_with(simd, grid, seed, rounds))
}

#[inline(always)]
fn play_with<S: Simd>(simd: S, grid: Grid, seed: Seed, rounds: Range<u64>) -> ScoreCounts {
    let mut block = Block::new(simd, grid);
    let mut score_counts = ScoreCounts::new(grid);
    for batch_start in rounds.clone().step_by(BATCH as usize) {
        let mut streams = Streams::new(simd, seed, batch_start / BATCH);
        let batch_end = rounds.end.min(batch_start + BATCH);
        for block_start in (batch_start..batch_end).step_by(LANES) {
            let (coins, boxes) = block.play(&mut streams);
            let lanes_in_use = (rounds.end - block_start).min(LANES as u64) as usize;
            for lane in 0..lanes_in_use {
                let first = Player::BOTH[usize::from(coins[lane] & 1)];
                score_counts.add(first, boxes[lane].into(), 1);
            }
        }
    }
    score_counts
}

/// The working memory for a block of 32 rounds.
struct Block<S: Simd> {
    simd: S,
    /// The bound on each line's swap index, starting with line 1. Line 0 draws none.
    bounds: Vec<Bound>,
    /// The four lines around each box.
    sides: Vec<[usize; 4]>,
    /// The boxes above each box and to its left. At the edge of the grid, this is a spare box that
    /// never closes.
    neighbours: Vec<[usize; 2]>,
    /// Each line's number, repeated in every lane.
    line_numbers: Vec<Lanes<S>>,
    /// The index that each line drew in the shuffle.
    swap_indices: Vec<Lanes<S>>,
    /// The time at which each line is drawn, padded to whole tiles.
    times: Vec<Lanes<S>>,
    /// The time at which each box closes, followed by [`NEVER`] for the spare box and the padding.
    closes_at: Vec<Lanes<S>>,
    /// Like `closes_at`, except that if one move closes two boxes, the second has [`NEVER`]. So
    /// each closing move appears once.
    closing_moves: Vec<Lanes<S>>,
}

impl<S: Simd> Block<S> {
    fn new(simd: S, grid: Grid) -> Self {
        let lines = grid.line_count();
        let boxes = grid.box_count();
        let splat = |byte| Lanes::splat(simd, byte);
        Self {
            simd,
            bounds: (2..=lines as u8).map(Bound::new).collect(),
            sides: (0..boxes).map(|box_index| grid.sides(box_index).map(Line::index)).collect(),
            neighbours: (0..boxes).map(|box_index| above_and_left(grid, box_index)).collect(),
            line_numbers: (0..lines as u8).map(splat).collect(),
            swap_indices: vec![splat(0); lines],
            times: vec![splat(0); lines.next_multiple_of(TILE)],
            closes_at: vec![splat(NEVER); (boxes + 1).next_multiple_of(TILE)],
            closing_moves: vec![splat(NEVER); boxes],
        }
    }

    /// Plays 32 rounds. Returns each round's coin flip, and the number of boxes that its first
    /// mover won.
    #[inline(always)]
    fn play(&mut self, streams: &mut Streams<S>) -> (Lanes<S>, Lanes<S>) {
        let coins = streams.below(const { Bound::new(2) });
        for (index, &bound) in self.bounds.iter().enumerate() {
            self.swap_indices[index + 1] = streams.below(bound);
        }
        self.find_line_times();
        self.find_closing_times();
        (coins, self.count_first_movers_boxes())
    }

    /// Follows each line through the shuffle. A line starts at the index that it drew. Whenever a
    /// later line `i` draws the index where it stands, it is swapped to index `i`.
    #[inline(always)]
    fn find_line_times(&mut self) {
        let lines = self.swap_indices.len();
        for (tile, stored) in self.times.as_chunks_mut::<TILE>().0.iter_mut().enumerate() {
            let start = tile * TILE;
            let end = lines.min((tile + 1) * TILE);
            let mut times = *stored;
            // Each line of the tile can displace those before it in the tile.
            for line in start..end {
                let swap_index = self.swap_indices[line];
                let line_number = self.line_numbers[line];
                for time in &mut times[..line - start] {
                    *time = time.simd_eq(swap_index).select(line_number, *time);
                }
                times[line - start] = swap_index;
            }
            // Each line after the tile can displace any line in it.
            for line in end..lines {
                let swap_index = self.swap_indices[line];
                let line_number = self.line_numbers[line];
                for time in &mut times {
                    *time = time.simd_eq(swap_index).select(line_number, *time);
                }
            }
            *stored = times;
        }
    }

    /// Fills in `closes_at` and `closing_moves` from the times of the lines.
    #[inline(always)]
    fn find_closing_times(&mut self) {
        let never = Lanes::splat(self.simd, NEVER);
        for (index, &[a, b, c, d]) in self.sides.iter().enumerate() {
            let [above, left] = self.neighbours[index];
            let time = self.times[a].max(self.times[b]).max(self.times[c].max(self.times[d]));
            // Neighbours that close at the same time were closed by the line between them.
            let is_counted =
                time.simd_eq(self.closes_at[above]) | time.simd_eq(self.closes_at[left]);
            self.closes_at[index] = time;
            self.closing_moves[index] = is_counted.select(never, time);
        }
    }

    #[inline(always)]
    fn count_first_movers_boxes(&self) -> Lanes<S> {
        let mut boxes = Lanes::splat(self.simd, 0);
        for tile in self.closes_at.as_chunks::<TILE>().0 {
            // Count how often the turn has passed before each box closes.
            let mut passes = *tile;
            for closing in &self.closing_moves {
                for (index, passes) in passes.iter_mut().enumerate() {
                    *passes = closing.simd_lt(tile[index]).select(*passes - 1, *passes);
                }
            }
            for (index, time) in tile.iter().enumerate() {
                let one_if_even = !passes[index] & 1;
                boxes = time.simd_eq(NEVER).select(boxes, boxes + one_if_even);
            }
        }
        boxes
    }
}

/// Returns the boxes above a box and to its left. Where there is none, it gives the spare box,
/// whose index follows those of the real ones.
fn above_and_left(grid: Grid, box_index: usize) -> [usize; 2] {
    let [top, _, left, _] = grid.sides(box_index);
    [top, left].map(|side| grid.beside(side)[0].unwrap_or(grid.box_count()))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::round;
    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(20))]

        #[test]
        fn every_lane_plays_the_same_game_as_the_rules_move_for_move(
            (rows, cols) in prop_oneof![(2..=11_usize, 2..=12_usize), Just((2, 85))],
            bits: u64,
            batch in 0..900_000_u64,
        ) {
            let grid = Grid::new(rows, cols).unwrap();
            let seed = Seed::from_bits(bits);
            for level in [Level::new(), Level::baseline()] {
                dispatch!(level, simd => assert_lanes_follow_the_rules(simd, grid, seed, batch));
            }
        }
    }

    fn assert_lanes_follow_the_rules<S: Simd>(simd: S, grid: Grid, seed: Seed, batch: u64) {
        let mut block = Block::new(simd, grid);
        let mut streams = Streams::new(simd, seed, batch);
        for start in [0, LANES, 2 * LANES] {
            let (coins, boxes) = block.play(&mut streams);
            for lane in 0..LANES {
                let game = round(grid, seed, batch * BATCH + (start + lane) as u64);
                assert_eq!(coins[lane], game.first() as u8);
                assert_eq!(u32::from(boxes[lane]), game.score()[game.first()]);
                for (time, played) in game.moves().iter().enumerate() {
                    assert_eq!(usize::from(block.times[played.line.index()][lane]), time);
                }
            }
        }
    }
}

//! Rounds on small grids, 32 at a time, one in each byte of a vector.
//!
//! Lanes cannot index memory each by its own number, so no game is played line by line. Instead:
//!
//! 1. Each line's *time*, its place in the shuffle, follows from comparisons alone.
//! 2. A box closes at the latest time of its four sides.
//! 3. The turn passes on every move that closes nothing. So a box is the first mover's if its
//!    time, less the number of earlier closing moves, is even.
//!
//! The loops over lanes are plain Rust, shaped for the compiler to vectorise.

use std::array;
use std::ops::Range;

use multiversion::multiversion;

use super::Tally;
use super::deal::{BATCH, LANES, STREAMS};
use crate::dots::{Grid, Line, Player};
use crate::random::{Purpose, Seed};

type Lanes = [u8; LANES];

/// Later than any move.
const NEVER: u8 = u8::MAX;
/// Vectors that are worked on together, so that no instruction waits for the one before.
const TILE: usize = 4;

/// `rounds` starts at a multiple of [`BATCH`].
#[multiversion(targets("x86_64+avx2", "x86_64+sse4.1"))]
pub fn play(grid: Grid, seed: Seed, rounds: Range<u64>) -> Tally {
    let mut block = Block::new(grid);
    let mut tally = Tally::new(grid);
    for start in rounds.clone().step_by(BATCH as usize) {
        let mut streams = Streams::new(seed, start / BATCH);
        for start in (start..rounds.end.min(start + BATCH)).step_by(LANES) {
            let (coins, boxes) = block.play(&mut streams);
            for lane in 0..(rounds.end - start).min(LANES as u64) as usize {
                tally.add(Player::BOTH[usize::from(coins[lane] & 1)], boxes[lane].into(), 1);
            }
        }
    }
    tally
}

/// The xoshiro256++ streams of a batch, side by side.
struct Streams([[u64; STREAMS]; 4]);

impl Streams {
    #[inline(always)]
    fn new(seed: Seed, batch: u64) -> Self {
        let states: [_; STREAMS] =
            array::from_fn(|i| seed.state(Purpose::Rounds, batch * STREAMS as u64 + i as u64));
        Self(array::from_fn(|word| states.map(|state| state[word])))
    }

    #[inline(always)]
    fn numbers(&mut self) -> [u16; LANES] {
        let [a, b, c, d] = &mut self.0;
        let mut words = [0; STREAMS];
        for i in 0..STREAMS {
            words[i] = a[i].wrapping_add(d[i]).rotate_left(23).wrapping_add(a[i]).to_le();
            let shifted = b[i] << 17;
            c[i] ^= a[i];
            d[i] ^= b[i];
            b[i] ^= c[i];
            a[i] ^= d[i];
            c[i] ^= shifted;
            d[i] = d[i].rotate_left(45);
        }
        zerocopy::transmute!(words)
    }

    #[inline(always)]
    fn below(&mut self, Bound { bound, biased }: Bound) -> Lanes {
        loop {
            let numbers = self.numbers();
            let mut drawn = [0; LANES];
            let mut bias = 0;
            for lane in 0..LANES {
                let number = u16::from_le(numbers[lane]);
                drawn[lane] = ((u32::from(number) * u32::from(bound)) >> 16) as u8;
                bias |= biased.saturating_sub(number.wrapping_mul(bound));
            }
            if bias == 0 {
                return drawn;
            }
        }
    }
}

/// A bound, with the number of 16-bit values that have to be rejected to draw evenly below it.
#[derive(Clone, Copy)]
struct Bound {
    bound: u16,
    biased: u16,
}

impl Bound {
    const fn new(bound: usize) -> Self {
        Self { bound: bound as u16, biased: (65_536 % bound) as u16 }
    }
}

/// The working memory for 32 rounds.
struct Block {
    /// For each line after the first.
    bounds: Vec<Bound>,
    sides: Vec<[usize; 4]>,
    /// For each box, the boxes above it and to its left, or a spare one that never closes.
    neighbours: Vec<[usize; 2]>,
    places: Vec<Lanes>,
    times: Vec<Lanes>,
    closes_at: Vec<Lanes>,
    /// The time of each closing move, once even if it closes two boxes.
    closing_moves: Vec<Lanes>,
}

impl Block {
    fn new(grid: Grid) -> Self {
        let (lines, boxes) = (grid.line_count(), grid.box_count());
        let neighbours = |box_index| {
            let [top, _, left, _] = grid.sides(box_index);
            [top, left].map(|side| grid.beside(side)[0].unwrap_or(boxes))
        };
        Self {
            bounds: (2..=lines).map(Bound::new).collect(),
            sides: (0..boxes).map(|box_index| grid.sides(box_index).map(Line::index)).collect(),
            neighbours: (0..boxes).map(neighbours).collect(),
            places: vec![[0; LANES]; lines],
            times: vec![[0; LANES]; lines.next_multiple_of(TILE)],
            closes_at: vec![[NEVER; LANES]; (boxes + 1).next_multiple_of(TILE)],
            closing_moves: vec![[NEVER; LANES]; boxes],
        }
    }

    /// Each round's coin, and the boxes of its first mover.
    #[inline(always)]
    fn play(&mut self, streams: &mut Streams) -> (Lanes, Lanes) {
        let coins = streams.below(const { Bound::new(2) });
        for (place, &bound) in self.places[1..].iter_mut().zip(&self.bounds) {
            *place = streams.below(bound);
        }
        self.time_lines();
        self.time_boxes();
        (coins, self.count_first_movers_boxes())
    }

    /// A line starts at the place it drew. If a later line `i` draws the place where it stands,
    /// it moves to place `i`.
    #[inline(always)]
    fn time_lines(&mut self) {
        let lines = self.places.len();
        self.times[..lines].copy_from_slice(&self.places);
        for (tile, stored) in self.times.as_chunks_mut::<TILE>().0.iter_mut().enumerate() {
            let (start, end) = (tile * TILE, lines.min((tile + 1) * TILE));
            for line in start + 1..end {
                for time in &mut stored[..line - start] {
                    displace(time, &self.places[line], line as u8);
                }
            }
            let mut times = *stored;
            for (place, line) in self.places[end..].iter().zip(end..) {
                for time in &mut times {
                    displace(time, place, line as u8);
                }
            }
            *stored = times;
        }
    }

    #[inline(always)]
    fn time_boxes(&mut self) {
        for (box_index, (sides, neighbours)) in self.sides.iter().zip(&self.neighbours).enumerate()
        {
            let (a, b) = (self.times[sides[0]], self.times[sides[1]]);
            let (c, d) = (self.times[sides[2]], self.times[sides[3]]);
            let (above, left) = (self.closes_at[neighbours[0]], self.closes_at[neighbours[1]]);
            let (mut closes_at, mut closing_move) = ([0; LANES], [0; LANES]);
            for lane in 0..LANES {
                let time = a[lane].max(b[lane]).max(c[lane].max(d[lane]));
                let is_counted = (time == above[lane]) | (time == left[lane]);
                closes_at[lane] = time;
                closing_move[lane] = if is_counted { NEVER } else { time };
            }
            self.closes_at[box_index] = closes_at;
            self.closing_moves[box_index] = closing_move;
        }
    }

    #[inline(always)]
    fn count_first_movers_boxes(&self) -> Lanes {
        let mut boxes = [0_u8; LANES];
        for tile in self.closes_at.as_chunks::<TILE>().0 {
            let mut passes = *tile;
            for closing in &self.closing_moves {
                for i in 0..TILE {
                    for lane in 0..LANES {
                        let is_earlier = closing[lane] < tile[i][lane];
                        passes[i][lane] = passes[i][lane].wrapping_sub(is_earlier.into());
                    }
                }
            }
            for i in 0..TILE {
                for lane in 0..LANES {
                    let is_won = (passes[i][lane] & 1 == 0) & (tile[i][lane] != NEVER);
                    boxes[lane] = boxes[lane].wrapping_add(is_won.into());
                }
            }
        }
        boxes
    }
}

#[inline(always)]
fn displace(time: &mut Lanes, place: &Lanes, line: u8) {
    let (old, place) = (*time, *place);
    let mut new = [0; LANES];
    for lane in 0..LANES {
        new[lane] = if old[lane] == place[lane] { line } else { old[lane] };
    }
    *time = new;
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
            let (grid, seed) = (Grid::new(rows, cols).unwrap(), Seed::from_bits(bits));
            let (mut block, mut streams) = (Block::new(grid), Streams::new(seed, batch));
            for start in [0, LANES, 2 * LANES] {
                let (coins, boxes) = block.play(&mut streams);
                for lane in 0..LANES {
                    let game = round(grid, seed, batch * BATCH + (start + lane) as u64);
                    prop_assert_eq!(coins[lane], game.first() as u8);
                    prop_assert_eq!(u32::from(boxes[lane]), game.score()[game.first() as usize]);
                    for (time, played) in game.moves().iter().enumerate() {
                        prop_assert_eq!(usize::from(block.times[played.line.index()][lane]), time);
                    }
                }
            }
        }
    }
}

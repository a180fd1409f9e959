//! Which game each round of a seed is, written plainly. This is part of the seed scheme.
//!
//! A shuffle takes the lines in order and swaps line `i` into a place drawn from `0..=i`. On
//! small grids 32 rounds draw their places together, so that they can be played in vector lanes.

use std::array;

use crate::dots::{Game, Grid, Line, Player};
use crate::random::{Purpose, Seed, SeededRng};

/// Rounds that draw together.
pub const LANES: usize = 32;
/// Each of a batch's streams serves four lanes, with 16 bits of every word.
pub const STREAMS: usize = LANES / 4;
/// Rounds that share their streams.
pub const BATCH: u64 = 1024;

/// Whether every place in the shuffle fits a byte.
pub fn is_batched(grid: Grid) -> bool {
    grid.line_count() <= 255
}

/// The game that `single_play.txt` tells, apart from the rounds.
pub fn detailed_game(grid: Grid, seed: Seed) -> Game {
    let mut rng = seed.rng(Purpose::DotsMove, 0);
    play(grid, Player::by_coin_flip(seed), |bound| rng.below(bound))
}

/// The round with this index, counted from 0.
pub fn round(grid: Grid, seed: Seed, index: u64) -> Game {
    if !is_batched(grid) {
        let mut rng = seed.rng(Purpose::Rounds, index);
        return play(grid, Player::BOTH[rng.below(2)], |bound| rng.below(bound));
    }
    let first_stream = index / BATCH * STREAMS as u64;
    let mut streams = array::from_fn(|i| seed.rng(Purpose::Rounds, first_stream + i as u64));
    let (earlier, lane) = ((index % BATCH) as usize / LANES, index as usize % LANES);
    for _ in 0..earlier {
        for bound in std::iter::once(2).chain(2..=grid.line_count()) {
            draw_together(&mut streams, bound);
        }
    }
    let first = Player::BOTH[draw_together(&mut streams, 2)[lane]];
    play(grid, first, |bound| draw_together(&mut streams, bound)[lane])
}

/// Fills `order` with every line, shuffled.
pub fn shuffle(grid: Grid, order: &mut Vec<Line>, mut below: impl FnMut(usize) -> usize) {
    order.clear();
    order.extend(grid.lines());
    for index in 1..order.len() {
        order.swap(index, below(index + 1));
    }
}

fn play(grid: Grid, first: Player, below: impl FnMut(usize) -> usize) -> Game {
    let mut order = Vec::new();
    shuffle(grid, &mut order, below);
    let mut game = Game::new(grid, first);
    for line in order {
        game.play(line);
    }
    game
}

/// A number below `bound` for each lane. If any lane's would be biased, all are drawn again.
fn draw_together(streams: &mut [SeededRng; STREAMS], bound: usize) -> [usize; LANES] {
    loop {
        let words = streams.each_mut().map(SeededRng::word);
        let products: [usize; LANES] =
            array::from_fn(|lane| usize::from((words[lane / 4] >> (lane % 4 * 16)) as u16) * bound);
        if products.iter().all(|product| product % 65_536 >= 65_536 % bound) {
            return products.map(|product| product / 65_536);
        }
    }
}

//! Makes the network's weights from nothing but a seed and the rules.
//!
//! One thread plays games while another learns from those played before. They meet after each
//! *period*, so the result does not depend on which is faster.

mod backpropagation;
mod example;
mod optimizer;
mod self_play;

use std::collections::VecDeque;
use std::thread;

use backpropagation::Gradient;
use example::Example;
use optimizer::Optimizer;
use self_play::SelfPlay;

use super::Network;
use super::weights::Weights;
use crate::dots::engine::{OutOfMemory, Solver};
use crate::dots::{Grid, Position};
use crate::random::{Purpose, Seed, SeededRng};

const NEW_EXAMPLES: usize = 1000;
const STEPS: usize = 32;
const BATCH: usize = 256;
const KEPT_EXAMPLES: usize = 400_000;
const RATE: f32 = 0.008;
/// Games start from small graphs at first, and from the largest after half of the periods.
const LINKS: std::ops::Range<usize> = 20..46;

/// Returns the bytes of `weights.bin`. Tells `progress` each period's number and mean error.
pub fn fit(
    seed: Seed,
    periods: u32,
    mut progress: impl FnMut(u32, f32),
) -> Result<Vec<u8>, OutOfMemory> {
    let rng = &mut seed.rng(Purpose::Rounds, 0);
    let (mut weights, mut optimizer) = (at_random(rng), Optimizer::new());
    let position = Position::empty(Grid::new(10, 10).expect("a playable size"));
    let mut solver = Solver::new(&position, 256 << 20, 1)?;
    let mut examples = VecDeque::new();
    for period in 0..periods {
        let done = period as f32 / periods as f32;
        let most_links = LINKS.start + (LINKS.len() as f32 * (2.0 * done).min(1.0)) as usize;
        let rate = RATE * (1.0 - done).min(0.7) * (period as f32 / 4.0).min(1.0);
        let player = weights.clone();
        let mut games = SelfPlay {
            network: Network::new(&player),
            prover: solver.prover(),
            rng: seed.rng(Purpose::DotsMove, period.into()),
        };
        let mut new = Vec::new();
        thread::scope(|scope| {
            scope.spawn(|| {
                while new.len() < NEW_EXAMPLES {
                    let links = most_links - games.rng.below(most_links / 2);
                    new.extend(games.game(links));
                }
            });
            let error = learn(&mut weights, &mut optimizer, &examples, rng, rate);
            progress(period, error);
        });
        examples.extend(new);
        // Early answers are poor ones, and are let go sooner.
        let kept = KEPT_EXAMPLES.min(NEW_EXAMPLES * (100 + period as usize / 2));
        examples.drain(..examples.len().saturating_sub(kept));
    }
    Ok(weights.into_bytes())
}

/// Returns the mean error.
fn learn(
    weights: &mut Weights,
    optimizer: &mut Optimizer,
    examples: &VecDeque<Example>,
    rng: &mut SeededRng,
    rate: f32,
) -> f32 {
    if examples.is_empty() {
        return f32::NAN;
    }
    let mut errors = 0.0;
    for _ in 0..STEPS {
        let batch: Vec<_> = (0..BATCH).map(|_| &examples[rng.below(examples.len())]).collect();
        let Gradient { slopes, error } = Gradient::of(weights, &batch);
        optimizer.step(weights, slopes, rate);
        errors += error;
    }
    errors / (STEPS * BATCH) as f32
}

fn at_random(rng: &mut SeededRng) -> Weights {
    let mut weights = Weights::zero();
    for weight in weights.each() {
        *weight = (rng.below(2001) as f32 - 1000.0) / 5000.0;
    }
    weights
}

//! The network itself.
//!
//! Each link has a row of numbers. In each round the links at a joint, those of a region and
//! those of the whole graph are summed up, and every link is told what its groups made of that.

use fearless_simd::{Level, Simd, dispatch};

use super::features::{Features, Grouping, SHARES};
use super::vector::{Row, ZERO, add, fill, gate, multiply};
use super::weights::{MARGIN, MOVES, PER_ROUND, PERCEPTRONS, Perceptron, ROUNDS, Weights};

/// The numbers on their way through the network.
#[derive(Default)]
pub struct Pass {
    /// What went into each perceptron's matrices, if it is kept for fitting.
    pub steps: Option<[Step; PERCEPTRONS]>,
    links: Vec<Row>,
    link_hidden: Vec<Row>,
    sums: Vec<Row>,
    hidden: Vec<Row>,
    /// Those of the latest grouping, and so in the end the margin's.
    answers: Vec<Row>,
    moves: Vec<Row>,
}

#[derive(Default)]
pub struct Step {
    pub inputs: Vec<Row>,
    pub before_gate: Vec<Row>,
}

impl Pass {
    pub fn run(&mut self, weights: &Weights, features: &Features) {
        dispatch!(Level::new(), simd => self.run_with(simd, weights, features));
    }

    pub fn margin(&self) -> &Row {
        &self.answers[0]
    }

    pub fn moves(&self) -> &[Row] {
        &self.moves
    }

    #[inline(always)]
    fn run_with<S: Simd>(&mut self, simd: S, weights: &Weights, features: &Features) {
        let count = features.links.len();
        fill(&mut self.links, count, &ZERO);
        for (row, facts) in self.links.iter_mut().zip(&features.links) {
            add(simd, row, &weights.per_length, facts.length);
            for word in facts.words {
                add(simd, row, &weights.words[usize::from(word)], 1.0);
            }
        }
        for round in 0..ROUNDS {
            let own = (round + 1) * PER_ROUND - 1;
            fill(&mut self.link_hidden, count, &weights.perceptrons[own].bias);
            for (index, grouping) in features.groupings.iter().enumerate() {
                self.ask_groups(simd, weights, round * PER_ROUND + index, grouping, SHARES[index]);
                for &(link, group) in &grouping.members {
                    let answer = &self.answers[usize::from(group)];
                    add(simd, &mut self.link_hidden[usize::from(link)], answer, 1.0);
                }
            }
            let (perceptron, step) = (&weights.perceptrons[own], step(&mut self.steps, own));
            first_half(simd, perceptron, &self.links, &mut self.link_hidden, step);
            multiply(simd, &self.link_hidden, &perceptron.second, &mut self.links);
        }
        let (perceptron, step) = (&weights.perceptrons[MOVES], step(&mut self.steps, MOVES));
        fill(&mut self.link_hidden, count, &perceptron.bias);
        first_half(simd, perceptron, &self.links, &mut self.link_hidden, step);
        fill(&mut self.moves, count, &ZERO);
        multiply(simd, &self.link_hidden, &perceptron.second, &mut self.moves);
        self.ask_groups(simd, weights, MARGIN, &features.groupings[2], SHARES[2]);
    }

    /// Puts the sum of each group's links through the perceptron at `place`.
    #[inline(always)]
    fn ask_groups<S: Simd>(
        &mut self,
        simd: S,
        weights: &Weights,
        place: usize,
        grouping: &Grouping,
        share: f32,
    ) {
        let perceptron = &weights.perceptrons[place];
        fill(&mut self.sums, grouping.groups, &ZERO);
        for &(link, group) in &grouping.members {
            add(simd, &mut self.sums[usize::from(group)], &self.links[usize::from(link)], share);
        }
        fill(&mut self.hidden, grouping.groups, &perceptron.bias);
        first_half(simd, perceptron, &self.sums, &mut self.hidden, step(&mut self.steps, place));
        fill(&mut self.answers, grouping.groups, &ZERO);
        multiply(simd, &self.hidden, &perceptron.second, &mut self.answers);
    }
}

fn step(steps: &mut Option<[Step; PERCEPTRONS]>, place: usize) -> Option<&mut Step> {
    steps.as_mut().map(|steps| &mut steps[place])
}

/// A perceptron up to its gate. `hidden` starts out with the bias.
#[inline(always)]
fn first_half<S: Simd>(
    simd: S,
    perceptron: &Perceptron,
    inputs: &[Row],
    hidden: &mut [Row],
    step: Option<&mut Step>,
) {
    multiply(simd, inputs, &perceptron.first, hidden);
    if let Some(step) = step {
        inputs.clone_into(&mut step.inputs);
        hidden.clone_into(&mut step.before_gate);
    }
    for row in hidden {
        gate(simd, row);
    }
}

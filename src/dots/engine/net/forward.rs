//! The forward pass of a message-passing network.
//!
//! Each link has a row of numbers. In each round the links at a joint, those of a region and
//! those of the whole graph are summed up, and every link is told what its groups made of that.

use fearless_simd::{Level, Simd, dispatch};

use super::features::{Features, Grouping, SHARES};
use super::vector::{Vector, ZERO, add, fill, gate, multiply};
use super::weights::{PER_ROUND, PERCEPTRONS, POLICY, Perceptron, ROUNDS, VALUE, Weights};

/// The numbers on their way through the network.
#[derive(Default)]
pub struct ForwardPass {
    /// What went into each perceptron's matrices, if it is kept for training.
    pub activations: Option<[Activations; PERCEPTRONS]>,
    links: Vec<Vector>,
    link_hidden: Vec<Vector>,
    sums: Vec<Vector>,
    hidden: Vec<Vector>,
    /// Those of the latest grouping, and so in the end the margin's.
    answers: Vec<Vector>,
    policy: Vec<Vector>,
}

#[derive(Default)]
pub struct Activations {
    pub inputs: Vec<Vector>,
    pub before_gate: Vec<Vector>,
}

impl ForwardPass {
    pub fn run(&mut self, weights: &Weights, features: &Features) {
        dispatch!(Level::new(), simd => self.run_with(simd, weights, features));
    }

    pub fn value(&self) -> &Vector {
        &self.answers[0]
    }

    pub fn policy(&self) -> &[Vector] {
        &self.policy
    }

    #[inline(always)]
    fn run_with<S: Simd>(&mut self, simd: S, weights: &Weights, features: &Features) {
        let count = features.links.len();
        fill(&mut self.links, count, &ZERO);
        for (row, facts) in self.links.iter_mut().zip(&features.links) {
            add(simd, row, &weights.per_length, facts.length);
            for embedding in facts.embeddings {
                add(simd, row, &weights.embeddings[usize::from(embedding)], 1.0);
            }
        }
        for round in 0..ROUNDS {
            let own = (round + 1) * PER_ROUND - 1;
            fill(&mut self.link_hidden, count, &weights.perceptrons[own].bias);
            for (index, grouping) in features.groupings.iter().enumerate() {
                self.pool(simd, weights, round * PER_ROUND + index, grouping, SHARES[index]);
                for &(link, group) in &grouping.members {
                    let answer = &self.answers[usize::from(group)];
                    add(simd, &mut self.link_hidden[usize::from(link)], answer, 1.0);
                }
            }
            let (perceptron, kept) = (&weights.perceptrons[own], kept(&mut self.activations, own));
            first_half(simd, perceptron, &self.links, &mut self.link_hidden, kept);
            multiply(simd, &self.link_hidden, &perceptron.second, &mut self.links);
        }
        let (perceptron, kept) =
            (&weights.perceptrons[POLICY], kept(&mut self.activations, POLICY));
        fill(&mut self.link_hidden, count, &perceptron.bias);
        first_half(simd, perceptron, &self.links, &mut self.link_hidden, kept);
        fill(&mut self.policy, count, &ZERO);
        multiply(simd, &self.link_hidden, &perceptron.second, &mut self.policy);
        self.pool(simd, weights, VALUE, &features.groupings[2], SHARES[2]);
    }

    /// Puts the sum of each group's links through the perceptron at `place`.
    #[inline(always)]
    fn pool<S: Simd>(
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
        first_half(
            simd,
            perceptron,
            &self.sums,
            &mut self.hidden,
            kept(&mut self.activations, place),
        );
        fill(&mut self.answers, grouping.groups, &ZERO);
        multiply(simd, &self.hidden, &perceptron.second, &mut self.answers);
    }
}

fn kept(
    activations: &mut Option<[Activations; PERCEPTRONS]>,
    place: usize,
) -> Option<&mut Activations> {
    activations.as_mut().map(|activations| &mut activations[place])
}

/// A perceptron up to its gate. `hidden` starts out with the bias.
#[inline(always)]
fn first_half<S: Simd>(
    simd: S,
    perceptron: &Perceptron,
    inputs: &[Vector],
    hidden: &mut [Vector],
    kept: Option<&mut Activations>,
) {
    multiply(simd, inputs, &perceptron.first, hidden);
    if let Some(kept) = kept {
        inputs.clone_into(&mut kept.inputs);
        hidden.clone_into(&mut kept.before_gate);
    }
    for row in hidden {
        gate(simd, row);
    }
}

//! Backpropagation: how the network's error on some examples changes with each weight.

use std::array;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};

use super::example::{Example, Loss};
use crate::dots::engine::net::features::{Features, Grouping, SHARES};
use crate::dots::engine::net::forward::{Activations, ForwardPass};
use crate::dots::engine::net::vector::{
    Matrix, Vector, ZERO, add, fill, gate, load, multiply, store,
};
use crate::dots::engine::net::weights::{PER_ROUND, POLICY, Perceptron, ROUNDS, VALUE, Weights};

pub struct Gradient {
    pub slopes: Weights,
    pub error: f32,
}

/// Runs the network backwards. A vector's gradient is the slope of the error against it.
struct Backpropagation {
    /// The weights, with each matrix transposed.
    reversed: Vec<Perceptron>,
    slopes: Weights,
    /// The gradient of the latest perceptron's rows before its gate.
    hidden: Vec<Vector>,
    scratch: Vec<Vector>,
}

impl Gradient {
    /// Summed over the examples.
    pub fn of(weights: &Weights, examples: &[&Example]) -> Self {
        let reversed = weights.perceptrons.iter().map(|Perceptron { first, second, .. }| {
            Perceptron { first: transposed(first), bias: ZERO, second: transposed(second) }
        });
        let mut backpropagation = Backpropagation {
            reversed: reversed.collect(),
            slopes: Weights::zero(),
            hidden: Vec::new(),
            scratch: Vec::new(),
        };
        let (mut pass, mut error) = (ForwardPass::default(), 0.0);
        pass.activations = Some(Default::default());
        for example in examples {
            pass.run(weights, &example.features);
            let activations = pass.activations.as_slice().as_flattened();
            dispatch!(Level::new(), simd => {
                let loss = example.compare(pass.value(), pass.policy());
                backpropagation.run(simd, activations, &example.features, &loss);
                error += loss.error;
            });
        }
        Self { slopes: backpropagation.slopes, error }
    }
}

impl Backpropagation {
    #[inline(always)]
    fn run<S: Simd>(
        &mut self,
        simd: S,
        activations: &[Activations],
        features: &Features,
        loss: &Loss,
    ) {
        let mut links = vec![ZERO; loss.moves.len()];
        self.through(simd, activations, POLICY, &loss.moves);
        multiply(simd, &self.hidden, &self.reversed[POLICY].first, &mut links);
        self.through(simd, activations, VALUE, &[loss.margin]);
        self.unpool(simd, VALUE, &features.groupings[2], SHARES[2], &mut links);

        let (mut heard, mut groups) = (Vec::new(), Vec::new());
        for round in (0..ROUNDS).rev() {
            let own = (round + 1) * PER_ROUND - 1;
            self.through(simd, activations, own, &links);
            multiply(simd, &self.hidden, &self.reversed[own].first, &mut links);
            std::mem::swap(&mut heard, &mut self.hidden);
            for (index, grouping) in features.groupings.iter().enumerate() {
                fill(&mut groups, grouping.groups, &ZERO);
                for &(link, group) in &grouping.members {
                    add(simd, &mut groups[usize::from(group)], &heard[usize::from(link)], 1.0);
                }
                let place = round * PER_ROUND + index;
                self.through(simd, activations, place, &groups);
                self.unpool(simd, place, grouping, SHARES[index], &mut links);
            }
        }
        for (gradient, facts) in links.iter().zip(&features.links) {
            add(simd, &mut self.slopes.per_length, gradient, facts.length);
            for embedding in facts.embeddings {
                add(simd, &mut self.slopes.embeddings[usize::from(embedding)], gradient, 1.0);
            }
        }
    }

    /// From the gradient of a perceptron's outputs to its slopes, and the gradient of its hidden rows.
    #[inline(always)]
    fn through<S: Simd>(
        &mut self,
        simd: S,
        activations: &[Activations],
        place: usize,
        outputs: &[Vector],
    ) {
        let (Activations { inputs, before_gate }, slopes) =
            (&activations[place], &mut self.slopes.perceptrons[place]);
        self.scratch.clone_from(before_gate);
        for row in &mut self.scratch {
            gate(simd, row);
        }
        add_products(simd, &self.scratch, outputs, &mut slopes.second);

        fill(&mut self.hidden, outputs.len(), &ZERO);
        multiply(simd, outputs, &self.reversed[place].second, &mut self.hidden);
        for (gradient, before_gate) in self.hidden.iter_mut().zip(before_gate) {
            back_through_gate(simd, gradient, before_gate);
            add(simd, &mut slopes.bias, gradient, 1.0);
        }
        add_products(simd, inputs, &self.hidden, &mut slopes.first);
    }

    /// Passes the gradient of the groups' hidden rows on to their links.
    #[inline(always)]
    fn unpool<S: Simd>(
        &mut self,
        simd: S,
        place: usize,
        grouping: &Grouping,
        share: f32,
        links: &mut [Vector],
    ) {
        fill(&mut self.scratch, grouping.groups, &ZERO);
        multiply(simd, &self.hidden, &self.reversed[place].first, &mut self.scratch);
        for &(link, group) in &grouping.members {
            add(simd, &mut links[usize::from(link)], &self.scratch[usize::from(group)], share);
        }
    }
}

pub fn transposed(matrix: &Matrix) -> Matrix {
    array::from_fn(|row| array::from_fn(|col| matrix[col][row]))
}

#[inline(always)]
fn back_through_gate<S: Simd>(simd: S, gradient: &mut Vector, before_gate: &Vector) {
    let ([signal, control], [of_product, of_control]) =
        (load(simd, before_gate), load(simd, gradient));
    let zero = f32x16::splat(simd, 0.0);
    let by_scaling = control.abs().simd_lt(1.0).select(of_product * signal, zero);
    let by_passing = control.simd_gt(0.0).select(of_control, zero);
    store(gradient, [of_product * control.max(-1.0).min(1.0), by_scaling + by_passing]);
}

/// Adds to a matrix's slopes what each of its inputs did to the gradient of its output.
#[inline(always)]
fn add_products<S: Simd>(simd: S, inputs: &[Vector], gradients: &[Vector], slopes: &mut Matrix) {
    for (pair, slopes) in slopes.as_chunks_mut::<2>().0.iter_mut().enumerate() {
        let mut sums = [load(simd, &slopes[0]), load(simd, &slopes[1])];
        for (input, gradient) in inputs.iter().zip(gradients) {
            let [low, high] = load(simd, gradient);
            for row in 0..2 {
                sums[row][0] += low * input[2 * pair + row];
                sums[row][1] += high * input[2 * pair + row];
            }
        }
        store(&mut slopes[0], sums[0]);
        store(&mut slopes[1], sums[1]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dots::engine::graph::reduce::reduce;
    use crate::dots::{DotPair, Game, Player};
    use crate::random::{Purpose, Seed};

    #[test]
    fn slopes_are_what_a_small_change_of_each_weight_does() {
        let moves = DotPair::list("0-1 5-6 5-9 10-11 2-6").unwrap();
        let game = Game::replay("4".parse().unwrap(), Player::A, moves).unwrap();
        let graph = reduce(game.position()).rest;
        let chances = |link: usize| array::from_fn(|place| f32::from(place + link % 3 < 17));
        let example =
            Example::of_moves(&graph, &(0..graph.links().len()).map(chances).collect::<Vec<_>>());
        let weights = super::super::at_random(&mut Seed::from_bits(1).rng(Purpose::Rounds, 0));
        let answers = |weights: &Weights| {
            let mut pass = ForwardPass::default();
            pass.run(weights, &example.features);
            pass
        };
        // Near these weights, the error moves as the answers do, each times its own slope.
        let pass = answers(&weights);
        let loss = example.compare(pass.value(), pass.policy());
        let error_with = |place: usize, change: f32| -> f64 {
            let mut changed = weights.clone();
            *changed.each().nth(place).unwrap() += change;
            let pass = answers(&changed);
            let answers = pass.policy().iter().chain([pass.value()]).flatten();
            let slopes = loss.moves.iter().chain([&loss.margin]).flatten();
            answers.zip(slopes).map(|(&answer, &slope)| f64::from(answer) * f64::from(slope)).sum()
        };
        let mut slopes = Gradient::of(&weights, &[&example]).slopes;
        let steep: Vec<_> =
            slopes.each().enumerate().filter(|(_, slope)| slope.abs() > 0.05).step_by(41).collect();
        let agree = steep.iter().filter(|(place, slope)| {
            let measured = (error_with(*place, 0.001) - error_with(*place, -0.001)) / 0.002;
            (measured / f64::from(**slope) - 1.0).abs() < 0.03
        });
        // A few changes cross a corner of a gate.
        let agree = agree.count();
        assert!(steep.len() > 100 && agree * 100 >= steep.len() * 95, "{agree} of {}", steep.len());
    }
}

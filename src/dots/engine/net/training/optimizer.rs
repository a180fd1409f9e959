//! Steps down the gradient: by Muon for the matrices, and by Adam for the single rows.

use fearless_simd::{Level, Simd, dispatch};

use super::backpropagation::transposed;
use crate::dots::engine::net::vector::{Matrix, Vector, WIDTH, ZERO, multiply};
use crate::dots::engine::net::weights::Weights;

const MOMENTUM: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.99;
/// Pulls the matrices towards zero, in proportion to the rate.
const DECAY: f32 = 0.02;
/// The rate of the single rows, against that of the matrices.
const ROW_RATE: f32 = 0.4;

pub struct Optimizer {
    /// Running means of each slope, and of its square.
    means: Weights,
    squares: Weights,
}

impl Optimizer {
    pub fn new() -> Self {
        Self { means: Weights::zero(), squares: Weights::zero() }
    }

    pub fn step(&mut self, weights: &mut Weights, mut slopes: Weights, rate: f32) {
        for ((slope, mean), square) in slopes.each().zip(self.means.each()).zip(self.squares.each())
        {
            *mean += (1.0 - MOMENTUM) * (*slope - *mean);
            *square += (1.0 - SQUARE_DECAY) * (*slope * *slope - *square);
            // An embedding that is never used must not sink into slow, denormal numbers.
            *square = square.max(1e-12);
            *mean = if mean.abs() < 1e-12 { 0.0 } else { *mean };
        }
        let (means, squares) = (&self.means, &self.squares);
        for (embedding, row) in weights.embeddings.iter_mut().enumerate() {
            step_row(row, &means.embeddings[embedding], &squares.embeddings[embedding], rate);
        }
        step_row(&mut weights.per_length, &means.per_length, &squares.per_length, rate);
        for (place, perceptron) in weights.perceptrons.iter_mut().enumerate() {
            let mean = &means.perceptrons[place];
            step_row(&mut perceptron.bias, &mean.bias, &squares.perceptrons[place].bias, rate);
            step_matrix(&mut perceptron.first, &mean.first, rate);
            step_matrix(&mut perceptron.second, &mean.second, rate);
        }
    }
}

fn step_row(row: &mut Vector, mean: &Vector, square: &Vector, rate: f32) {
    for place in 0..WIDTH {
        row[place] -= ROW_RATE * rate * mean[place] / square[place].sqrt();
    }
}

fn step_matrix(matrix: &mut Matrix, mean: &Matrix, rate: f32) {
    for (row, direction) in
        matrix.iter_mut().zip(dispatch!(Level::new(), simd => orthogonalised(simd, mean)))
    {
        for (weight, direction) in row.iter_mut().zip(direction) {
            *weight -= rate * (direction + DECAY * *weight);
        }
    }
}

/// The matrix with all its singular values brought near 1, by Newton and Schulz's iteration with
/// the coefficients of Keller Jordan's Muon.
fn orthogonalised<S: Simd>(simd: S, matrix: &Matrix) -> Matrix {
    let scaled = |matrix: &Matrix, by: f32| matrix.map(|row| row.map(|number| number * by));
    let size = matrix.as_flattened().iter().map(|number| number * number).sum::<f32>().sqrt();
    let mut matrix = scaled(matrix, 1.0 / (size + 1e-12));
    for _ in 0..5 {
        let mut square = [ZERO; WIDTH];
        multiply(simd, &matrix, &transposed(&matrix), &mut square);
        let mut polynomial = scaled(&square, -4.775);
        multiply(simd, &scaled(&square, 2.0315), &square, &mut polynomial);
        let mut next = scaled(&matrix, 3.4445);
        multiply(simd, &polynomial, &matrix, &mut next);
        matrix = next;
    }
    matrix
}

//! Even/Odd: make every row's sum even and every column's sum odd.

pub mod ai;
mod board;
pub mod contrast;
pub mod daily;
pub mod effect;
pub mod file;
mod gains;
mod game;
pub mod generator;
pub mod hint;
mod method;
pub mod puzzle;
pub mod review;
pub mod solver;
#[cfg(test)]
mod tests;

pub use board::{Board, Move};
pub use game::{Game, Style, Turn};

//! Playing well in AI style, where a random value lands somewhere after every turn.
//!
//! Nothing here is given a game's seed, so nothing can foresee the AI.

mod advice;
pub mod chance;
mod counts;
mod forecast;
mod parity_board;
mod review;

pub use advice::{Advice, Adviser};
pub use chance::Chance;
pub use review::JudgedChoice;

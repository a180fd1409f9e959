//! What is shown of Even/Odd.

pub mod board;
mod game;
mod hint;
pub mod review;

pub use game::*;
pub use hint::hint;

pub const RULES: &str = include_str!("rules.txt");

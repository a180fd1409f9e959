//! What is shown of dots and boxes.

mod game;
pub mod grid;
mod hint;
mod matches;
mod review;
pub mod simulation;
mod solve;

pub use game::*;
pub use matches::match_result;
pub use review::{moves, review_scope};
pub use solve::best_move;

pub const RULES: &str = include_str!("rules.txt");

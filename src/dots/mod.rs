//! Dots and boxes: the rules, random play in bulk, and an engine.

pub mod engine;
mod game;
mod grid;
mod notation;
mod position;
pub mod simulation;

pub use game::{Game, Played, Player};
pub use grid::{Grid, Line};
pub use notation::{DotPair, IllegalMove};
pub use position::Position;

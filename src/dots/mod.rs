//! Dots and boxes: the rules, random play in bulk, and an engine.

pub mod chains;
pub mod engine;
mod game;
mod grid;
pub mod notation;
mod player;
mod position;
pub mod protocol;
pub mod simulation;

pub use game::{Game, Played};
pub use grid::{Grid, Line};
pub use notation::{DotPair, IllegalMove};
pub use player::{PerPlayer, Player};
pub use position::Position;

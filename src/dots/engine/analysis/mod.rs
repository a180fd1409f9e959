//! What the engine can tell a player, as data.

mod best_play;
pub mod effect;
pub mod estimate;
pub mod hint;
pub mod puzzle;
pub mod review;

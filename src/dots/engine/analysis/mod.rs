//! What the engine can tell a player, as claims with an exact meaning.

mod best_play;
pub mod contrast;
pub mod effect;
pub mod ending;
pub mod estimate;
pub mod hint;
pub mod puzzle;
pub mod review;
#[cfg(test)]
mod tests;

//! The commands of dots and boxes.

pub mod matches;
pub mod moves;
pub mod play;
pub mod simulate;
pub mod solve;

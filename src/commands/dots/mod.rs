//! The commands of dots and boxes.

mod live;
pub mod matches;
pub mod moves;
mod planned;
pub mod play;
pub mod simulate;
pub mod solve;

//! The commands of dots and boxes.

pub mod analyse;
#[cfg(feature = "fit")]
pub mod fit;
mod from_elsewhere;
pub mod live;
pub mod matches;
pub mod moves;
pub mod play;
pub mod simulate;
pub mod solve;

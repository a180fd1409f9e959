//! The commands of dots and boxes.

pub mod analyse;
#[cfg(feature = "fit")]
pub mod fit;
mod from_elsewhere;
pub mod matches;
pub mod play;
pub mod simulate;
pub mod solve;

//! Who can be played against.

pub mod level;
pub mod rung;
mod traps;

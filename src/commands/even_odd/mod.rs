//! The commands of Even/Odd.

pub mod boards;
pub mod live;
pub mod play;
pub mod solve;
pub mod turns;

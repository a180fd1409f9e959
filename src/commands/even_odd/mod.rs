//! The commands of Even/Odd.

pub mod boards;
mod choose_board;
pub mod live;
pub mod play;
pub mod solve;
pub mod turns;

//! The commands that pose a position and take one move for an answer.

mod ask;
pub mod daily;
pub mod learn;
pub mod train;

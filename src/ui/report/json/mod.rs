//! The JSON reports, a struct each. Keys are a promise to scripts: add, but never rename or remove.

pub mod boards;
pub mod care;
pub mod dots;
pub mod even_odd;
pub mod history;
mod line;
pub mod matches;
pub mod players;
pub mod simulation;
pub mod stats;
pub mod training;

pub use line::{ascii_line, line};

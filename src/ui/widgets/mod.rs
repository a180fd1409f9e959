//! The parts that live screens are drawn from.

pub mod board;
pub mod grid;
pub mod look;
pub mod row;
pub mod window;

pub use row::Row;
pub use window::Window;

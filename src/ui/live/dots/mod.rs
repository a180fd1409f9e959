//! Dots and boxes on a live board.

mod grid;
mod pad;
mod status;

pub use grid::{GridView, Scene};
pub use pad::Pad;
pub use status::{BUTTONS, CHAINS, HELP, WELCOME, status};

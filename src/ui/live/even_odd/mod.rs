//! Even/Odd on a live board.

mod board;
mod pad;
mod status;

pub use board::{BoardView, Scene};
pub use pad::Pad;
pub use status::{BUTTONS, END, HELP, WELCOME, status};

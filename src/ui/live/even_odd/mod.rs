//! Even/Odd on a live board.

mod pad;
mod status;

pub use crate::ui::widgets::board::{BoardView, Scene};
pub use pad::Pad;
pub use status::{BUTTONS, END, HELP, WELCOME, status};

//! Dots and boxes on a live board.

mod pad;
mod status;

pub use crate::ui::widgets::grid::{GridView, Scene};
pub use pad::Pad;
pub use status::{BUTTONS, CHAINS, HELP, WELCOME, status};

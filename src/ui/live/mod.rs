//! What is redrawn in place: keys and clicks in, an action out.

mod desk;
pub mod dots;
mod editor;
pub mod even_odd;
pub mod list;
pub mod pager;
pub mod replay;
mod screen;

pub use desk::{
    A_TRIAL, ALREADY_ASSISTED, Button, Desk, Input, Layout, printed, room_to_print,
    until_the_next_tick,
};
pub use editor::Editor;
pub use screen::{Frame, Happening, Screen};

pub use super::widgets::{Row, Window};

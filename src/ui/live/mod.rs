//! What is redrawn in place: keys and clicks in, an action out.

mod desk;
pub mod dots;
mod editor;
pub mod even_odd;
pub mod list;
mod look;
pub mod pager;
pub mod replay;
mod row;
mod screen;
mod window;

pub use desk::{
    A_TRIAL, ALREADY_ASSISTED, Button, Desk, Input, Layout, printed, room_to_print,
    until_the_next_tick,
};
pub use editor::Editor;
pub use row::Row;
pub use screen::{Frame, Happening, Screen};
pub use window::Window;

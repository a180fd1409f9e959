//! Menus and the line dialogue: text in, an action out.

pub mod board;
pub mod dialogue;
pub mod dots;
pub mod even_odd;
mod menu;
pub mod theme;

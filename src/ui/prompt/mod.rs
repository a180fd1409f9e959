//! Menus and the line dialogue: text in, an answer out.

pub mod dialogue;
pub mod even_odd;

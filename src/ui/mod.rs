//! Everything that is read from or shown in a terminal.

pub mod charts;
pub mod command;
pub mod live;
pub mod output;
pub mod progress;
pub mod prompt;
pub mod report;
pub mod terminal;
pub mod widgets;

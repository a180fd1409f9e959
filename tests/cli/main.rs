//! The real binary on a real database, each test in a folder of its own.

mod board_files;
mod care;
mod charts;
mod command_line;
#[cfg(unix)] // The time zone is set through TZ.
mod daily;
mod dots_engine;
mod dots_play;
mod dots_simulate;
mod exchange;
#[cfg(unix)]
mod failing_disks;
mod history;
mod hostile_names;
mod layers;
mod manual;
mod par;
mod play;
mod processes;
mod released_formats;
mod seeds;
mod stats;
mod support;
#[cfg(unix)]
mod terminal;

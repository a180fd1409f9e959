//! Parses the command line, runs the command, and turns its result into an exit code.

mod chart;
mod cli;
mod clock;
mod commands;
mod disk;
mod dots;
mod even_odd;
mod exchange;
mod history;
mod interrupt;
mod mistake;
mod play;
mod progress;
mod proportion;
mod random;
mod store;
#[cfg(test)]
mod testing;
mod text;
mod ui;
mod workers;

use std::io::{self, ErrorKind};
use std::process::ExitCode;

fn main() -> ExitCode {
    let cli = cli::Cli::from_command_line();
    interrupt::install();
    let Err(error) = commands::run(cli) else { return ExitCode::SUCCESS };
    match error.downcast_ref().map(io::Error::kind) {
        // The reader has seen enough, as in `evenodd history | head -1`.
        Some(ErrorKind::BrokenPipe) => ExitCode::SUCCESS,
        Some(ErrorKind::Interrupted) => interrupt::exit(),
        _ => {
            ui::output::error(&error);
            ExitCode::from(if error.is::<cli::WrongCall>() { 2 } else { 1 })
        }
    }
}

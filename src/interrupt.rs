//! Ctrl-C. Every turn is committed as it is played, so there is only tidying up to do.

use std::io::{
    IsTerminal, {self},
};
use std::process;

use console::Term;

use crate::disk;

const EXIT_CODE: i32 = 130;

pub fn install() {
    terminal_mode::remember();
    // Without a handler Ctrl-C still ends the program and loses nothing.
    let _ = ctrlc::set_handler(|| exit());
}

pub fn exit() -> ! {
    // Holding this keeps other threads from starting a file, or from exiting a second time.
    let _no_more_files = disk::discard_drafts();
    terminal_mode::restore();
    if io::stderr().is_terminal() {
        let terminal = Term::stderr();
        if crate::ui::prompt::dialogue::has_menus() {
            let _ = terminal.show_cursor();
        }
        let _ = terminal.write_line("");
    }
    process::exit(EXIT_CODE)
}

/// A menu turns echo off while it waits for a key, and a signal can arrive just then.
#[cfg(unix)]
mod terminal_mode {
    use std::io::stdin;
    use std::sync::OnceLock;

    use rustix::termios::{OptionalActions, Termios, tcgetattr, tcsetattr};

    static AT_START: OnceLock<Option<Termios>> = OnceLock::new();

    pub fn remember() {
        AT_START.get_or_init(|| tcgetattr(stdin()).ok());
    }

    pub fn restore() {
        // Setting an unchanged mode would stop a job that runs in the background.
        if let (Some(Some(at_start)), Ok(now)) = (AT_START.get(), tcgetattr(stdin()))
            && now.local_modes != at_start.local_modes
        {
            let _ = tcsetattr(stdin(), OptionalActions::Now, at_start);
        }
    }
}

/// Elsewhere, menus read keys without changing the console's mode for longer than a key takes.
#[cfg(not(unix))]
mod terminal_mode {
    pub fn remember() {}

    pub fn restore() {}
}

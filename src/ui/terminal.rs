//! Leaving the terminal as it was found.

use std::io::{self, IsTerminal};

use console::Term;

use super::prompt::dialogue;

pub fn remember() {
    mode::remember();
}

/// For a program that ends in the middle of something.
pub fn give_back() {
    mode::restore();
    if io::stderr().is_terminal() {
        let terminal = Term::stderr();
        if dialogue::has_menus() {
            let _ = terminal.show_cursor();
        }
        let _ = terminal.write_line("");
    }
}

/// A menu turns echo off while it waits for a key, and a signal can arrive just then.
#[cfg(unix)]
mod mode {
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
mod mode {
    pub fn remember() {}

    pub fn restore() {}
}

//! What the terminal can do, and leaving it as it was found.

use std::env;
use std::io::{self, IsTerminal};

use console::Term;

use super::prompt::dialogue;

/// `NO_COLOR` wins over `CLICOLOR_FORCE`, and either counts only if it is not empty.
pub fn choose_colours() {
    let setting = |name| env::var_os(name).filter(|value| !value.is_empty());
    let is_forced = setting("CLICOLOR_FORCE").is_some_and(|value| value != "0");
    let is_declined = setting("CLICOLOR").is_some_and(|value| value == "0");
    let wanted = |terminal: Term| {
        setting("NO_COLOR").is_none()
            && (is_forced || (!is_declined && terminal.features().colors_supported()))
    };
    console::set_colors_enabled(wanted(Term::stdout()));
    console::set_colors_enabled_stderr(wanted(Term::stderr()));
}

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

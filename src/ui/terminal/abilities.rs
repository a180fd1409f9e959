//! What the terminal can do, and what the player wants of it.

use std::env;
use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::sync::OnceLock;

use console::Term;

use super::pictures::Graphics;
use super::system;

#[derive(Clone, Copy, Default)]
pub struct Wishes {
    pub plain: bool,
    pub graphics: Graphics,
}

/// In character cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub rows: usize,
    pub cols: usize,
}

/// Below this a board would show too little, and the line dialogue serves better.
const SMALLEST_FOR_A_BOARD: Size = Size { rows: 12, cols: 30 };

static WISHES: OnceLock<Wishes> = OnceLock::new();

/// `NO_COLOR` wins over `CLICOLOR_FORCE`, which wins over everything else.
pub fn configure(wishes: Wishes) {
    WISHES.get_or_init(|| wishes);
    let is_forced = setting("CLICOLOR_FORCE").is_some_and(|value| value != "0");
    let is_declined = wishes.plain || setting("CLICOLOR").is_some_and(|value| value == "0");
    let wanted = |terminal: Term| {
        setting("NO_COLOR").is_none()
            && (is_forced || (!is_declined && terminal.features().colors_supported()))
    };
    console::set_colors_enabled(wanted(Term::stdout()));
    console::set_colors_enabled_stderr(wanted(Term::stderr()));
}

pub fn wishes() -> Wishes {
    WISHES.get().copied().unwrap_or_default()
}

/// Whether a person is typing.
pub fn is_interactive() -> bool {
    io::stdin().is_terminal() && io::stderr().is_terminal()
}

/// Whether the cursor may be moved.
pub fn takes_escapes() -> bool {
    !wishes().plain && setting("TERM").is_none_or(|name| name != "dumb" && name != "unknown")
}

/// Whether questions can be read a key at a time, and redrawn.
pub fn has_keys() -> bool {
    static HAS_KEYS: OnceLock<bool> = OnceLock::new();
    *HAS_KEYS.get_or_init(|| is_interactive() && takes_escapes() && system::gives_single_keys())
}

/// Whether a board can stay in place. If the output goes elsewhere, the boards should too.
pub fn is_live() -> bool {
    let (size, least) = (size(), SMALLEST_FOR_A_BOARD);
    io::stdout().is_terminal() && has_keys() && size.rows >= least.rows && size.cols >= least.cols
}

pub fn has_unicode() -> bool {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(setting).unwrap_or_default();
    let locale = locale.to_string_lossy().to_lowercase().replace('-', "");
    !wishes().plain && (cfg!(windows) || locale.contains("utf8"))
}

/// A terminal that does not know its size is taken for the usual one.
pub fn size() -> Size {
    let known = Term::stderr().size_checked().or_else(|| Term::stdout().size_checked());
    let (rows, cols) = known.unwrap_or((24, 80));
    Size { rows: rows.into(), cols: cols.into() }
}

/// A variable that is empty counts as not set.
pub(super) fn setting(name: &str) -> Option<OsString> {
    env::var_os(name).filter(|value| !value.is_empty())
}

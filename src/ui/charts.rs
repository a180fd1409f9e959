//! Charts in the terminal itself: as pictures where it can show them, and else in characters.

use std::io::{self, IsTerminal, Write};
use std::path::{self, Path};

use anyhow::Result;

use super::output::show;
use super::terminal;
use super::terminal::pictures::{Protocol, Room};
use crate::chart::Chart;
use crate::text::printable;

const WIDEST_TEXT: usize = 100;

/// Whether [`display`] will show anything.
pub fn are_shown() -> bool {
    is_on_screen() && (terminal::has_unicode() || Protocol::of_this_terminal().is_some())
}

pub fn display(chart: &Chart) -> Result<()> {
    if !are_shown() {
        return Ok(());
    }
    if let Some(protocol) = Protocol::of_this_terminal() {
        let room = Room::now();
        writeln!(io::stdout(), "\n{}", protocol.encode(&chart.bitmap(room.pixels)?, room)?)?;
    } else if let Some(text) =
        chart.in_text(terminal::size().cols.min(WIDEST_TEXT).saturating_sub(1))
    {
        show(format!("\n{text}"))?;
    }
    Ok(())
}

/// A file's path, which in a terminal can be clicked.
pub fn link(file: &Path) -> String {
    let name = printable(&file.to_string_lossy());
    let Ok(absolute) = path::absolute(file) else { return name };
    if !is_on_screen() {
        return name;
    }
    let mut address = String::from(if cfg!(windows) { "file:///" } else { "file://" });
    for &byte in absolute.as_os_str().as_encoded_bytes() {
        match byte {
            b'\\' if cfg!(windows) => address.push('/'),
            _ if byte.is_ascii_alphanumeric() || b"/-_.:".contains(&byte) => {
                address.push(byte.into())
            }
            _ => address += &format!("%{byte:02X}"),
        }
    }
    format!("\x1b]8;;{address}\x1b\\{name}\x1b]8;;\x1b\\")
}

fn is_on_screen() -> bool {
    io::stdout().is_terminal() && terminal::takes_escapes()
}

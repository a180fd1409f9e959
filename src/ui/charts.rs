//! Charts in the terminal itself: as pictures where it can show them, and else in characters.

use std::io::{self, IsTerminal, Write};
use std::path::{self, Path, PathBuf};

use anyhow::Result;

use super::output::{Output, show};
use super::prompt::{self, Pause};
use super::terminal;
use super::terminal::pictures::{PictureSize, Protocol};
use crate::chart::Chart;
use crate::text::printable;

const WIDEST_TEXT: usize = 100;
/// The question after a game, its three answers, and the cursor.
const QUESTION_ROWS: usize = 5;
/// Enough for a game's values and its seconds.
const LEAST_ROWS: usize = 9;

/// Whether [`display`] will show anything.
pub fn are_shown() -> bool {
    is_on_screen() && (terminal::has_unicode() || Protocol::of_this_terminal().is_some())
}

pub fn display(chart: &Chart) -> Result<()> {
    display_above(chart, &Output::default())
}

/// Leaves room in the window for `text`, and for a question after that.
pub fn display_above(chart: &Chart, text: &Output) -> Result<()> {
    if !are_shown() {
        return Ok(());
    }
    let window = terminal::size();
    let rows =
        window.rows.saturating_sub(text.lines(window.cols).len() + QUESTION_ROWS).max(LEAST_ROWS);
    if let Some(protocol) = Protocol::of_this_terminal() {
        let room = PictureSize::of(rows, protocol);
        writeln!(io::stdout(), "\n{}", protocol.encode(&chart.bitmap(room.pixels)?, room)?)?;
    } else if let Some(text) = chart.in_text(window.cols.min(WIDEST_TEXT).saturating_sub(1), rows) {
        show(format!("\n{text}"))?;
    }
    Ok(())
}

/// A chart in plain characters, shown only where [`display`] shows nothing.
pub fn stand_in(sketch: String) -> io::Result<()> {
    if are_shown() { Ok(()) } else { show(sketch) }
}

/// Each stays in view until the player goes on.
pub fn browse(charts: &[Chart], files: &[PathBuf]) -> Result<()> {
    for ((chart, file), number) in charts.iter().zip(files).zip(1..) {
        display(chart)?;
        show(link(file))?;
        let keys = format!("Chart {number} of {}. Enter goes on, Esc goes back", charts.len());
        if are_shown() && prompt::pause(&keys)? != Pause::GoOn {
            break;
        }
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

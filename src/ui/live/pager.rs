//! Text that stays in view until the player has read it.

use std::io;

use super::{Frame, Happening, Row, Screen};
use crate::ui::terminal::{self, Direction, Key, Mouse};
use crate::ui::widgets::look::Look;

#[derive(PartialEq, Eq)]
pub enum Then {
    GoOn,
    Leave,
    /// Something was typed, which is left for whatever comes next.
    Typed,
}

/// Scrolls if the window is too low for it.
pub fn page(text: &str) -> io::Result<()> {
    show(&text.lines().collect::<Vec<_>>(), "Enter goes back").map(drop)
}

/// Under something that has been printed already.
pub fn pause(keys: &str) -> io::Result<Then> {
    show(&[], keys)
}

fn show(lines: &[&str], keys: &str) -> io::Result<Then> {
    let (mut screen, mut top) = (Screen::open(Mouse::LeftAlone)?, 0);
    let then = loop {
        let room = screen.room();
        let fitted = |line: &&str| match Row::plain(line) {
            row if row.width() <= room.cols => vec![row],
            _ => Row::wrapped(line, Look::PLAIN, room.cols),
        };
        let all: Vec<Row> = lines.iter().flat_map(fitted).collect();
        let height = all.len().min(room.rows - 1);
        let last_top = all.len() - height;
        top = last_top.min(top);
        let foot = match last_top {
            0 => keys.to_owned(),
            _ => format!(
                "Lines {} to {} of {}. ↑ ↓ and Space scroll; {keys}",
                top + 1,
                top + height,
                all.len()
            ),
        };
        let foot = Row::of(format!(" {foot} "), Look::MUTED.reversed());
        screen.draw(Frame {
            caret: (height, foot.width()),
            rows: [&all[top..top + height], &[foot]].concat(),
        });

        match screen.read(None)? {
            Happening::Key(Key::Arrow(Direction::Down)) => top += 1,
            Happening::Key(Key::Arrow(Direction::Up)) => top = top.saturating_sub(1),
            Happening::Key(Key::PageDown | Key::Char(' ')) if top < last_top => top += height,
            Happening::Key(Key::PageUp) => top = top.saturating_sub(height),
            Happening::Key(Key::Home) => top = 0,
            Happening::Key(Key::End) => top = last_top,
            Happening::Key(Key::Enter | Key::Char(' ')) => break Then::GoOn,
            Happening::Key(Key::Escape | Key::Ctrl('d')) | Happening::End => break Then::Leave,
            // A lone q leaves, but may also be the start of a word.
            Happening::Key(Key::Char(letter)) => {
                if letter == 'q' && !terminal::has_input() {
                    break Then::Leave;
                }
                terminal::unread([Key::Char(letter)]);
                break Then::Typed;
            }
            _ => {}
        }
    };
    screen.erase();
    Ok(then)
}

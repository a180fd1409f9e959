//! Single keys from a Windows console, through crossterm.

use std::io;
use std::time::Duration;

use crossterm::event::{
    self, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use crossterm::{ansi_support, cursor, execute, terminal};

use super::event::set_aside;
use super::{Direction, Event, Key};

/// crossterm remembers the settings from before.
pub struct Mode;

pub fn gives_single_keys() -> bool {
    ansi_support::supports_ansi() && take_keys().map(restore).is_ok()
}

pub fn take_keys() -> io::Result<Mode> {
    terminal::enable_raw_mode().map(|()| Mode)
}

pub fn restore(_: Mode) {
    let _ = terminal::disable_raw_mode();
}

pub fn is_in_front() -> bool {
    true
}

pub fn mouse_on() {
    let _ = execute!(io::stderr(), event::EnableMouseCapture);
}

pub fn mouse_off() {
    let _ = execute!(io::stderr(), event::DisableMouseCapture);
}

/// A console also reports keys going up and the mouse moving, which are not input.
pub fn has_input() -> bool {
    while event::poll(Duration::ZERO).unwrap_or(false) {
        match read(None) {
            Ok(None) => {}
            found => {
                set_aside().push_back(found.ok().flatten().unwrap_or(Event::End));
                return true;
            }
        }
    }
    false
}

pub fn read(patience: Option<Duration>) -> io::Result<Option<Event>> {
    if let Some(patience) = patience
        && !event::poll(patience)?
    {
        return Ok(None);
    }
    Ok(match event::read()? {
        event::Event::Key(key) if key.kind != KeyEventKind::Release => match key_of(key) {
            Some(Key::Ctrl('c')) => return Err(io::ErrorKind::Interrupted.into()),
            key => key.map(Event::Key),
        },
        event::Event::Mouse(mouse) => match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                Some(Event::Click { row: mouse.row.into(), col: mouse.column.into() })
            }
            MouseEventKind::ScrollUp => Some(Event::Key(Key::Arrow(Direction::Up))),
            MouseEventKind::ScrollDown => Some(Event::Key(Key::Arrow(Direction::Down))),
            _ => None,
        },
        event::Event::Resize(..) => Some(Event::Redraw),
        _ => None,
    })
}

/// A console would hand its replies over as typing, so it is asked nothing.
pub fn ask(_question: &str, _last: char, _patience: Duration) -> io::Result<Vec<String>> {
    Ok(Vec::new())
}

pub fn cursor_row() -> Option<usize> {
    cursor::position().ok().map(|(_, row)| row.into())
}

pub fn cell_pixels() -> Option<[usize; 2]> {
    None
}

fn key_of(key: KeyEvent) -> Option<Key> {
    // AltGr comes as Ctrl and Alt together, and types a character.
    let with_ctrl = key.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL;
    Some(match key.code {
        KeyCode::Char(letter) if with_ctrl => Key::Ctrl(letter.to_ascii_lowercase()),
        KeyCode::Char(letter) => Key::Char(letter),
        KeyCode::F(number) => Key::Function(number),
        KeyCode::Left if with_ctrl => Key::Leap(Direction::Left),
        KeyCode::Right if with_ctrl => Key::Leap(Direction::Right),
        KeyCode::Left => Key::Arrow(Direction::Left),
        KeyCode::Right => Key::Arrow(Direction::Right),
        KeyCode::Up => Key::Arrow(Direction::Up),
        KeyCode::Down => Key::Arrow(Direction::Down),
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Escape,
        KeyCode::Tab => Key::Tab,
        KeyCode::BackTab => Key::BackTab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        _ => return None,
    })
}

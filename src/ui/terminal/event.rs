//! What comes from the terminal, in the order that it came.

use std::collections::VecDeque;
use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::system;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Key(Key),
    /// Counted from 0 at the top left of the window.
    Click {
        row: usize,
        col: usize,
    },
    /// The terminal's answer to a question, without its first escape.
    #[cfg_attr(windows, expect(dead_code, reason = "a Windows console is asked nothing"))]
    Reply(String),
    /// The window was resized, or the program was stopped and has come back.
    Redraw,
    /// The terminal is gone.
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    /// With a lower-case letter.
    Ctrl(char),
    Function(u8),
    Arrow(Direction),
    /// Left or right, by a word.
    Leap(Direction),
    Enter,
    Escape,
    Tab,
    BackTab,
    Backspace,
    Delete,
    Home,
    End,
    PageUp,
    PageDown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

/// Read already, by somebody who was waiting for something else.
static SET_ASIDE: Mutex<VecDeque<Event>> = Mutex::new(VecDeque::new());

/// `None` if nothing came in time. Only while the terminal is held.
pub fn next_event(patience: Option<Duration>) -> io::Result<Option<Event>> {
    let waiting = set_aside().pop_front();
    if waiting.is_some() { Ok(waiting) } else { system::read(patience) }
}

/// Whether somebody has typed ahead.
pub fn has_input() -> bool {
    !set_aside().is_empty() || system::has_input()
}

/// These come next, in this order.
pub fn unread(keys: impl IntoIterator<Item = Key>) {
    let mut queue = set_aside();
    let later = std::mem::take(&mut *queue);
    queue.extend(keys.into_iter().map(Event::Key).chain(later));
}

pub(super) fn set_aside() -> MutexGuard<'static, VecDeque<Event>> {
    SET_ASIDE.lock().unwrap_or_else(PoisonError::into_inner)
}

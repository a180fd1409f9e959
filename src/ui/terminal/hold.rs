//! Holding the terminal to read single keys, and giving it back whole on every way out.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::system;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mouse {
    Wanted,
    /// So that text can be selected and scrolled as usual.
    LeftAlone,
}

/// Gives the terminal back when dropped. There is one at a time.
pub struct Hold(());

/// Shared with whoever handles a signal or a panic.
struct State {
    wanted: Option<Mouse>,
    /// `None` unless the terminal is really held, which it is not during a stop.
    before: Option<system::Mode>,
    /// From the cursor to the last row painted. `None` if nothing is, or it has been left behind.
    rows_below: Option<usize>,
}

static STATE: Mutex<State> = Mutex::new(State { wanted: None, before: None, rows_below: None });

impl Hold {
    pub fn take(mouse: Mouse) -> io::Result<Self> {
        let mut state = state();
        state.wanted = Some(mouse);
        state.take()?;
        Ok(Self(()))
    }

    /// Takes the terminal again after a stop. In the background that waits for `fg`.
    pub fn renew(&self) -> io::Result<()> {
        state().take()
    }

    /// Whether the cursor is still where the last painting left it.
    pub fn is_undisturbed(&self) -> bool {
        state().rows_below.is_some()
    }

    /// `escapes` leave the cursor this many rows above the last one painted, if any is.
    pub fn paint(&self, escapes: &str, rows_below: Option<usize>) {
        let mut state = state();
        write(escapes);
        state.rows_below = rows_below;
    }

    /// The window's row that the cursor is on, from 0.
    pub fn cursor_row(&self) -> Option<usize> {
        system::cursor_row()
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        let mut state = state();
        state.release();
        state.wanted = None;
    }
}

/// For a program that ends or stops in the middle of something. Nothing is painted for as long as
/// the result is kept.
pub fn give_back() -> impl Sized {
    let mut state = state();
    if state.rows_below.is_none() && io::stderr().is_terminal() {
        write("\n");
    }
    state.release();
    state
}

/// Makes room for a message. What was painted is painted afresh below it.
pub fn step_aside() {
    state().leave_the_painting();
}

impl State {
    fn take(&mut self) -> io::Result<()> {
        if self.wanted.is_some() && self.before.is_none() {
            self.before = Some(system::take_keys()?);
            if self.wanted == Some(Mouse::Wanted) {
                system::mouse_on();
            }
        }
        Ok(())
    }

    fn release(&mut self) {
        self.leave_the_painting();
        if let Some(before) = self.before.take() {
            if self.wanted == Some(Mouse::Wanted) {
                system::mouse_off();
            }
            system::restore(before);
        }
    }

    fn leave_the_painting(&mut self) {
        if let Some(rows) = self.rows_below.take() {
            write(&format!("{}\x1b[?25h", "\r\n".repeat(rows + 1)));
        }
    }
}

fn state() -> MutexGuard<'static, State> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A terminal that cannot be written to is gone, which the next read will find.
fn write(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

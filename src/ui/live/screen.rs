//! Rows that are redrawn in place, below whatever has scrolled by.
//!
//! The cursor is only ever moved from where it is, so the terminal has nothing to answer before a
//! screen can be drawn. Its position is asked for when there is a click to place.

use std::io;
use std::time::Duration;

use console::truncate_str;

use crate::ui::terminal::{self, Event, Hold, Key, Mouse, Size};
use crate::ui::widgets::row::{Row, Target};

const HIDE_CURSOR: &str = "\x1b[?25l";
const SHOW_CURSOR: &str = "\x1b[?25h";
const CLEAR_RIGHT: &str = "\x1b[K";
const CLEAR_BELOW: &str = "\x1b[J";
const TO_THE_TOP: &str = "\x1b[H";

pub struct Frame {
    pub rows: Vec<Row>,
    /// The row and the column at which typing appears.
    pub caret: (usize, usize),
}

pub enum Happening {
    Key(Key),
    /// A click on a [`Target`] of that name.
    Spot {
        row: usize,
        col: usize,
    },
    Step(usize),
    Word(&'static str),
    /// Time has passed, or the window has changed.
    Nothing,
    End,
}

/// What was last drawn stays when it is dropped.
pub struct Screen {
    hold: Hold,
    size: Size,
    shown: Vec<Row>,
    /// For each row shown. One that is the same next time is not sent again.
    sent: Vec<String>,
    caret_row: usize,
}

impl Screen {
    pub fn open(mouse: Mouse) -> io::Result<Self> {
        let hold = Hold::take(mouse)?;
        Ok(Self { hold, size: terminal::size(), shown: Vec::new(), sent: Vec::new(), caret_row: 0 })
    }

    /// The last column stays empty, since terminals differ in what writing there does.
    pub fn room(&self) -> Size {
        Size { cols: self.size.cols.saturating_sub(1).max(1), ..self.size }
    }

    /// A frame that is too tall loses rows far from its caret.
    pub fn draw(&mut self, Frame { mut rows, caret: (caret_row, caret_col) }: Frame) {
        let room = self.room();
        let cut = (caret_row + 1).saturating_sub(room.rows);
        rows.drain(..cut);
        rows.truncate(room.rows);
        let fitted = |row: &Row| {
            terminal::legible(&truncate_str(&row.painted(), room.cols, "…")).into_owned()
        };
        let texts: Vec<String> = rows.iter().map(fitted).collect();

        let mut out = format!("{HIDE_CURSOR}{}", self.back_to_the_start());
        for (index, text) in texts.iter().enumerate() {
            if index > 0 {
                out += "\r\n";
            }
            if self.sent.get(index) != Some(text) {
                out += &format!("{text}{CLEAR_RIGHT}");
            }
        }
        if texts.len() < self.sent.len() {
            out += &format!("\r\n{CLEAR_BELOW}{}", up(1));
        }
        self.caret_row = caret_row - cut;
        let rows_below = rows.len() - 1 - self.caret_row;
        out += &format!("{}\r{}{SHOW_CURSOR}", up(rows_below), right(caret_col.min(room.cols)));
        self.hold.paint(&out, Some(rows_below));
        (self.shown, self.sent) = (rows, texts);
    }

    /// The next frame is sent whole, for a script that waits to see its prompt again.
    pub fn refresh(&mut self) {
        self.sent.iter_mut().for_each(|text| *text = CLEAR_RIGHT.to_owned());
    }

    pub fn erase(&mut self) {
        // Clearing from the very first column makes some terminals keep a copy in the scrollback.
        let out = format!("{}{CLEAR_RIGHT} {CLEAR_BELOW}\r", self.back_to_the_start());
        self.hold.paint(&out, None);
    }

    pub fn read(&mut self, patience: Option<Duration>) -> io::Result<Happening> {
        self.hold.renew()?;
        Ok(match terminal::next_event(patience)? {
            Some(Event::Key(Key::Ctrl('l'))) => self.start_over(),
            Some(Event::Key(key)) => Happening::Key(key),
            Some(Event::Click { row, col }) => match self.target_at(row, col) {
                Some(Target::Spot { row, col }) => Happening::Spot { row, col },
                Some(Target::Step(step)) => Happening::Step(step),
                Some(Target::Word(word)) => Happening::Word(word),
                Some(Target::Key(key)) => Happening::Key(key),
                None => Happening::Nothing,
            },
            Some(Event::Redraw) => self.fit_the_window()?,
            Some(Event::End) => Happening::End,
            Some(Event::Reply(_)) | None => Happening::Nothing,
        })
    }

    fn target_at(&self, row: usize, col: usize) -> Option<Target> {
        let index = (row + self.caret_row).checked_sub(self.hold.cursor_row()?)?;
        self.shown.get(index)?.target_at(col)
    }

    fn fit_the_window(&mut self) -> io::Result<Happening> {
        self.hold.renew()?;
        let before = std::mem::replace(&mut self.size, terminal::size());
        let is_rewrapped = self.size.cols < before.cols
            && self.shown.iter().any(|row| row.width() >= self.size.cols);
        let is_cut = self.size.rows < before.rows;
        // There is no telling where a terminal has put rows that no longer fit.
        if (is_rewrapped || is_cut) && self.hold.is_undisturbed() {
            return Ok(self.start_over());
        }
        self.refresh();
        Ok(Happening::Nothing)
    }

    fn start_over(&mut self) -> Happening {
        self.hold.paint(&format!("{TO_THE_TOP}{CLEAR_RIGHT} {CLEAR_BELOW}\r"), None);
        Happening::Nothing
    }

    /// After a stop or a message, a new frame begins wherever the cursor is.
    fn back_to_the_start(&mut self) -> String {
        if !self.hold.is_undisturbed() {
            self.sent.clear();
            self.caret_row = 0;
        }
        format!("{}\r", up(self.caret_row))
    }
}

fn up(rows: usize) -> String {
    if rows == 0 { String::new() } else { format!("\x1b[{rows}A") }
}

fn right(cols: usize) -> String {
    if cols == 0 { String::new() } else { format!("\x1b[{cols}C") }
}

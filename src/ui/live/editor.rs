//! The line being typed, and the lines typed before it.

use std::cell::RefCell;

use console::measure_text_width;
use tui_input::{Input, InputRequest};

use super::Row;
use crate::text::is_unprintable;
use crate::ui::terminal::{Direction, Key};

/// As long a line as a terminal itself would take.
const LONGEST: usize = 4096;
/// A prompt gives way until this many columns are left to type in.
const LEAST_ROOM: usize = 12;

thread_local! {
    /// Every answer of this run, the latest last.
    static TYPED: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

#[derive(Default)]
pub struct Editor {
    input: Input,
    /// How many answers back the line was recalled from.
    recalled: usize,
    /// What was being typed before that.
    draft: String,
}

impl Editor {
    pub fn text(&self) -> &str {
        self.input.value()
    }

    pub fn is_empty(&self) -> bool {
        self.text().is_empty()
    }

    /// The usual keys of a shell. Others do nothing.
    pub fn press(&mut self, key: Key) {
        let request = match key {
            Key::Ctrl('p') | Key::Arrow(Direction::Up) => return self.recall(self.recalled + 1),
            Key::Ctrl('n') | Key::Arrow(Direction::Down) => {
                return self.recall(self.recalled.saturating_sub(1));
            }
            Key::Char(letter) if !is_unprintable(letter) && self.text().len() < LONGEST => {
                InputRequest::InsertChar(letter)
            }
            Key::Tab if self.text().len() < LONGEST => InputRequest::InsertChar(' '),
            Key::Backspace => InputRequest::DeletePrevChar,
            Key::Delete | Key::Ctrl('d') => InputRequest::DeleteNextChar,
            Key::Arrow(Direction::Left) | Key::Ctrl('b') => InputRequest::GoToPrevChar,
            Key::Arrow(Direction::Right) | Key::Ctrl('f') => InputRequest::GoToNextChar,
            Key::Leap(Direction::Left) => InputRequest::GoToPrevWord,
            Key::Leap(Direction::Right) => InputRequest::GoToNextWord,
            Key::Home | Key::Ctrl('a') => InputRequest::GoToStart,
            Key::End | Key::Ctrl('e') => InputRequest::GoToEnd,
            Key::Ctrl('w') => InputRequest::DeletePrevWord,
            Key::Ctrl('u') => InputRequest::DeleteFromStart,
            Key::Ctrl('k') => InputRequest::DeleteTillEnd,
            Key::Ctrl('y') => InputRequest::Yank,
            _ => return,
        };
        self.input.handle(request);
    }

    /// Empties the line, and gives what it held.
    pub fn clear(&mut self) -> String {
        std::mem::take(self).input.value_and_reset()
    }

    /// Like [`Self::clear`], for a line that is worth recalling.
    pub fn submit(&mut self) -> String {
        let line = self.clear().trim_start_matches('\u{feff}').trim().to_owned();
        TYPED.with_borrow_mut(|typed| {
            if !line.is_empty() && typed.last() != Some(&line) {
                typed.push(line.clone());
            }
        });
        line
    }

    /// The prompt with as much of the line as fits around the caret, and the caret's column.
    pub fn row(&self, prompt: &str, width: usize) -> (Row, usize) {
        let most = width.saturating_sub(LEAST_ROOM);
        let prompt = if measure_text_width(prompt) > most {
            console::truncate_str(prompt, most, "… ")
        } else {
            prompt.into()
        };
        let start = measure_text_width(&prompt);
        let hidden = self.input.visual_scroll(width.saturating_sub(start + 1));
        let mut shown = self.text().chars();
        let mut skipped = 0;
        while skipped < hidden
            && let Some(letter) = shown.next()
        {
            skipped += measure_text_width(letter.encode_utf8(&mut [0; 4]));
        }
        let caret = start + self.input.visual_cursor().saturating_sub(skipped);
        (Row::plain(format!("{prompt}{}", shown.as_str())), caret)
    }

    fn recall(&mut self, back: usize) {
        if self.recalled == 0 {
            self.draft = self.text().to_owned();
        }
        let line = match back {
            0 => Some(self.draft.clone()),
            _ => TYPED.with_borrow(|typed| typed.iter().rev().nth(back - 1).cloned()),
        };
        if let Some(line) = line {
            (self.input, self.recalled) = (Input::new(line), back);
        }
    }
}

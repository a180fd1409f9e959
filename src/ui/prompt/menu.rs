//! A question read key by key: a line to type on, and under it any items to pick from.

use std::io;
use std::time::Duration;

use super::theme;
use crate::text::shortened;
use crate::ui::live::{Editor, Frame, Happening, Row, Screen, Window};
use crate::ui::output::note;
use crate::ui::terminal::{self, Direction, Key, Mouse};

/// `q` alone leaves a menu, once it is clear that no word is being typed.
const PAUSE_AFTER_Q: Duration = Duration::from_millis(800);

pub enum Answer {
    Picked(usize),
    Typed(String),
    Left,
}

struct Menu<'a> {
    question: &'a str,
    labels: &'a [String],
    chosen: usize,
    editor: Editor,
    window: Window,
}

/// One line stays on the screen, with the question and its answer.
pub fn read(question: &str, labels: &[String], default: usize) -> io::Result<Answer> {
    let mut screen = Screen::open(Mouse::LeftAlone)?;
    let mut menu = Menu {
        question,
        labels,
        chosen: default,
        editor: Editor::default(),
        window: Window::default(),
    };
    screen.draw(menu.frame(&screen));
    let answer = loop {
        let is_q = !labels.is_empty() && menu.editor.text() == "q";
        let answer = match screen.read(is_q.then_some(PAUSE_AFTER_Q))? {
            Happening::Key(key) => menu.press(key),
            Happening::Nothing if is_q => Some(Answer::Left),
            Happening::End => Some(Answer::Left),
            _ => None,
        };
        if let Some(answer) = answer {
            break answer;
        }
        if !labels.is_empty() || !terminal::has_input() {
            screen.draw(menu.frame(&screen));
        }
    };
    screen.erase();
    drop(screen);
    match &answer {
        Answer::Picked(index) => note(theme::answered(question, &labels[*index])),
        Answer::Typed(text) => note(format!("{}{}", theme::prompt(question), shortened(text, 200))),
        Answer::Left => {}
    }
    Ok(answer)
}

impl Menu<'_> {
    fn press(&mut self, key: Key) -> Option<Answer> {
        let (is_empty, has_items) = (self.editor.is_empty(), !self.labels.is_empty());
        match key {
            Key::Enter => {
                return Some(
                    self.highlighted()
                        .map_or_else(|| Answer::Typed(self.editor.submit()), Answer::Picked),
                );
            }
            Key::Char(' ') if self.highlighted().is_some() => {
                return self.highlighted().map(Answer::Picked);
            }
            Key::Escape | Key::Ctrl('d') if is_empty => return Some(Answer::Left),
            Key::Escape if self.highlighted().is_some() => return Some(Answer::Left),
            Key::Escape => drop(self.editor.clear()),
            Key::Arrow(Direction::Down) | Key::Tab if has_items => self.step(1),
            Key::Arrow(Direction::Up) | Key::BackTab if has_items => {
                self.step(self.labels.len() - 1)
            }
            _ => self.editor.press(key),
        }
        None
    }

    fn step(&mut self, down: usize) {
        self.chosen = (self.highlighted().unwrap_or(self.chosen) + down) % self.labels.len();
        self.editor.clear();
    }

    /// `None` while a word is being typed. `j` and `k` move down and up, as in any dialoguer menu,
    /// but stay on the line in case they turn out to begin a file's name.
    fn highlighted(&self) -> Option<usize> {
        let (count, mut index) = (self.labels.len(), self.chosen);
        for letter in self.editor.text().chars() {
            match letter {
                'j' => index += 1,
                'k' => index += count.checked_sub(1)?,
                _ => return None,
            }
        }
        index.checked_rem(count)
    }

    fn frame(&mut self, screen: &Screen) -> Frame {
        let (room, highlighted) = (screen.room(), self.highlighted());
        let (input, caret) = self.editor.row(&theme::prompt(self.question), room.cols);
        let wanted = highlighted.unwrap_or(self.chosen);
        let mut rows = vec![input];
        for index in self.window.showing(wanted..wanted + 1, room.rows - 1, self.labels.len()) {
            let draw = if highlighted == Some(index) { theme::chosen_item } else { theme::item };
            rows.push(Row::plain(draw(&self.labels[index])));
        }
        Frame { rows, caret: (0, caret) }
    }
}

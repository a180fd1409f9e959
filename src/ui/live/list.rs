//! A long list to scroll, and to narrow by typing.

use std::io;
use std::ops::Range;

use anyhow::Result;

use super::{Editor, Frame, Happening, Row, Screen, Window};
use crate::text::grouped;
use crate::ui::prompt::theme;
use crate::ui::terminal::{self, Direction, Key, Mouse};
use crate::ui::widgets::look::Look;
use crate::ui::widgets::row::Target;

/// The filter, the heading and the foot.
const FRAME_ROWS: usize = 3;
const MOST_ROWS: usize = 30;

pub trait Source {
    /// How many items these words match.
    fn narrow(&mut self, words: &str) -> Result<usize>;
    /// Explains any signs in the lines.
    const KEY: &str;

    /// A heading, and then a line for each of these items.
    fn lines(&mut self, items: Range<usize>, width: usize) -> Result<Vec<String>>;
}

/// Keeps its filter and its place from one pick to the next.
#[derive(Default)]
pub struct List {
    filter: Editor,
    chosen: usize,
    window: Window,
}

enum Step {
    Stay,
    Open,
    Leave,
}

impl List {
    /// The item's place among those that match; `None` if the player leaves.
    pub fn pick(&mut self, question: &str, source: &mut impl Source) -> Result<Option<usize>> {
        let mut screen = Screen::open(Mouse::Wanted)?;
        let (mut words, mut count) =
            (self.filter.text().to_owned(), source.narrow(self.filter.text())?);
        loop {
            self.chosen = self.chosen.min(count.saturating_sub(1));
            let frame = self.frame(question, source, count, &screen)?;
            screen.draw(frame);
            let step = self.read(&mut screen)?;
            if self.filter.text() != words {
                words = self.filter.text().to_owned();
                (count, self.chosen) = (source.narrow(&words)?, 0);
            }
            let picked = match step {
                Step::Open if count > 0 => Some(self.chosen.min(count - 1)),
                Step::Leave => None,
                Step::Open | Step::Stay => continue,
            };
            screen.erase();
            return Ok(picked);
        }
    }

    /// Letters that come in a burst are taken together, so that the list is narrowed once.
    fn read(&mut self, screen: &mut Screen) -> io::Result<Step> {
        let page = height(screen);
        loop {
            match screen.read(None)? {
                Happening::Key(Key::Enter) if self.filter.text() == "quit" => {
                    return Ok(Step::Leave);
                }
                Happening::Key(Key::Enter) => return Ok(Step::Open),
                Happening::Spot { row, .. } => {
                    self.chosen = row;
                    return Ok(Step::Open);
                }
                Happening::Key(Key::Escape | Key::Ctrl('d')) if self.filter.is_empty() => {
                    return Ok(Step::Leave);
                }
                Happening::End => return Ok(Step::Leave),
                Happening::Key(Key::Escape) => drop(self.filter.clear()),
                Happening::Key(Key::Arrow(Direction::Down)) => self.chosen += 1,
                Happening::Key(Key::Arrow(Direction::Up)) => {
                    self.chosen = self.chosen.saturating_sub(1)
                }
                Happening::Key(Key::PageDown) => self.chosen += page,
                Happening::Key(Key::PageUp) => self.chosen = self.chosen.saturating_sub(page),
                Happening::Key(Key::Home) => self.chosen = 0,
                Happening::Key(Key::End) => self.chosen = usize::MAX,
                Happening::Key(key) => {
                    self.filter.press(key);
                    if terminal::has_input() && matches!(key, Key::Char(_)) {
                        continue;
                    }
                }
                Happening::Word(_) | Happening::Step(_) | Happening::Nothing => {}
            }
            return Ok(Step::Stay);
        }
    }

    fn frame<S: Source>(
        &mut self,
        question: &str,
        source: &mut S,
        count: usize,
        screen: &Screen,
    ) -> Result<Frame> {
        let width = screen.room().cols;
        let (input, caret) = self.filter.row(&theme::prompt(question), width);
        let shown = self.window.showing(self.chosen..self.chosen + 1, height(screen), count);
        let mut lines = source.lines(shown.clone(), width.saturating_sub(2))?.into_iter();
        let mut rows = vec![input, Row::plain(theme::item(&lines.next().unwrap_or_default()))];
        for (index, line) in shown.zip(lines) {
            let text =
                if index == self.chosen { theme::chosen_item(&line) } else { theme::item(&line) };
            let mut row = Row::default();
            row.push_target(text, Look::PLAIN, Target::Spot { row: index, col: 0 });
            rows.push(row);
        }
        let foot = match count {
            0 => "Nothing matches. Esc clears the filter.".to_owned(),
            _ => format!(
                "{} of {}. Enter opens, Esc goes back. {}",
                grouped(self.chosen + 1),
                grouped(count),
                S::KEY
            ),
        };
        rows.push(Row::of(foot, Look::MUTED));
        Ok(Frame { rows, caret: (0, caret) })
    }
}

fn height(screen: &Screen) -> usize {
    screen.room().rows.saturating_sub(FRAME_ROWS).clamp(1, MOST_ROWS)
}

//! One row of a screen, and what a click on each part of it means.

use std::ops::Range;

use console::measure_text_width;

use super::look::Look;
use crate::ui::output::wrapped_to;
use crate::ui::terminal::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// A place on a board or in a list, as that counts its places.
    Spot { row: usize, col: usize },
    /// The position after so many moves.
    Step(usize),
    /// As if this word were typed.
    Word(&'static str),
    /// As if this key were pressed.
    Key(Key),
}

#[derive(Clone, Default)]
pub struct Row {
    spans: Vec<(String, Look)>,
    width: usize,
    targets: Vec<(Range<usize>, Target)>,
}

impl Row {
    /// `text` may have colours of its own.
    pub fn plain(text: impl AsRef<str>) -> Self {
        Self::of(text, Look::PLAIN)
    }

    pub fn of(text: impl AsRef<str>, look: Look) -> Self {
        let mut row = Self::default();
        row.push(text, look);
        row
    }

    pub fn wrapped(text: &str, look: Look, width: usize) -> Vec<Self> {
        wrapped_to(text, width).lines().map(|line| Self::of(line, look)).collect()
    }

    pub fn push(&mut self, text: impl AsRef<str>, look: Look) {
        let text = text.as_ref();
        self.width += measure_text_width(text);
        match self.spans.last_mut() {
            Some((last, same)) if *same == look => last.push_str(text),
            _ => self.spans.push((text.to_owned(), look)),
        }
    }

    pub fn push_target(&mut self, text: impl AsRef<str>, look: Look, target: Target) {
        let start = self.width;
        self.push(text, look);
        self.targets.push((start..self.width, target));
    }

    pub fn append(&mut self, other: Self) {
        let moved = |(range, target): (Range<usize>, Target)| {
            (range.start + self.width..range.end + self.width, target)
        };
        self.targets.extend(other.targets.into_iter().map(moved));
        self.spans.extend(other.spans);
        self.width += other.width;
    }

    /// Side by side, on as many rows as it takes.
    pub fn flowed(parts: impl IntoIterator<Item = Self>, gap: &str, width: usize) -> Vec<Self> {
        let mut rows: Vec<Self> = Vec::new();
        for part in parts {
            match rows.last_mut() {
                Some(row) if row.width + measure_text_width(gap) + part.width <= width => {
                    row.push(gap, Look::MUTED);
                    row.append(part);
                }
                _ => rows.push(part),
            }
        }
        rows
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn target_at(&self, col: usize) -> Option<Target> {
        self.targets.iter().find(|(range, _)| range.contains(&col)).map(|&(_, target)| target)
    }

    pub fn painted(&self) -> String {
        self.spans.iter().map(|(text, look)| look.paint(text)).collect()
    }
}

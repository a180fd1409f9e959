//! Pictures of a position, in cells of any size. A dot is a `+`, or its number.
//!
//! `rows` finds the rows of dots, and `count` tells how many diagrams they make. If that is one,
//! `grid` accounts for every sign in it and around it.

mod count;
mod grid;
mod rows;
#[cfg(test)]
mod tests;

use std::ops::Range;

use super::BadNotation;
use crate::dots::{Game, Player};
use rows::DotRow;

const LEVEL: &str = "-=_─━═";
const UPRIGHT: &str = "|#│┃║";
const TAB: usize = 8;

pub struct Diagrams<'a> {
    lines: Vec<TextLine<'a>>,
    /// Of `+` signs, and of numbers. Each is in the order of the text.
    rows: [Vec<DotRow>; 2],
}

/// A line by column, with tabs as a terminal shows them.
struct TextLine<'a> {
    /// From 1.
    number: usize,
    text: &'a str,
    signs: Vec<char>,
}

impl<'a> Diagrams<'a> {
    /// `None` if the text has no row of dots.
    pub fn find(text: &'a str) -> Option<Self> {
        let lines: Vec<TextLine> = text.lines().zip(1..).map(TextLine::new).collect();
        let rows = [rows::of_plus_signs(&lines), rows::of_numbers(&lines)];
        rows.iter().any(|rows| !rows.is_empty()).then_some(Self { lines, rows })
    }

    pub fn read(&self, to_move: Player) -> Result<Game, BadNotation> {
        let [plain, numbered] = &self.rows;
        let count = count::diagrams(plain, &self.lines)? + count::diagrams(numbered, &self.lines)?;
        if count > 1 {
            return Err(BadNotation::Several(count));
        }
        grid::read(if plain.is_empty() { numbered } else { plain }, &self.lines, to_move)
    }
}

/// For a text that is nothing else: whether it was meant as a diagram, and why it is none.
pub fn without_dots(text: &str) -> Option<BadNotation> {
    let is_drawn = |line: &TextLine| {
        let has_a_stroke = line.signs.iter().any(|&sign| sign == '+' || is_upright(sign))
            || line.signs.windows(2).any(|pair| pair.iter().all(|&sign| is_level(sign)))
            || line.text.matches(['*', '•', '·', '.', 'o']).count() * 4
                > line.text.trim().len().max(4);
        has_a_stroke && !line.has_words(0..line.signs.len()) && !line.text.contains(['[', '{', '<'])
    };
    let line = text.lines().zip(1..).map(TextLine::new).find(is_drawn)?;
    Some(line.refuse(
        "this looks like a diagram, but its rows of dots cannot be found. Draw each dot as +, or number them from 0",
    ))
}

impl<'a> TextLine<'a> {
    fn new((text, number): (&'a str, usize)) -> Self {
        let mut signs = Vec::new();
        for sign in text.chars() {
            match sign {
                '\t' => signs.resize((signs.len() + 1).next_multiple_of(TAB), ' '),
                _ => signs.push(sign),
            }
        }
        Self { number, text, signs }
    }

    /// As much of those columns as the line has.
    fn part(&self, columns: Range<usize>) -> &[char] {
        let end = columns.end.min(self.signs.len());
        &self.signs[columns.start.min(end)..end]
    }

    /// A letter by itself may be a label, an owner or a slip.
    fn has_words(&self, columns: Range<usize>) -> bool {
        self.part(columns).windows(2).any(|pair| pair.iter().all(|sign| sign.is_alphabetic()))
    }

    /// Whether, across these columns, it is somebody's remark and no part of a grid.
    fn is_a_note(&self, columns: Range<usize>) -> bool {
        let is_drawn = |&sign: &char| sign == '+' || is_upright(sign);
        self.has_words(columns.clone()) && !self.part(columns).iter().any(is_drawn)
    }

    fn refuse(&self, cause: &str) -> BadNotation {
        BadNotation::at(format!("line {}", self.number), self.text.trim(), cause)
    }

    fn refuse_at(&self, column: usize, cause: &str) -> BadNotation {
        let place = format!("line {}, column {}", self.number, column + 1);
        BadNotation::at(place, &self.signs[column].to_string(), cause)
    }
}

fn is_level(sign: char) -> bool {
    LEVEL.contains(sign)
}

fn is_upright(sign: char) -> bool {
    UPRIGHT.contains(sign)
}

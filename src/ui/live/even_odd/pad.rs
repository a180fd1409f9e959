//! The three ways to give a turn: typed, by the cursor, or by a click.

use crate::even_odd::Move;
use crate::play::even_odd::Action;
use crate::ui::command::{Command, Request};
use crate::ui::live::Input;
use crate::ui::prompt::even_odd::{PartTurn, words};
use crate::ui::terminal::Direction;

pub struct Pad {
    side: usize,
    cursor: (usize, usize),
    /// After a typed turn, so that a script's stray empty line picks nothing.
    is_hidden: bool,
    turn: PartTurn,
    /// The row and the column came from the cursor, and typing may still replace them.
    is_picked: bool,
    /// The cursor was moved to its cell, so a number that can be no row is meant for that cell.
    is_aimed: bool,
}

impl Pad {
    pub fn new(side: usize) -> Self {
        Self {
            side,
            cursor: (0, 0),
            is_hidden: false,
            turn: PartTurn::default(),
            is_picked: false,
            is_aimed: false,
        }
    }

    pub fn prompt(&self) -> String {
        let prompt = self.turn.prompt(self.side);
        match self.turn.numbers[..] {
            [row, col] => format!("{prompt} for row {row}, column {col}"),
            _ => prompt,
        }
    }

    /// The cell that `typed` points to so far, or else the cursor's.
    pub fn cursor(&self, typed: &str) -> Option<(usize, usize)> {
        match self.numbers_with(typed)[..] {
            [row] if row < self.side => Some((row, self.cursor.1)),
            [row, col, ..] if row < self.side && col < self.side => Some((row, col)),
            _ => (!self.is_hidden).then_some(self.cursor),
        }
    }

    /// The move that Enter would make now.
    pub fn preview(&self, typed: &str) -> Option<Move> {
        let [row, col, value] = self.numbers_with(typed)[..] else { return None };
        let value = u32::try_from(value).ok().filter(|&value| value <= Move::MAX_VALUE)?;
        (row < self.side && col < self.side).then_some(Move { row, col, value })
    }

    pub fn point_at(&mut self, Move { row, col, .. }: Move) {
        *self = Self { cursor: (row, col), is_aimed: true, ..Self::new(self.side) };
    }

    /// An error is the reason for a refusal.
    pub fn handle(&mut self, input: Input) -> Result<Option<Command<Action>>, String> {
        match input {
            Input::Line(line) => return self.enter(&line),
            Input::Button(word) => return self.add(word),
            Input::Enter if !self.turn.numbers.is_empty() => return self.add(""),
            Input::Enter if self.is_hidden => self.is_hidden = false,
            Input::Enter => self.pick(self.cursor),
            Input::Spot { row, col } => self.pick((row, col)),
            Input::Step(_) => {}
            Input::Arrow(direction) => self.step(direction),
            Input::Escape if !self.turn.numbers.is_empty() => {
                *self = Self { cursor: self.cursor, ..Self::new(self.side) }
            }
            Input::Escape | Input::End => return Ok(Some(Command::Request(Request::Quit))),
        }
        Ok(None)
    }

    fn enter(&mut self, line: &str) -> Result<Option<Command<Action>>, String> {
        if self.is_picked && numbers_in(line).len() > 1 {
            (self.turn, self.is_picked) = (PartTurn::default(), false);
        }
        if self.is_a_value_for_the_cursor(&numbers_in(line)) {
            self.pick(self.cursor);
        }
        let was_typed = !self.is_picked;
        let command = self.add(line)?;
        if let Some(Command::Move(Action::Write(step))) = command {
            (self.cursor, self.is_hidden) = ((step.row, step.col), was_typed);
            self.is_aimed = false;
        }
        Ok(command)
    }

    fn add(&mut self, line: &str) -> Result<Option<Command<Action>>, String> {
        let command = self.turn.add(line, self.side)?;
        self.is_picked &= command.is_none();
        Ok(command)
    }

    fn pick(&mut self, (row, col): (usize, usize)) {
        (self.cursor, self.is_hidden) = ((row, col), false);
        (self.turn.numbers, self.is_picked) = (vec![row, col], true);
    }

    fn step(&mut self, direction: Direction) {
        let ((row, col), last) = (self.cursor("").unwrap_or(self.cursor), self.side - 1);
        let cursor = match direction {
            Direction::Up => (row.saturating_sub(1), col),
            Direction::Down => (last.min(row + 1), col),
            Direction::Left => (row, col.saturating_sub(1)),
            Direction::Right => (row, last.min(col + 1)),
        };
        *self = Self { cursor, is_aimed: true, ..Self::new(self.side) };
    }

    fn numbers_with(&self, typed: &str) -> Vec<usize> {
        let typed = numbers_in(typed);
        if self.is_a_value_for_the_cursor(&typed) {
            vec![self.cursor.0, self.cursor.1, typed[0]]
        } else if self.is_picked && typed.len() > 1 {
            typed
        } else {
            [self.turn.numbers.clone(), typed].concat()
        }
    }

    fn is_a_value_for_the_cursor(&self, typed: &[usize]) -> bool {
        let is_no_row =
            matches!(typed, [only] if (self.side..=Move::MAX_VALUE as usize).contains(only));
        self.is_aimed && self.turn.numbers.is_empty() && is_no_row
    }
}

/// None unless all of it is numbers.
fn numbers_in(text: &str) -> Vec<usize> {
    let numbers: Result<_, _> = words(text).into_iter().map(str::parse).collect();
    numbers.unwrap_or_default()
}

//! The three ways to draw a line: typed, by the cursor, or by a click.

use anyhow::Result;

use crate::dots::{DotPair, Game, Grid, Line};
use crate::ui::command::{Command, Request};
use crate::ui::live::Input;
use crate::ui::prompt::dots::parse;
use crate::ui::terminal::Direction;

pub struct Pad {
    grid: Grid,
    cursor: Line,
    /// After a typed move, so that a script's stray empty line draws nothing.
    is_hidden: bool,
}

impl Pad {
    pub fn new(grid: Grid) -> Self {
        Self { grid, cursor: grid.line_right_of(0, 0), is_hidden: false }
    }

    /// The line that `typed` names last, or else the cursor's.
    pub fn cursor(&self, typed: &str) -> Option<Line> {
        let named = DotPair::list(typed).ok().and_then(|pairs| pairs.last()?.line(self.grid).ok());
        named.or((!self.is_hidden).then_some(self.cursor))
    }

    pub fn point_at(&mut self, line: Line) {
        (self.cursor, self.is_hidden) = (line, false);
    }

    /// Goes to a line, and stays hidden if it was.
    pub fn follow(&mut self, line: Line) {
        self.cursor = line;
    }

    /// An error is the reason for a refusal.
    pub fn handle(&mut self, input: Input, game: &Game) -> Result<Option<Command<Vec<Line>>>> {
        let line = match input {
            Input::Line(text) => {
                let command = parse(&text, game)?;
                if let Command::Move(lines) = &command {
                    (self.cursor, self.is_hidden) = (lines[lines.len() - 1], true);
                }
                return Ok(Some(command));
            }
            Input::Button(word) => return parse(word, game).map(Some),
            Input::Escape | Input::End => return Ok(Some(Command::Request(Request::Quit))),
            Input::Step(_) => return Ok(None),
            Input::Arrow(direction) => {
                self.step(direction);
                return Ok(None);
            }
            Input::Enter if self.is_hidden => {
                self.is_hidden = false;
                return Ok(None);
            }
            Input::Enter => self.cursor,
            Input::Spot { row, col } => self.grid.line_at(row, col).unwrap_or(self.cursor),
        };
        self.point_at(line);
        Ok(Some(Command::Move(vec![game.open_line(game.name(line))?])))
    }

    /// Left and right keep to a row of lines. Up and down go to the next such row, from a level
    /// line to the upright one at its left end and back.
    pub fn step(&mut self, direction: Direction) {
        let (row, col) = self.grid.midpoint(self.cursor);
        let is_at_the_right = col == 2 * (self.grid.cols() - 1);
        let across = if is_at_the_right { col - 1 } else { col ^ 1 };
        let (row, col) = match direction {
            Direction::Up => (row.wrapping_sub(1), across),
            Direction::Down => (row + 1, across),
            Direction::Left => (row, col.wrapping_sub(2)),
            Direction::Right => (row, col + 2),
        };
        self.point_at(self.grid.line_at(row, col).unwrap_or(self.cursor));
    }
}

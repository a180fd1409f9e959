//! Asks for a move of dots and boxes.

use anyhow::Result;

use super::dialogue;
use crate::dots::{Game, IllegalMove, Line};
use crate::ui::command::{Command, Request};
use crate::ui::report::dots;

/// The end of the input counts as `quit`.
pub fn ask(game: &Game) -> Result<Command<Line>> {
    let command = dialogue::ask(&dots::prompt(game), |text| parse(text, game))?;
    Ok(command.unwrap_or(Command::Request(Request::Quit)))
}

fn parse(text: &str, game: &Game) -> Result<Command<Line>, IllegalMove> {
    match Request::find(text) {
        Some(request) => Ok(Command::Request(request)),
        None => game.open_line(text.parse()?).map(Command::Move),
    }
}

//! Asks for moves of dots and boxes.

use anyhow::{Result, ensure};

use super::dialogue;
use crate::dots::engine::taking::run_of_boxes;
use crate::dots::{DotPair, Game, IllegalMove, Line};
use crate::ui::command::{Command, Request};
use crate::ui::report::dots;

/// The end of the input counts as `quit`.
pub fn ask(game: &Game) -> Result<Command<Vec<Line>>> {
    let command = dialogue::ask(&dots::prompt(game), |text| parse(text, game))?;
    Ok(command.unwrap_or(Command::Request(Request::Quit)))
}

/// One line or more, all of them open. A fault in any refuses them all.
pub fn parse(text: &str, game: &Game) -> Result<Command<Vec<Line>>> {
    if let Some(request) = Request::find(text) {
        return Ok(Command::Request(request));
    }
    if text.eq_ignore_ascii_case("take") {
        let lines = run_of_boxes(game.position());
        ensure!(!lines.is_empty(), "no box has three sides, so there is none to take");
        return Ok(Command::Move(lines));
    }
    let (mut ahead, mut lines) = (game.clone(), Vec::new());
    for pair in DotPair::list(text)? {
        lines.push(ahead.play(ahead.open_line(pair)?).line);
    }
    ensure!(!lines.is_empty(), IllegalMove::Unreadable);
    Ok(Command::Move(lines))
}

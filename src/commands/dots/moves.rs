//! The moves of one game of dots and boxes, and what is shown when it ends.

use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result};

use super::live;
use crate::commands::session::{self, Ending};
use crate::commands::{App, pictures};
use crate::dots::Game;
use crate::play::Planned;
use crate::play::Thinker;
use crate::play::dots::{Action, DotsPlay, Event};
use crate::ui::command::{Command, Request};
use crate::ui::output::{note, say, show};
use crate::ui::report::dots::{self, grid};
use crate::ui::{charts, prompt, terminal};

/// Plays from wherever the game stands.
pub fn play(app: &App, mut play: DotsPlay, out: Option<&Path>) -> Result<Ending> {
    let is_live = terminal::is_live();
    if is_live {
        live::play(&mut play, None)?
    } else {
        by_lines(&mut play)?
    }
    let (id, game, log) = (play.id()?, play.game(), play.log());
    let position = if is_live { live::picture_of(game) } else { grid::coloured(game) };
    if !game.is_over() {
        if is_live {
            show(format!("\n{position}\n\n{}", dots::score(game)))?;
        }
        return session::pause(id);
    }
    if !charts::are_shown() {
        show(format!("\n{}", dots::sketch(log)))?;
    }
    pictures::save_game_after_play(app, id, out)?;
    show(format!("\n{position}\n\n{}", dots::verdict(game, log.opponent)))?;
    session::finish(id)
}

/// Until the game is over or the player leaves it.
fn by_lines(play: &mut DotsPlay) -> Result<()> {
    let (mut thinker, mut planned) = (play.thinker()?, Planned::default());
    note(dots::HOW_TO_MOVE);
    let mut started = begin_move(play)?;
    while !play.game().is_over() {
        let action = if play.is_computers_move() {
            thinker
                .reply(play.game(), None)
                .map(|best| Action::Draw(best.line))
                .context("the computer found no line to draw")?
        } else if let Some(action) = ask(play.game(), &mut thinker, &mut planned)? {
            action
        } else {
            break;
        };
        let event = play.apply(action, started.elapsed())?;
        match event {
            Event::NothingToUndo => note(dots::event(&event, play.game())),
            _ => say(dots::event(&event, play.game()))?,
        }
        if let (Event::Drew, Some(remark)) = (&event, dots::remark(play)) {
            say(remark)?;
        }
        if matches!(event, Event::Drew | Event::TookBack(_)) {
            started = if planned.is_empty() { begin_move(play)? } else { Instant::now() };
        }
    }
    Ok(())
}

fn begin_move(play: &DotsPlay) -> Result<Instant> {
    if !play.game().is_over() && !play.is_computers_move() {
        show(format!("\n{}", grid::coloured(play.game())))?;
    }
    Ok(Instant::now())
}

/// `None` if the player leaves.
fn ask(game: &Game, thinker: &mut Thinker, planned: &mut Planned) -> Result<Option<Action>> {
    loop {
        match planned.next(game) {
            Ok(Some(line)) => return Ok(Some(Action::Draw(line))),
            Ok(None) => {}
            Err(reason) => {
                show(format!("\n{}", grid::coloured(game)))?;
                prompt::dialogue::refuse(reason);
            }
        }
        match prompt::dots::ask(game)? {
            Command::Move(lines) => planned.add(lines),
            Command::Request(Request::Hint) => {
                return Ok(thinker.advice(game, None)?.map(Action::TakeHint));
            }
            Command::Request(Request::Undo) => return Ok(Some(Action::Undo)),
            Command::Request(Request::Quit) => return Ok(None),
            Command::Request(Request::Help) => show(format!("\n{}", dots::RULES))?,
            Command::Request(Request::Board) => show(format!("\n{}", grid::coloured(game)))?,
        }
    }
}

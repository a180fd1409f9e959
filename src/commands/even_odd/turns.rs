//! The turns of one Even/Odd game, and what is shown when it ends.

use std::path::Path;
use std::time::Instant;

use anyhow::Result;

use super::live;
use crate::clock::today;
use crate::commands::session::{self, Ending};
use crate::commands::{App, pictures};
use crate::play::even_odd::{Action, EvenOddPlay, Event};
use crate::ui::command::{Command, Request};
use crate::ui::output::{note, say, show, warn};
use crate::ui::report::even_odd;
use crate::ui::{charts, prompt, terminal};

/// Plays from wherever the game stands.
pub fn play(app: &App, mut play: EvenOddPlay, out: Option<&Path>) -> Result<Ending> {
    let log = play.log();
    match even_odd::par(&log.board, log.par, log.style) {
        Some(par) => say(par)?,
        None => warn(even_odd::ODD_SIDE),
    }
    let is_live = terminal::is_live();
    if is_live {
        live::play(&mut play, None)?
    } else {
        by_lines(&mut play)?
    }
    // The line dialogue has printed the board already.
    let show_the_board =
        || if is_live { show(format!("\n{}", live::picture_of(play.game()))) } else { Ok(()) };
    if !play.game().is_over() {
        show_the_board()?;
        return session::pause(play.id()?);
    }

    say(format!("\n{}", even_odd::lists(play.log())))?;
    if let Some(sketch) = even_odd::sketch(play.log()).filter(|_| !charts::are_shown()) {
        show(sketch)?;
    }
    pictures::save_game_after_play(app, play.id()?, out)?;
    show_the_board()?;
    // The verdict comes last, where it stays on a small screen.
    say(format!("\n{}", even_odd::ending(play.game(), &play.report(today())?)))?;
    session::finish(play.id()?)
}

/// Until the game is over or the player leaves it.
fn by_lines(play: &mut EvenOddPlay) -> Result<()> {
    note(even_odd::HOW_TO_MOVE);
    show(even_odd::position(play.game()))?;
    let mut started = begin_turn(play)?;
    while !play.game().is_over() {
        let action = match prompt::even_odd::ask(play.game().board().size())? {
            Command::Move(action) => action,
            Command::Request(Request::Hint) => Action::Hint,
            Command::Request(Request::Undo) => Action::Undo,
            Command::Request(Request::Quit) => break,
            Command::Request(Request::Help) => {
                show(format!("\n{}", even_odd::RULES))?;
                continue;
            }
            Command::Request(Request::Board) => {
                show(even_odd::position(play.game()))?;
                continue;
            }
        };
        let event = play.apply(action, started.elapsed())?;
        match even_odd::event(&event) {
            Some(text) if event == Event::NothingToUndo => note(text),
            Some(text) => say(text)?,
            None => {}
        }
        if matches!(event, Event::Wrote | Event::TookBack(_)) {
            show(even_odd::position(play.game()))?;
            started = begin_turn(play)?;
        }
    }
    Ok(())
}

fn begin_turn(play: &EvenOddPlay) -> Result<Instant> {
    if !play.game().is_over() {
        say(even_odd::standing(play.game()))?;
    }
    Ok(Instant::now())
}

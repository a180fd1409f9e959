//! The moves of one game of dots and boxes, and what is shown when it ends.

use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result};

use crate::clock::millis;
use crate::commands::recording::{Ending, Recording};
use crate::commands::{App, pictures};
use crate::dots::engine::{Computer, Limits, Solver, hint, memory_for};
use crate::dots::{DotPair, Game, Line, Player, Position};
use crate::history::{DotsLog, Log, LoggedMove, Opponent};
use crate::ui::output::{note, say, show};
use crate::ui::prompt::dialogue::{
    Request, {self},
};
use crate::ui::report::dots;
use crate::ui::report::dots::grid;

/// Plays from wherever the log stands. Each move is committed before the next is asked for.
pub fn play(
    app: &App,
    mut recording: Recording,
    mut log: DotsLog,
    out: Option<&Path>,
) -> Result<Ending> {
    let mut game = log.replay()?;
    let time = millis(log.time_ms);
    let mut computer = match log.opponent {
        Opponent::Computer(level) => {
            // Sized for the empty grid, since undo can lead back there.
            Some(Computer::new(level, &Position::empty(log.size), memory_for(time))?)
        }
        Opponent::Human => None,
    };
    note(dots::HOW_TO_MOVE);

    while !game.is_over() {
        let started = Instant::now();
        let action = match computer.as_mut().filter(|_| game.to_move() == Player::B) {
            Some(computer) => {
                let line = computer.choose(&game, recording.seed(), Limits::time(time));
                Action::Draw(line.context("the computer found no line to draw")?)
            }
            None => ask_for_move(&mut recording, &mut log, &game)?,
        };
        match action {
            Action::Draw(line) => {
                log.moves.push(LoggedMove::of(
                    game.play(line),
                    log.size,
                    Some(started.elapsed().into()),
                ));
                recording.save(Log::Dots(log.clone()))?;
                dots::last_move(&game).map(say).transpose()?;
            }
            Action::Undone(pair) => {
                game = log.replay()?;
                say(format!("Took back {pair}."))?;
            }
            Action::Quit => return recording.pause(),
        }
    }
    show(format!("\n{}", dots::sketch(&log)))?;
    pictures::save_game_after_play(app, recording.id(), out)?;
    show(format!("\n{}\n\n{}", grid::coloured(&game), dots::verdict(&game, log.opponent)))?;
    say(format!("`evenodd show {} --review` marks the moves that lost boxes.", recording.id()))?;
    Ok(Ending::Finished)
}

enum Action {
    Draw(Line),
    Undone(DotPair),
    Quit,
}

/// Serves requests that leave the grid as it is, until there is one that does not.
fn ask_for_move(recording: &mut Recording, log: &mut DotsLog, game: &Game) -> Result<Action> {
    enum Answer {
        Draw(Line),
        Request(Request),
    }

    show(format!("\n{}", grid::coloured(game)))?;
    let prompt = dots::prompt(game);
    let parse = |text: &str| match Request::find(text) {
        Some(request) => Ok(Answer::Request(request)),
        None => text.parse().and_then(|pair| game.open_line(pair)).map(Answer::Draw),
    };
    loop {
        match dialogue::ask(&prompt, parse)? {
            Some(Answer::Draw(line)) => return Ok(Action::Draw(line)),
            Some(Answer::Request(Request::Quit)) | None => return Ok(Action::Quit),
            Some(Answer::Request(Request::Help)) => show(format!("\n{}", dots::RULES))?,
            Some(Answer::Request(Request::Board)) => show(format!("\n{}", grid::coloured(game)))?,
            Some(Answer::Request(Request::Hint)) => {
                log.hints = log.hints.saturating_add(1);
                recording.save(Log::Dots(log.clone()))?;
                let time = millis(log.time_ms);
                let mut solver = Solver::new(game.position(), memory_for(time), 1)?;
                let answer = solver.best_move(
                    game,
                    &mut Computer::dice(game, recording.seed()),
                    Limits::time(time),
                );
                answer
                    .map(|answer| {
                        say(format!("Hint: {}", dots::hint(&hint::Hint::of(game, answer))))
                    })
                    .transpose()?;
            }
            Some(Answer::Request(Request::Undo)) => match log.undo() {
                Some(pair) => {
                    return recording.save(Log::Dots(log.clone())).map(|()| Action::Undone(pair));
                }
                None => note("There is no move to undo."),
            },
        }
    }
}

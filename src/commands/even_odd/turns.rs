//! The turns of one Even/Odd game, and what is shown when it ends.

use std::path::Path;
use std::time::Instant;

use anyhow::Result;

use crate::clock::today;
use crate::commands::recording::{Ending, Recording, SessionGames};
use crate::commands::{App, pictures};
use crate::even_odd::hint::hint;
use crate::even_odd::review::EvenOddReview;
use crate::even_odd::{Game, Move};
use crate::history::{EvenOddLog, GameId, Kind, Log, Summary};
use crate::text::{counted, signed};
use crate::ui::output::{note, say, show, warn};
use crate::ui::prompt;
use crate::ui::prompt::dialogue::Request;
use crate::ui::prompt::even_odd::Answer;
use crate::ui::report::even_odd;
use crate::ui::report::even_odd::review;

/// Plays from wherever the log stands. Each turn is committed before anything more is shown.
pub fn play(
    app: &App,
    mut recording: Recording,
    mut log: EvenOddLog,
    out: Option<&Path>,
) -> Result<Ending> {
    let mut game = log.replay(recording.seed())?;
    match even_odd::par(&log.board, log.par, log.style) {
        Some(par) => say(par)?,
        None => warn(even_odd::ODD_SIDE),
    }
    note(even_odd::HOW_TO_MOVE);
    show(even_odd::position(&game))?;

    while !log.finished {
        say(even_odd::standing(&game))?;
        let started = Instant::now();
        match ask_for_turn(&mut recording, &mut log, &game)? {
            Action::Write(step) => {
                log.push(game.play(step)?, started.elapsed().into());
                log.finished = game.turns_left() == 0;
                recording.save(Log::EvenOdd(log.clone()))?;
                show(even_odd::position(&game))?;
            }
            Action::End => {
                game.stop();
                log.finished = true;
                recording.save(Log::EvenOdd(log.clone()))?;
            }
            Action::Undone(step) => {
                game = log.replay(recording.seed())?;
                say(format!("Took back {}.", even_odd::board::placed(step)))?;
                show(even_odd::position(&game))?;
            }
            Action::Quit => return recording.pause(),
        }
    }
    report(app, recording.id(), &log, &game, out)?;
    Ok(Ending::Finished)
}

enum Action {
    Write(Move),
    End,
    Undone(Move),
    Quit,
}

/// Serves requests that leave the board as it is, until there is one that does not.
fn ask_for_turn(recording: &mut Recording, log: &mut EvenOddLog, game: &Game) -> Result<Action> {
    loop {
        match prompt::even_odd::ask(game.board().size())? {
            Answer::Write(step) => return Ok(Action::Write(step)),
            Answer::End => return Ok(Action::End),
            Answer::Request(Request::Quit) => return Ok(Action::Quit),
            Answer::Request(Request::Help) => show(format!("\n{}", even_odd::RULES))?,
            Answer::Request(Request::Board) => show(even_odd::position(game))?,
            Answer::Request(Request::Hint) => {
                log.hints = log.hints.saturating_add(1);
                recording.save(Log::EvenOdd(log.clone()))?;
                say(format!("Hint: {}", even_odd::hint(&hint(game))))?;
            }
            Answer::Request(Request::Undo) => match log.undo() {
                Some(step) => {
                    return recording
                        .save(Log::EvenOdd(log.clone()))
                        .map(|()| Action::Undone(step));
                }
                None => note("There is no turn to undo."),
            },
        }
    }
}

fn report(app: &App, id: GameId, log: &EvenOddLog, game: &Game, out: Option<&Path>) -> Result<()> {
    let store = app.store()?;
    let summary = store.load(id)?.summary;
    say(format!("\n{}", even_odd::lists(log)))?;
    even_odd::sketch(log).map(show).transpose()?;
    pictures::save_game_after_play(app, id, out)?;

    // The verdict comes last, where it stays on a small screen.
    say(format!("\n{}", even_odd::result(game)))?;
    even_odd::against_par(&summary, store.best_before(&summary)?).map(say).transpose()?;
    review::lessons(&EvenOddReview::of(game)).try_for_each(say)?;
    let session = SessionGames::load(app, Some(summary.session), Kind::EvenOdd)?.record;
    let all_time = store.total_points(&summary.player)?;
    say(format!(
        "Total points: {} this session, {} all time.",
        signed(session.points),
        signed(all_time)
    ))?;
    if summary.daily().is_some() { report_daily(app, &summary) } else { Ok(()) }
}

fn report_daily(app: &App, game: &Summary) -> Result<()> {
    let dailies = app.store()?.dailies(&game.player)?;
    let streak = dailies.streak(today());
    say(format!(
        "\nDaily streak: {} (longest {}).",
        counted(streak.current, "day"),
        streak.longest
    ))?;
    let counts =
        game.daily().and_then(|date| dailies.on(date)).is_some_and(|attempt| attempt.id == game.id);
    match even_odd::share_line(game, streak).filter(|_| counts) {
        Some(line) => show(format!("Share: {line}"))?,
        None => say("That was practice, so the streak is as it was.")?,
    }
    Ok(())
}

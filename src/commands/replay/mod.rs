//! `evenodd replay`

mod dots;
mod even_odd;
mod stepping;

use anyhow::{Context, Result, bail};
use dots::DotsReplay;
use even_odd::EvenOddReplay;
use stepping::Replayed;

use super::{App, show, thinking};
use crate::cli::Replay;
use crate::dots::engine::Level;
use crate::history::{GameId, Log, Opponent, Status};
use crate::play::{Analysis, mark_as_assisted};
use crate::store::Stored;
use crate::ui::output::{self, note, say};
use crate::ui::prompt::dialogue;
use crate::ui::report::summary::{describe, verdict};
use crate::ui::terminal;

pub fn run(app: &App, args: Replay) -> Result<()> {
    let (store, Replay { id, round, review }) = (app.store()?, args);
    let stored = store.load(id)?;
    stored
        .entry
        .outcome()
        .with_context(|| format!("game {id} is damaged; `evenodd doctor` checks them all"))?;
    say(format!("Game {id}: {}. {}.", describe(&stored.summary), verdict(&stored.summary)))?;

    // Analysis would be help in a game that can still be played on.
    let mut unfinished = (stored.summary.outcome.status == Status::Unfinished).then_some(&stored);
    if let Some(stored) = unfinished.take_if(|_| review.review) {
        mark_as_assisted(store, stored)?;
    }
    let expert = Opponent::Computer(Level::Expert);
    let (game, opponent) = match (&stored.entry.log, round) {
        (_, Some(round)) => (show::round_of(id, &stored.entry, round)?, expert),
        (Log::EvenOdd(log), None) => {
            return present(app, EvenOddReplay::of(log.clone(), stored.entry.seed)?, unfinished);
        }
        (Log::Dots(log), None) => (log.replay()?, log.opponent),
        (Log::Simulation(log), None) => (log.replay()?, expert),
        (Log::Match(_), None) => {
            bail!("game {id} is a match of many games. Choose one with --round K.")
        }
    };
    game.grid().playable().context("this game cannot be replayed; `evenodd show` tells it")?;
    let mut analysis = Analysis::load(store, id, game)?;
    if review.review && !terminal::is_live() {
        thinking::finish(&mut analysis, review.time_ms)?;
    }
    of_dots(app, analysis, opponent, unfinished, review.time_ms)
}

/// `opponent` is who a game played on from it is against.
pub fn of_dots(
    app: &App,
    analysis: Analysis,
    opponent: Opponent,
    unfinished: Option<&Stored>,
    time_ms: Option<u32>,
) -> Result<()> {
    present(app, DotsReplay::of(analysis, opponent, time_ms), unfinished)
}

/// After a game. On a live board the question also takes `replay`, and is then asked again.
pub fn ask_for_another(app: &App, id: GameId) -> Result<bool> {
    let is_offered = terminal::is_live();
    loop {
        if is_offered {
            note("Type r to replay it now.");
        }
        let parse = |answer: &str| match answer.to_lowercase().as_str() {
            "r" | "replay" if is_offered => Ok(None),
            _ => dialogue::yes_or_no(answer).map(Some),
        };
        match dialogue::ask("Another game? (y/n)", parse)? {
            Some(None) => run(app, Replay::of(id))?,
            answer => return Ok(answer.flatten().unwrap_or(false)),
        }
    }
}

fn present(app: &App, mut game: impl Replayed, unfinished: Option<&Stored>) -> Result<()> {
    if terminal::is_live() {
        return stepping::run(app, game, unfinished);
    }
    if unfinished.is_none() {
        game.reveal();
    }
    for at in 0..=game.last() {
        say(format!("\n{}", game.comment(at)))?;
        output::show(game.printed(at))?;
    }
    if unfinished.is_some() {
        note("The game is unfinished. --review adds the analysis, and marks it as assisted.");
    }
    Ok(())
}

//! One game from wherever it stands, and what is shown when it ends and when play stops.

use std::path::Path;
use std::slice;

use anyhow::Result;

use super::{App, pictures, replay};
use crate::cli;
use crate::clock::today;
use crate::history::stats::Record;
use crate::history::{Filter, GameId, Kind, SessionId};
use crate::play::SessionGames;
use crate::play::dots::DotsPlay;
use crate::play::even_odd::EvenOddPlay;
use crate::ui::output::{Output, say, show, warn};
use crate::ui::prompt::{self, AfterAGame};
use crate::ui::report::{dots, even_odd, sketch};
use crate::ui::screens::dots::DotsScreen;
use crate::ui::screens::even_odd::EvenOddScreen;
use crate::ui::{self, charts};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Finished,
    Paused,
}

pub fn even_odd(app: &App, play: EvenOddPlay, out: Option<&Path>) -> Result<Ending> {
    let log = play.log();
    match even_odd::par(&log.board, log.par, log.style) {
        Some(par) => say(par)?,
        None => warn(even_odd::ODD_SIDE),
    }
    let mut screen = EvenOddScreen::new(play)?;
    ui::run(&mut screen)?;
    let play = screen.play;
    if !play.game().is_over() {
        return Ok(Ending::Paused);
    }
    say(format!("\n{}", even_odd::lists(play.log())))?;
    even_odd::sketch(play.log()).into_iter().try_for_each(charts::stand_in)?;
    let verdict = even_odd::ending(play.game(), &play.report(today())?);
    finish(app, play.id()?, verdict, out)
}

pub fn dots(app: &App, play: DotsPlay, out: Option<&Path>) -> Result<Ending> {
    let mut screen = DotsScreen::new(play)?;
    ui::run(&mut screen)?;
    let play = screen.into_play();
    if !play.game().is_over() {
        return Ok(Ending::Paused);
    }
    charts::stand_in(format!("\n{}", dots::sketch(play.log())))?;
    let verdict = dots::verdict(play.game(), play.log().opponent);
    finish(app, play.id()?, verdict, out)
}

fn finish(app: &App, id: GameId, verdict: String, out: Option<&Path>) -> Result<Ending> {
    let chart = pictures::of_game(app.store()?, id, &cli::ReviewFlags::default())?;
    pictures::save_and_list(app, slice::from_ref(&chart), out)?;
    let pointer =
        format!("`evenodd replay {id}` steps through the game, and shows the better moves.");
    if charts::are_shown() {
        // Every row below the chart is taken from it.
        say(pointer)?;
        charts::display_above(&chart, &Output::saying(&verdict))?;
        say(verdict)?;
    } else {
        say(format!("\n{verdict}\n{pointer}"))?;
    }
    Ok(Ending::Finished)
}

/// The game that has just ended can be replayed first.
pub fn wants_another(app: &App, id: GameId) -> Result<bool> {
    loop {
        match prompt::another_game()? {
            AfterAGame::Replay => replay::run(app, cli::ReplayArgs::of(id))?,
            answer => return Ok(answer == AfterAGame::Another),
        }
    }
}

/// There is no session if no game was started.
pub fn close_even_odd(app: &App, session: Option<SessionId>, out: Option<&Path>) -> Result<()> {
    close(app, session, Kind::EvenOdd, even_odd::session_totals, out)
}

pub fn close_dots(app: &App, session: Option<SessionId>, out: Option<&Path>) -> Result<()> {
    close(app, session, Kind::Dots, dots::session_totals, out)
}

/// The totals and the chart that close a run of games.
fn close(
    app: &App,
    session: Option<SessionId>,
    kind: Kind,
    totals: fn(&Record) -> String,
    out: Option<&Path>,
) -> Result<()> {
    let Some(session) = session else {
        return Ok(say(format!("\n{}", totals(&Record::default())))?);
    };
    let SessionGames { games, record } = SessionGames::load(app.store()?, session, kind)?;
    let totals = Output::saying(format!("\n{}", totals(&record)));
    let filter = Filter { game: Some(kind), ..Filter::default() };
    let pictures = || pictures::of_session(app.store()?, session, &filter);
    match games.len() {
        0 => Ok(totals.print()?),
        // A single bar says nothing, and would push the game's own chart out of view.
        1 if charts::are_shown() => {
            pictures::save_quietly(app, &pictures()?, out)?;
            Ok(totals.print()?)
        }
        _ if charts::are_shown() => pictures::save_after_play(app, &pictures()?, out, &totals),
        count => {
            totals.print()?;
            if count > 1 {
                show(sketch::session(&games))?;
            }
            pictures::save_and_list(app, &pictures()?, out)
        }
    }
}

//! What is said when play stops, in either game.

use std::path::Path;

use anyhow::Result;

use super::{App, pictures};
use crate::history::stats::Record;
use crate::history::{Filter, GameId, Kind, SessionId};
use crate::play::SessionGames;
use crate::ui::charts;
use crate::ui::output::{say, show};
use crate::ui::report::{dots, even_odd, sketch};

/// How a sitting at one game ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Finished,
    Paused,
}

pub fn pause(id: GameId) -> Result<Ending> {
    say(format!("Game {id} is kept for later: `evenodd resume {id}` goes on with it."))?;
    Ok(Ending::Paused)
}

pub fn finish(id: GameId) -> Result<Ending> {
    say(format!("`evenodd replay {id}` steps through the game, and shows the better moves."))?;
    Ok(Ending::Finished)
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
    let totals = format!("\n{}", totals(&record));
    if games.is_empty() {
        return Ok(say(totals)?);
    }
    let filter = Filter { game: Some(kind), ..Filter::default() };
    let pictures = pictures::of_session(app.store()?, session, &filter)?;
    // A chart would push the totals off the screen.
    if charts::are_shown() {
        pictures::save_after_play(app, &pictures, out)?;
        return Ok(say(totals)?);
    }
    say(totals)?;
    show(sketch::session(&games))?;
    pictures::save_after_play(app, &pictures, out)
}

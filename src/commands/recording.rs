//! What playing either game shares: saving each turn, and the totals when play stops.

use std::path::Path;

use anyhow::Result;

use super::{App, pictures};
use crate::history::stats::Record;
use crate::history::{Entry, Filter, GameId, Kind, Log, SessionId, Summary};
use crate::random::Seed;
use crate::store::{Order, Saved, Store, Stored};
use crate::ui::output::{say, show};
use crate::ui::report::{dots, even_odd, sketch};

/// A game that is being played into the history.
pub struct Recording<'a> {
    store: &'a Store,
    entry: Entry,
    saved: Saved,
    pub session: SessionId,
}

/// How a sitting at one game ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Finished,
    Paused,
}

impl<'a> Recording<'a> {
    pub fn start(app: &'a App, seed: Seed, log: Log) -> Result<Self> {
        let saved = app.store()?.insert(&app.entry(seed, log))?;
        let stored = app.store()?.load(saved.id)?;
        Self::resume(app, Stored { saved, ..stored })
    }

    pub fn resume(app: &'a App, Stored { entry, saved, summary }: Stored) -> Result<Self> {
        Ok(Self { store: app.store()?, entry, saved, session: summary.session })
    }

    pub fn id(&self) -> GameId {
        self.saved.id
    }

    pub fn seed(&self) -> Seed {
        self.entry.seed
    }

    /// Commits the game as it now stands.
    pub fn save(&mut self, log: Log) -> Result<()> {
        self.entry.log = log;
        self.store.update(&mut self.saved, &self.entry)
    }

    pub fn pause(&self) -> Result<Ending> {
        say(format!(
            "Game {0} is kept for later: `evenodd resume {0}` goes on with it.",
            self.id()
        ))?;
        Ok(Ending::Paused)
    }
}

/// The finished games of one kind in a session.
pub struct SessionGames {
    games: Vec<Summary>,
    pub record: Record,
}

impl SessionGames {
    pub fn load(app: &App, session: Option<SessionId>, kind: Kind) -> Result<Self> {
        let mut found = Self { games: Vec::new(), record: Record::default() };
        if session.is_some() {
            app.store()?.each(
                &Filter { session, game: Some(kind), ..Filter::default() },
                Order::OldestFirst,
                |game| {
                    found.record.add(&game.outcome);
                    found.games.extend(game.outcome.points.is_some().then_some(game));
                    Ok(())
                },
            )?;
        }
        Ok(found)
    }
}

/// The totals and the chart that close a run of games. There is no session if none was started.
pub fn close_session(
    app: &App,
    session: Option<SessionId>,
    kind: Kind,
    out: Option<&Path>,
) -> Result<()> {
    let SessionGames { games, record } = SessionGames::load(app, session, kind)?;
    let totals =
        if kind == Kind::EvenOdd { even_odd::session_totals } else { dots::session_totals };
    say(format!("\n{}", totals(&record)))?;
    if let Some(session) = session.filter(|_| !games.is_empty()) {
        show(sketch::session(&games))?;
        pictures::save_after_play(
            app,
            &pictures::of_session(
                app.store()?,
                session,
                &Filter { game: Some(kind), ..Filter::default() },
            )?,
            out,
        )?;
    }
    Ok(())
}

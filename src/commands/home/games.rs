//! The history as a list, and what can be done with one game of it.

use std::ops::Range;

use anyhow::Result;
use strum::{Display, IntoStaticStr, VariantArray};

use super::carry_on;
use crate::cli;
use crate::commands::{App, chart, delete, filters, replay, resume, show};
use crate::history::{Filter, GameId, Status};
use crate::store::Store;
use crate::text::Keyword;
use crate::ui::live::list::{List, Source};
use crate::ui::live::pager;
use crate::ui::output::{self, note, say};
use crate::ui::prompt::dialogue;
use crate::ui::report::history;
use crate::ui::report::summary::{describe, verdict};
use crate::ui::report::table::Columns;

#[derive(Clone, Copy, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
enum Choice {
    See,
    Replay,
    Chart,
    Resume,
    Delete,
    Back,
}

/// Only ids are held, and a row is read when it comes into view.
struct Games<'a> {
    store: &'a Store,
    filter: Filter,
    ids: Vec<GameId>,
    /// They only ever widen, so that scrolling does not shake the list.
    columns: Columns,
}

pub fn browse(app: &App) -> Result<()> {
    let (store, filter) = (app.store()?, filters::resolve(app, cli::Filters::default())?);
    let mut games =
        Games { store, filter, ids: Vec::new(), columns: Columns::new(&history::HEADINGS) };
    let mut list = List::default();
    while store.count(&games.filter)? > 0 {
        let Some(index) = list.pick("History (type to filter)", &mut games)? else { return Ok(()) };
        carry_on(open(app, games.ids[index]))?;
    }
    Ok(say(filters::why_empty(app, &games.filter)?)?)
}

fn open(app: &App, id: GameId) -> Result<()> {
    loop {
        let game = app.store()?.summary(id)?;
        note(format!("\nGame {id}: {}. {}.", describe(&game), verdict(&game)));
        let choices = [
            ("See it move by move", Choice::See),
            ("Replay it on the board, and try other moves", Choice::Replay),
            ("Chart it", Choice::Chart),
            ("Resume it", Choice::Resume),
            ("Delete it", Choice::Delete),
            ("Back to the list", Choice::Back),
        ];
        let applies = |&(_, choice): &(_, Choice)| {
            choice != Choice::Resume || game.outcome.status == Status::Unfinished
        };
        let choices =
            choices.into_iter().filter(applies).map(|(label, choice)| (label.to_owned(), choice));
        match dialogue::menu("This game", choices, 0, |word| Choice::parse(word, "on the menu"))? {
            Some(Choice::See) => {
                pager::page(&output::gathered(|| show::run(app, cli::Show::of(id)))?)?
            }
            Some(Choice::Replay) => replay::run(app, cli::Replay::of(id))?,
            Some(Choice::Chart) => {
                chart::run(app, cli::Chart { id: Some(id), ..cli::Chart::default() })?;
                pager::pause("Enter goes back")?;
            }
            Some(Choice::Resume) => {
                resume::run(app, cli::Resume { id: Some(id), ..cli::Resume::default() })?
            }
            Some(Choice::Delete) => {
                return delete::run(app, cli::Delete { ids: vec![id], yes: false });
            }
            Some(Choice::Back) | None => return Ok(()),
        }
    }
}

impl Source for Games<'_> {
    const KEY: &'static str = history::ASSISTED_KEY;

    fn narrow(&mut self, words: &str) -> Result<usize> {
        self.ids = self.store.search(&self.filter, words)?;
        // A number is also in many dates, but most likely it is an id.
        if let Some(place) = self.ids.iter().position(|&id| words.trim().parse() == Ok(id)) {
            self.ids[..=place].rotate_right(1);
        }
        Ok(self.ids.len())
    }

    fn lines(&mut self, items: Range<usize>, width: usize) -> Result<Vec<String>> {
        let row = |&id: &GameId| match self.store.summary(id) {
            Ok(game) => history::row(&game).to_vec(),
            Err(_) => vec![id.to_string(), "gone or damaged".to_owned()],
        };
        let rows: Vec<_> = self.ids[items].iter().map(row).collect();
        rows.iter().for_each(|row| self.columns.measure(row));
        self.columns.fit(history::GAME_COLUMN, width);
        Ok([self.columns.heading()]
            .into_iter()
            .chain(rows.iter().map(|row| self.columns.line(row)))
            .collect())
    }
}

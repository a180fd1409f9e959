//! Charts from the history, and the folder that they are saved in.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rayon::prelude::*;

use super::App;
use crate::chart::{self, Chart, Format, Overview};
use crate::cli;
use crate::commands::thinking;
use crate::disk::Draft;
use crate::history::{Filter, GameId, Log, SessionId};
use crate::store::{Order, Store, Stored};
use crate::ui::charts::{display, link};
use crate::ui::output::{show, warn};
use crate::ui::report::summary::caption;

pub fn of_game(store: &Store, id: GameId, review: &cli::ReviewFlags) -> Result<Chart> {
    let Stored { summary, entry, .. } = store.load(id)?;
    let review = match &entry.log {
        Log::Dots(log) if review.review => thinking::review(store, id, &log.replay()?, review)?,
        _ => None,
    };
    let outlook = review.map(|review| review.outlook).unwrap_or_default();
    chart::of_game(&summary, caption(&summary), &entry.log, &outlook)
        .with_context(|| format!("game {id} is damaged; `evenodd doctor` checks them all"))
}

pub fn of_session(store: &Store, session: SessionId, filter: &Filter) -> Result<Vec<Chart>> {
    Ok(overview(store, &Filter { session: Some(session), ..filter.clone() })?.of_session(session))
}

/// Shows, saves and lists charts. The game is already recorded, so a failure is only a warning.
pub fn save_after_play(app: &App, charts: &[Chart], out: Option<&Path>) -> Result<()> {
    charts.iter().try_for_each(display)?;
    for path in save_quietly(app, charts, out)? {
        show(format!("Chart: {}", link(&path)))?;
    }
    Ok(())
}

pub fn save_game_after_play(app: &App, id: GameId, out: Option<&Path>) -> Result<()> {
    save_after_play(app, &[of_game(app.store()?, id, &cli::ReviewFlags::default())?], out)
}

/// Like [`save_after_play`], but leaves standard output alone.
pub fn save_quietly(app: &App, charts: &[Chart], out: Option<&Path>) -> Result<Vec<PathBuf>> {
    let easel = Easel { folder: app.chart_dir(out)?, format: Format::Png };
    let drawn = charts.iter().map(|chart| easel.draw(chart)).collect::<Result<_>>();
    Ok(drawn.unwrap_or_else(|error| {
        warn(format!(
            "{error:#} The game is recorded; `evenodd chart --all --out DIR` draws it later."
        ));
        Vec::new()
    }))
}

pub fn overview(store: &Store, filter: &Filter) -> Result<Overview> {
    let mut overview = Overview::default();
    overview.attempts = store.attempts(filter)?;
    store.each(filter, Order::OldestFirst, |game| {
        overview.add(&game);
        Ok(())
    })?;
    Ok(overview)
}

/// Where and how pictures are saved.
pub struct Easel {
    pub folder: PathBuf,
    pub format: Format,
}

impl Easel {
    pub fn draw(&self, chart: &Chart) -> Result<PathBuf> {
        let path = self.folder.join(chart.file_name(self.format));
        let mut draft = Draft::of(&path)?;
        draft.write_all(&chart.render(self.format)?)?;
        draft.publish().map(|()| path)
    }

    pub fn draw_and_list(&self, charts: &[Chart]) -> Result<Vec<PathBuf>> {
        let paths: Vec<PathBuf> =
            charts.par_iter().map(|chart| self.draw(chart)).collect::<Result<_>>()?;
        for (chart, path) in charts.iter().zip(&paths) {
            display(chart)?;
            show(link(path))?;
        }
        Ok(paths)
    }
}

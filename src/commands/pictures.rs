//! Charts from the history, and the folder that they are saved in.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Once;

use anyhow::{Context, Result};
use rayon::prelude::*;

use super::App;
use crate::chart::{self, Chart, Overview, PictureFormat, Rendered, Stamp};
use crate::cli;
use crate::disk::AtomicFile;
use crate::dots::engine::analysis::review::Proof;
use crate::history::{Filter, GameId, Kind, Log, SessionId, Summary};
use crate::play::Analysis;
use crate::store::{Order, Store, Stored};
use crate::ui::charts::{display, display_above, link};
use crate::ui::output::{Output, show, warn};
use crate::ui::progress::Progress;
use crate::ui::report;
use crate::ui::report::summary::caption;

/// All that the chart of a game is made from. Making it may take a while, and needs no store.
pub struct Makings {
    stored: Stored,
    proofs: Vec<Option<Proof>>,
    stamp: Stamp,
}

impl Makings {
    pub fn load(store: &Store, id: GameId) -> Result<Self> {
        let stored = store.load(id)?;
        let proofs = match &stored.entry.log {
            Log::Dots(log) => store.proved(id, &log.replay().with_context(|| damaged(id))?)?.proofs,
            _ => Vec::new(),
        };
        Ok(Self { stamp: stamp_of_game(store, &stored.summary)?, stored, proofs })
    }

    pub fn chart(self) -> Result<Chart> {
        let Stored { summary, entry, .. } = self.stored;
        chart::of_game(&summary, caption(&summary), &entry.log, &self.proofs, self.stamp)
            .with_context(|| damaged(summary.id))
    }
}

pub fn stamp_of_game(store: &Store, game: &Summary) -> Result<Stamp> {
    Ok(chart::stamp_of_game(
        game,
        if game.kind() == Kind::Dots { store.count_proofs(game.id)? } else { 0 },
    ))
}

fn damaged(id: GameId) -> String {
    format!("game {id} is damaged; `evenodd doctor` checks them all")
}

pub fn of_game(store: &Store, id: GameId, review: &cli::ReviewFlags) -> Result<Chart> {
    let mut makings = Makings::load(store, id)?;
    if let (Log::Dots(log), true) = (&makings.stored.entry.log, review.review) {
        let mut analysis = Analysis::load(store, id, log.replay()?)?;
        analysis.finish(review.time_ms, Progress::of_a_search())?;
        (makings.proofs, makings.stamp) =
            (analysis.proofs().to_vec(), stamp_of_game(store, &makings.stored.summary)?);
    }
    makings.chart()
}

/// Each chart is of one kind of game, so a filter by that leaves nothing out of it.
pub fn of_session(store: &Store, session: SessionId, filter: &Filter) -> Result<Vec<Chart>> {
    let narrowing = Filter { session: None, game: None, ..filter.clone() };
    let only = (!narrowing.is_empty()).then(|| report::history::filter(&narrowing));
    Ok(overview(store, &Filter { session: Some(session), ..filter.clone() })?
        .of_session(session, only.as_deref()))
}

/// Saves charts, and shows them with `verdict` in view below. The game is already recorded, so a
/// failure to save is only a warning.
pub fn save_after_play(
    app: &App,
    charts: &[Chart],
    out: Option<&Path>,
    verdict: &Output,
) -> Result<()> {
    save_and_list(app, charts, out)?;
    charts.iter().try_for_each(|chart| display_above(chart, verdict))?;
    Ok(verdict.print()?)
}

pub fn save_and_list(app: &App, charts: &[Chart], out: Option<&Path>) -> Result<()> {
    for path in save_quietly(app, charts, out)? {
        show(format!("Chart: {}", link(&path)))?;
    }
    Ok(())
}

/// Like [`save_after_play`], but leaves standard output alone.
pub fn save_quietly(app: &App, charts: &[Chart], out: Option<&Path>) -> Result<Vec<PathBuf>> {
    let easel = Easel { folder: app.chart_dir(out)?, format: PictureFormat::Png };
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
    overview.stats.attempts = store.attempts(filter)?;
    store.each(filter, Order::OldestFirst, |game| {
        overview.add(&game);
        Ok(())
    })?;
    Ok(overview)
}

/// Where and how pictures are saved.
pub struct Easel {
    pub folder: PathBuf,
    pub format: PictureFormat,
}

impl Easel {
    pub fn draw(&self, chart: &Chart) -> Result<PathBuf> {
        let path = self.folder.join(chart.file_name(self.format));
        let mut draft = AtomicFile::of(&path)?;
        let Rendered { bytes, lacks_a_font } = chart.render(self.format)?;
        if lacks_a_font {
            static TOLD: Once = Once::new();
            TOLD.call_once(|| warn("no font on this system has all the letters of a name, so they show as boxes. Install one, such as Noto, and run `evenodd chart --all --force`; or use --format svg."));
        }
        draft.write_all(&bytes)?;
        draft.publish().map(|()| path)
    }

    pub fn draw_all(&self, charts: &[Chart]) -> Result<Vec<PathBuf>> {
        charts.par_iter().map(|chart| self.draw(chart)).collect()
    }

    pub fn draw_and_list(&self, charts: &[Chart]) -> Result<Vec<PathBuf>> {
        let paths = self.draw_all(charts)?;
        for (chart, path) in charts.iter().zip(&paths) {
            display(chart)?;
            show(link(path))?;
        }
        Ok(paths)
    }
}

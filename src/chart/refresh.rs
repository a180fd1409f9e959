//! Brings a folder of pictures, and its page, up to date with the history.

use std::collections::{BTreeSet, HashSet};
use std::fs;

use anyhow::Result;
use chrono::NaiveDate;
use rayon::prelude::*;

use super::folder::ChartFolder;
use super::gallery::Gallery;
use super::game::file_stem;
use super::load::{LoadedGame, of_session, overview, scope, stamp_of_game};
use super::overview::{Overview, session_stem};
use super::picture::Chart;
use super::stamp::Stamp;
use crate::disk::AtomicFile;
use crate::history::{Filter, Kind};
use crate::progress::Progress;
use crate::store::{Order, Store};
use crate::workers;

/// Charts that are held in memory while the cores draw them.
const BATCH: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Redraw {
    WhatChanged,
    All,
}

pub struct Refreshed {
    pub drawn: usize,
    pub up_to_date: usize,
    pub removed: usize,
    /// The first of the all-time charts.
    pub headline: Option<Chart>,
}

enum Pending {
    Ready(Box<Chart>),
    Game(Box<LoadedGame>),
}

struct Queue<'a> {
    folder: &'a ChartFolder,
    redraw: Redraw,
    progress: &'a dyn Progress,
    pending: Vec<Pending>,
    drawn: usize,
    up_to_date: usize,
}

pub fn refresh(
    store: &Store,
    filter: &Filter,
    folder: &ChartFolder,
    redraw: Redraw,
    today: NaiveDate,
    progress: &dyn Progress,
) -> Result<Refreshed> {
    let unstamped = folder.unstamped_pictures()?;
    let mut index = AtomicFile::of(&folder.index())?;
    let everything = overview(store, filter)?;
    let all_time = everything.of_all_time(&scope(filter));
    let mut gallery = Gallery::start(
        &mut index,
        folder.format,
        &scope(filter),
        &everything.stats,
        today,
        &all_time,
    )?;
    let headline = all_time.first().cloned();

    workers::start(workers::cores());
    progress.begin("charts", Some(store.count(filter)?));
    let mut queue =
        Queue { folder, redraw, progress, pending: Vec::new(), drawn: 0, up_to_date: 0 };
    queue.add_charts(all_time)?;
    let mut sessions = BTreeSet::new();
    store.each(filter, Order::NewestFirst, |game| {
        if queue.needs(&stamp_of_game(store, &game)?) {
            queue.add(Pending::Game(Box::new(LoadedGame::of(store, game.id)?)))?;
        }
        if game.outcome.points.is_some() && sessions.insert(game.session) {
            queue.add_charts(of_session(store, game.session, filter)?)?;
        }
        Ok(gallery.add(game)?)
    })?;
    queue.draw()?;
    gallery.finish()?;
    index.publish()?;
    let removed = sweep(store, folder, &unstamped)?;
    Ok(Refreshed { drawn: queue.drawn, up_to_date: queue.up_to_date, removed, headline })
}

/// For a run that has nothing to draw.
pub fn tidy_up(store: &Store, folder: &ChartFolder) -> Result<()> {
    let Ok(unstamped) = folder.unstamped_pictures() else { return Ok(()) };
    // The page would link to what has just gone.
    if sweep(store, folder, &unstamped)? > 0 || store.count(&Filter::default())? == 0 {
        let _ = fs::remove_file(folder.index());
    }
    Ok(())
}

/// Goes by the whole history, since what a filter leaves out is not gone.
fn sweep(store: &Store, folder: &ChartFolder, unstamped: &BTreeSet<String>) -> Result<usize> {
    let mut wanted = HashSet::new();
    let mut everything = Overview::default();
    everything.stats.attempts = store.attempts(&Filter::default())?;
    store.each(&Filter::default(), Order::OldestFirst, |game| {
        wanted.insert(file_stem(game.id));
        // `chart --session` draws an empty Even/Odd chart for a session without a result.
        let kind = if game.outcome.points.is_some() { game.kind() } else { Kind::EvenOdd };
        wanted.insert(session_stem(game.session, kind));
        everything.add(&game);
        Ok(())
    })?;
    if !everything.stats.is_empty() {
        wanted.extend(everything.of_all_time("").into_iter().map(|chart| chart.stamp.stem));
    }
    Ok(folder.sweep(unstamped, |stem| wanted.contains(stem)))
}

impl Queue<'_> {
    fn needs(&mut self, stamp: &Stamp) -> bool {
        let is_current = self.redraw == Redraw::WhatChanged && self.folder.has(stamp);
        self.up_to_date += usize::from(is_current);
        self.progress.advance(is_current.into());
        !is_current
    }

    fn add_charts(&mut self, charts: Vec<Chart>) -> Result<()> {
        self.progress.extend(charts.len() as u64);
        for chart in charts {
            if self.needs(&chart.stamp) {
                self.add(Pending::Ready(Box::new(chart)))?;
            }
        }
        Ok(())
    }

    fn add(&mut self, chart: Pending) -> Result<()> {
        self.pending.push(chart);
        if self.pending.len() >= BATCH { self.draw() } else { Ok(()) }
    }

    fn draw(&mut self) -> Result<()> {
        self.drawn += self.pending.len();
        self.pending.par_drain(..).try_for_each(|pending| {
            self.folder.save(&match pending {
                Pending::Ready(chart) => *chart,
                Pending::Game(game) => game.chart()?,
            })?;
            self.progress.advance(1);
            Ok(())
        })
    }
}

//! `evenodd chart --all`: brings a folder of pictures, and its page, up to date.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use rayon::prelude::*;

use super::folder::Folder;
use super::scope;
use crate::chart::gallery::Gallery;
use crate::chart::{Chart, Overview, Stamp, file_stem, session_stem};
use crate::clock::today;
use crate::commands::pictures::{Easel, Makings, of_session, overview, stamp_of_game};
use crate::disk::AtomicFile;
use crate::history::{Filter, Kind};
use crate::store::{Order, Store};
use crate::text::{counted, grouped, printable};
use crate::ui::charts::{display, link};
use crate::ui::output::{say, show};
use crate::ui::progress::Progress;
use crate::ui::report;

/// Charts that are held in memory while the cores draw them.
const BATCH: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Redraw {
    WhatChanged,
    All,
}

enum Job {
    Ready(Box<Chart>),
    Game(Box<Makings>),
}

struct Queue<'a> {
    folder: &'a Folder<'a>,
    easel: &'a Easel,
    redraw: Redraw,
    progress: Progress,
    jobs: Vec<Job>,
    drawn: usize,
    kept: usize,
}

/// Returns the path of the page.
pub fn draw(store: &Store, filter: &Filter, easel: &Easel, redraw: Redraw) -> Result<PathBuf> {
    let folder = Folder::open(&easel.folder)?;
    let (mut index, everything) = (AtomicFile::of(&folder.index())?, overview(store, filter)?);
    let all_time = everything.of_all_time(&scope(filter));
    let mut gallery = Gallery::start(
        &mut index,
        easel.format,
        &scope(filter),
        &everything.stats,
        today(),
        &all_time,
    )?;
    all_time.iter().take(1).try_for_each(display)?;

    let progress = Progress::bar(store.count(filter)?, "charts");
    let mut queue =
        Queue { folder: &folder, easel, redraw, progress, jobs: Vec::new(), drawn: 0, kept: 0 };
    queue.add_charts(all_time)?;
    let mut sessions = BTreeSet::new();
    store.each(filter, Order::NewestFirst, |game| {
        gallery.add(&game, &report::summary::caption(&game))?;
        if queue.needs(&stamp_of_game(store, &game)?) {
            queue.add(Job::Game(Box::new(Makings::load(store, game.id)?)))?;
        }
        if game.outcome.points.is_some() && sessions.insert(game.session) {
            queue.add_charts(of_session(store, game.session, filter)?)?;
        }
        Ok(())
    })?;
    queue.draw()?;
    gallery.finish()?;
    index.publish()?;
    let Queue { drawn, kept, progress, .. } = queue;
    drop(progress);

    let removed = sweep(store, &folder)?;
    let others =
        [(kept, "up to date"), (removed, "removed")].into_iter().filter(|&(count, _)| count > 0);
    let others: String =
        others.map(|(count, fate)| format!("; {} {fate}", grouped(count))).collect();
    say(format!(
        "Drew {} in {}{others}",
        counted(drawn, "chart"),
        printable(&easel.folder.to_string_lossy())
    ))?;
    show(link(&folder.index()))?;
    Ok(folder.index())
}

/// For a run that has nothing to draw.
pub fn tidy_up(store: &Store, easel: &Easel) -> Result<()> {
    let Ok(folder) = Folder::open(&easel.folder) else { return Ok(()) };
    // The page would link to what has just gone.
    if sweep(store, &folder)? > 0 || store.count(&Filter::default())? == 0 {
        let _ = fs::remove_file(folder.index());
    }
    Ok(())
}

/// Goes by the whole history, since what a filter leaves out is not gone.
fn sweep(store: &Store, folder: &Folder) -> Result<usize> {
    let (mut wanted, mut everything) = (HashSet::new(), Overview::default());
    everything.stats.attempts = store.attempts(&Filter::default())?;
    store.each(&Filter::default(), Order::OldestFirst, |game| {
        wanted.insert(file_stem(game.id));
        // `chart --session` draws an empty Even/Odd chart for a session without a result.
        wanted.insert(session_stem(
            game.session,
            if game.outcome.points.is_some() { game.kind() } else { Kind::EvenOdd },
        ));
        everything.add(&game);
        Ok(())
    })?;
    if !everything.stats.is_empty() {
        wanted.extend(everything.of_all_time("").into_iter().map(|chart| chart.stamp.stem));
    }
    Ok(folder.sweep(|stem| wanted.contains(stem)))
}

impl Queue<'_> {
    fn needs(&mut self, stamp: &Stamp) -> bool {
        let is_current =
            self.redraw == Redraw::WhatChanged && self.folder.has(stamp, self.easel.format);
        self.kept += usize::from(is_current);
        self.progress.advance(is_current.into());
        !is_current
    }

    fn add_charts(&mut self, charts: Vec<Chart>) -> Result<()> {
        self.progress.extend(charts.len() as u64);
        for chart in charts {
            if self.needs(&chart.stamp) {
                self.add(Job::Ready(Box::new(chart)))?;
            }
        }
        Ok(())
    }

    fn add(&mut self, job: Job) -> Result<()> {
        self.jobs.push(job);
        if self.jobs.len() >= BATCH { self.draw() } else { Ok(()) }
    }

    fn draw(&mut self) -> Result<()> {
        self.drawn += self.jobs.len();
        self.jobs.par_drain(..).try_for_each(|job| {
            self.easel.draw(&match job {
                Job::Ready(chart) => *chart,
                Job::Game(makings) => makings.chart()?,
            })?;
            self.progress.advance(1);
            Ok(())
        })
    }
}

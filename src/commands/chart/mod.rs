//! `evenodd chart`

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::pictures::{Easel, of_game, of_session, overview};
use super::{App, filters};
use crate::chart::Chart;
use crate::chart::gallery::{self, Gallery};
use crate::disk::Draft;
use crate::history::Filter;
use crate::store::{Order, Store};
use crate::text::{counted, printable};
use crate::ui::charts::{display, link};
use crate::ui::output::{say, show, warn};
use crate::ui::progress::Progress;
use crate::ui::report;
use crate::{cli, workers};

/// Charts that are held in memory while the cores draw them.
const BATCH: usize = 256;

pub fn run(app: &App, args: cli::Chart) -> Result<()> {
    let (store, filter) =
        (app.store()?, Filter { session: args.session, ..filters::resolve(app, args.filters)? });
    if let Some(session) = args.session {
        ensure!(
            store.count(&Filter { session: Some(session), ..Filter::default() })? > 0,
            "there is no session {session}. `evenodd show ID` names a game's session."
        );
    }
    if args.id.is_some() && !filter.is_empty() {
        warn("filters choose among many games, so they are ignored with an ID.");
    }
    workers::start(workers::cores());
    let easel = Easel { folder: app.chart_dir(args.pictures.out.as_deref())?, format: args.format };
    let to_open = match (args.id, args.session) {
        (Some(id), _) => easel.draw_and_list(&[of_game(store, id, &args.review)?])?,
        _ if store.count(&filter)? == 0 && store.attempts(&filter)?.is_empty() => {
            return Ok(say(filters::why_empty(app, &filter)?)?);
        }
        (_, Some(session)) => easel.draw_and_list(&of_session(store, session, &filter)?)?,
        _ if args.all => vec![draw_everything(store, &filter, &easel)?],
        _ => easel.draw_and_list(&overview(store, &filter)?.of_all_time(&scope(&filter)))?,
    };
    for path in to_open.iter().filter(|_| args.open) {
        if open::that_detached(path).is_err() {
            warn(format!("no viewer could be started. Open {} yourself.", path.display()));
            break;
        }
    }
    Ok(())
}

pub fn scope(filter: &Filter) -> String {
    if filter.is_empty() { "all players".to_owned() } else { report::history::filter(filter) }
}

/// Returns the path of the gallery.
fn draw_everything(store: &Store, filter: &Filter, easel: &Easel) -> Result<PathBuf> {
    let index_path = easel.folder.join(gallery::FILE_NAME);
    ensure!(
        !index_path.is_file() || is_gallery(&index_path),
        "{} was not made by evenodd, so it is left alone. Choose another folder with --out.",
        index_path.display()
    );
    let mut index = Draft::of(&index_path)?;
    let all_time = overview(store, filter)?.of_all_time(&scope(filter));
    let mut gallery = Gallery::start(&mut index, easel.format, &scope(filter), &all_time)?;

    all_time.iter().take(1).try_for_each(display)?;

    let progress = Progress::bar(store.count(filter)? + all_time.len() as u64, "charts");
    let (mut batch, mut drawn) = (all_time, 0);
    let mut draw = |batch: &mut Vec<Chart>| {
        drawn += batch.len();
        batch.par_drain(..).try_for_each(|chart| easel.draw(&chart).map(|_| progress.advance(1)))
    };
    let mut sessions = BTreeSet::new();
    store.each(filter, Order::NewestFirst, |game| {
        gallery.add(&game, &report::summary::caption(&game))?;
        batch.push(of_game(store, game.id, &cli::ReviewFlags::default())?);
        if game.outcome.points.is_some() && sessions.insert(game.session) {
            let charts = of_session(store, game.session, filter)?;
            progress.extend(charts.len() as u64);
            batch.extend(charts);
        }
        if batch.len() >= BATCH { draw(&mut batch) } else { Ok(()) }
    })?;
    draw(&mut batch)?;
    gallery.finish()?;
    index.publish()?;
    drop(progress);

    say(format!(
        "Drew {} in {}",
        counted(drawn, "chart"),
        printable(&easel.folder.to_string_lossy())
    ))?;
    show(link(&index_path))?;
    Ok(index_path)
}

fn is_gallery(path: &Path) -> bool {
    let mut start = Vec::new();
    File::open(path).and_then(|file| file.take(512).read_to_end(&mut start)).is_ok()
        && String::from_utf8_lossy(&start).contains(gallery::SIGNATURE)
}

//! `evenodd chart`

mod everything;
mod folder;

use anyhow::{Result, ensure};
use everything::Redraw;

use super::pictures::{Easel, of_game, of_session, overview};
use super::{App, filters};
use crate::history::Filter;
use crate::ui::output::{say, warn};
use crate::ui::report;
use crate::{cli, workers};

pub fn run(app: &App, args: cli::ChartArgs) -> Result<()> {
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
            if args.all {
                everything::tidy_up(store, &easel)?;
            }
            return Ok(say(filters::why_empty(app, &filter)?)?);
        }
        (_, Some(session)) => easel.draw_and_list(&of_session(store, session, &filter)?)?,
        _ if args.all => vec![everything::draw(
            store,
            &filter,
            &easel,
            if args.force { Redraw::All } else { Redraw::WhatChanged },
        )?],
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

//! `evenodd stats`

use anyhow::Result;

use super::{App, filters};
use crate::cli::{self, Format};
use crate::clock::today;
use crate::history::Filter;
use crate::history::stats::Stats;
use crate::store::{Order, Store};
use crate::ui::output::{say, show, show_json};
use crate::ui::report::json;
use crate::ui::report::stats::{Bests, screen};

pub fn run(app: &App, args: cli::Stats) -> Result<()> {
    let filter = filters::resolve(app, args.filters)?;
    let stats = gather(app.store()?, &filter)?;
    Ok(match args.report.format {
        Format::Json => show_json(&json::stats::Report::of(&stats, today())),
        Format::Table if stats.is_empty() => say(filters::why_empty(app, &filter)?),
        Format::Table => {
            show(screen(&stats, today(), if args.bests { Bests::All } else { Bests::Few }))
        }
    }?)
}

pub fn gather(store: &Store, filter: &Filter) -> Result<Stats> {
    let mut stats = Stats { attempts: store.attempts(filter)?, ..Stats::default() };
    store.each(filter, Order::OldestFirst, |game| {
        stats.add(&game);
        Ok(())
    })?;
    Ok(stats)
}

//! `evenodd stats`

use anyhow::Result;

use super::{App, filters};
use crate::cli::{self, Format};
use crate::clock::today;
use crate::history::stats::Stats;
use crate::store::Order;
use crate::ui;
use crate::ui::output::{say, show, show_json};
use crate::ui::report::json;

pub fn run(app: &App, args: cli::Stats) -> Result<()> {
    let filter = filters::resolve(app, args.filters)?;
    let mut stats = Stats { attempts: app.store()?.attempts(&filter)?, ..Stats::default() };
    app.store()?.each(&filter, Order::OldestFirst, |game| {
        stats.add(&game);
        Ok(())
    })?;
    Ok(match args.report.format {
        Format::Json => show_json(&json::stats::Report::of(&stats, today())),
        Format::Table if stats.is_empty() => say(filters::why_empty(app, &filter)?),
        Format::Table => show(ui::report::stats::screen(&stats, today())),
    }?)
}

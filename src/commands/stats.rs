//! `evenodd stats`

use anyhow::Result;

use super::App;
use super::app::today;
use crate::cli::{self, Format};
use crate::history::stats::Stats;
use crate::store::Order;
use crate::ui::output::{say, show, show_json};
use crate::ui::{self, json};

pub fn run(app: &App, args: cli::Stats) -> Result<()> {
    let filter = app.filter(args.filters)?;
    let mut stats = Stats::default();
    app.store()?.each(&filter, Order::OldestFirst, |game| {
        stats.add(&game);
        Ok(())
    })?;
    Ok(match args.report.format {
        Format::Json => show_json(&json::stats(&stats, today())),
        Format::Table if stats.is_empty() => say(app.why_empty(&filter)?),
        Format::Table => show(ui::stats::screen(&stats, today())),
    }?)
}

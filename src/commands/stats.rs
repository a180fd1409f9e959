//! `evenodd stats`

use anyhow::Result;

use super::{App, filters};
use crate::cli::{self, Format};
use crate::clock::today;
use crate::history::Filter;
use crate::ui::output::{Output, show_json};
use crate::ui::report::json;
use crate::ui::report::stats::{Bests, screen};

pub fn run(app: &App, args: cli::StatsArgs) -> Result<()> {
    let filter = filters::resolve(app, &args.filters)?;
    Ok(match args.report.format {
        Format::Json => {
            show_json(&json::stats::StatsReport::of(&app.store()?.stats(&filter)?, today()))
        }
        Format::Table => {
            text(app, &filter, if args.bests { Bests::All } else { Bests::Few })?.print()
        }
    }?)
}

pub fn text(app: &App, filter: &Filter, bests: Bests) -> Result<Output> {
    let stats = app.store()?.stats(filter)?;
    if stats.is_empty() {
        return Ok(Output::saying(filters::why_empty(app, filter)?));
    }
    Ok(Output::showing(screen(&stats, today(), bests)))
}

//! `evenodd export`

use std::io::{
    BufWriter, Write, {self},
};

use anyhow::Result;

use super::{App, copy, filters};
use crate::cli::{Export, Filters};
use crate::history::exchange::Line;
use crate::store::Order;
use crate::text::counted;
use crate::ui::output::{say, warn};
use crate::ui::progress::Progress;
use crate::ui::report;
use crate::ui::report::json;

pub fn run(app: &App, args: Export) -> Result<()> {
    let Some(file) = args.file.filter(|file| file.as_os_str() != "-") else {
        return write_all(app, &mut BufWriter::new(io::stdout()), None).map(drop);
    };
    let mut draft = copy::draft(app, &file, &args.replacing)?;
    let count = write_all(app, &mut draft, Some(&Progress::counter("games")))?;
    draft.publish_durably()?;
    Ok(say(format!("Exported {} to {}", counted(count, "game"), file.display()))?)
}

fn write_all(app: &App, out: &mut impl Write, progress: Option<&Progress>) -> Result<u64> {
    let (store, mut count) = (app.store()?, 0);
    let filter = filters::resolve(app, Filters::default())?;
    if !filter.is_empty() {
        warn(format!(
            "only the games of {} are exported. Leave out --player for all.",
            report::history::filter(&filter)
        ));
    }
    store.each(&filter, Order::OldestFirst, |game| {
        writeln!(out, "{}", json::line(&Line::new(store.load(game.id)?.entry, game.outcome))?)?;
        count += 1;
        progress.inspect(|progress| progress.advance(1));
        Ok(())
    })?;
    out.flush()?;
    Ok(count)
}

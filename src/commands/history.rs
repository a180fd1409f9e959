//! `evenodd history`

use std::io::{self, BufWriter, Write};

use anyhow::Result;

use super::{App, filters};
use crate::cli::{History, ListFormat};
use crate::history::Filter;
use crate::store::{Order, Store};
use crate::text::counted;
use crate::ui::output::{fit_for, say};
use crate::ui::report::csv::plain;
use crate::ui::report::table::Columns;
use crate::ui::report::{history, json};

const TABLE_ROWS: u64 = 20;

pub fn run(app: &App, args: History) -> Result<()> {
    let filter = filters::resolve(app, args.filters)?;
    let order = args.limit.map_or(Order::NewestFirst, Order::Latest);
    match args.format {
        ListFormat::Table => table(app, &filter, args.limit.unwrap_or(TABLE_ROWS)),
        ListFormat::Json => json_array(app.store()?, &filter, order),
        ListFormat::Csv => csv(app.store()?, &filter, order),
    }
}

fn table(app: &App, filter: &Filter, limit: u64) -> Result<()> {
    let total = app.store()?.count(filter)?;
    if total == 0 {
        return Ok(say(filters::why_empty(app, filter)?)?);
    }
    app.store()?.snapshot(|| rows(app.store()?, filter, Order::Latest(limit)))?;
    if total > limit {
        say(format!("{}; --limit {total} lists them all.", counted(total - limit, "more game")))?;
    }
    Ok(())
}

/// Reads the games twice, to measure and then to print, so as never to hold them all.
fn rows(store: &Store, filter: &Filter, order: Order) -> Result<()> {
    let (mut columns, mut any_assisted) = (Columns::new(&history::HEADINGS), false);
    store.each(filter, order, |game| {
        columns.measure(&history::row(&game));
        any_assisted |= game.outcome.assisted;
        Ok(())
    })?;
    columns.fit(history::GAME_COLUMN, 80);

    let mut out = BufWriter::new(io::stdout());
    writeln!(out, "{}", columns.heading())?;
    store.each(filter, order, |game| {
        Ok(writeln!(out, "{}", fit_for(&io::stdout(), &columns.line(&history::row(&game))))?)
    })?;
    if any_assisted {
        writeln!(out, "{}", history::ASSISTED_KEY)?;
    }
    Ok(out.flush()?)
}

fn json_array(store: &Store, filter: &Filter, order: Order) -> Result<()> {
    let mut out = BufWriter::new(io::stdout());
    let mut before = "[";
    store.each(filter, order, |game| {
        write!(
            out,
            "{}\n{}",
            std::mem::replace(&mut before, ","),
            json::line(&json::history::Listed::of(&game))?
        )?;
        Ok(())
    })?;
    writeln!(out, "{}", if before == "[" { "[]" } else { "\n]" })?;
    Ok(out.flush()?)
}

fn csv(store: &Store, filter: &Filter, order: Order) -> Result<()> {
    let mut out = csv::Writer::from_writer(io::stdout());
    out.write_record(history::CSV_COLUMNS).map_err(plain)?;
    store.each(filter, order, |game| {
        Ok(out.write_record(history::csv_row(&game)).map_err(plain)?)
    })?;
    Ok(out.flush()?)
}

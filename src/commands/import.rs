//! `evenodd import`

use std::fs::File;
use std::io;

use anyhow::{Result, anyhow};

use super::App;
use crate::cli::{Format, Import};
use crate::disk::Lines;
use crate::disk::trouble::cannot_read;
use crate::history::{Auditor, Entry, exchange};
use crate::store::Imported;
use crate::text::{counted, grouped};
use crate::ui::output::{say, show_json, warn};
use crate::ui::progress::Progress;
use crate::ui::report::json::care::ImportCounts;

pub fn run(app: &App, args: Import) -> Result<()> {
    let file = args.file.display();
    let lines = match args.file.as_os_str() == "-" {
        true => Lines::of(io::stdin()),
        false => Lines::of(File::open(&args.file).map_err(|cause| cannot_read(&args.file, cause))?),
    };
    let mut auditor = Auditor::default();
    let entries = lines.zip(1_u64..).filter_map(|(line, number)| {
        let explain = |cause| {
            anyhow!(
                "{file}, line {number}: {cause}. Nothing was imported; mend or remove that line."
            )
        };
        parse(line, &mut auditor).map_err(explain).transpose()
    });

    let mut counts = ImportCounts::default();
    let progress = Progress::counter("games");
    app.store()?.import(entries, |imported| {
        progress.advance(1);
        match imported {
            Imported::Added => counts.added += 1,
            Imported::Updated => counts.updated += 1,
            Imported::Unchanged => counts.unchanged += 1,
            Imported::Conflict(id) => {
                counts.conflicts += 1;
                warn(format!("game {id} went a different way in {file}; the local copy is kept."));
            }
        }
    })?;
    drop(progress);

    Ok(match args.report.format {
        Format::Json => show_json(&counts),
        Format::Table => say(format!(
            "Imported {}: {} brought up to date, {} already here, {} in conflict.",
            counted(counts.added, "new game"),
            grouped(counts.updated),
            grouped(counts.unchanged),
            grouped(counts.conflicts),
        )),
    }?)
}

/// `None` for a blank line.
fn parse(line: io::Result<String>, auditor: &mut Auditor) -> Result<Option<Entry>> {
    // Files that were joined end to end can have a byte-order mark on any line.
    match line?.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}' || c == '\x1a') {
        "" => Ok(None),
        text => Ok(Some(exchange::parse(text, auditor)?)),
    }
}

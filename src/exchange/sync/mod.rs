//! Exchanging entries with a folder: first take what is new there, then send what it lacks.
//!
//! Each half is one transaction, and a file is noted only once it is merged or safely written. So
//! whatever ends a sync, the next one finishes the work.

mod files;
mod tally;

use std::path::Path;

use anyhow::{Context, Result};

pub use files::FolderAway;
pub use tally::Synced;

use crate::disk::Spool;
use crate::history::exchange::GameLine;
use crate::history::sync::{Item, Line};
use crate::history::{Auditor, Fault};
use crate::progress::Progress;
use crate::store::{Store, SyncFiles};
use files::{NewFile, Unread};
use tally::Tally;

pub fn run(store: &Store, folder: &Path, progress: &dyn Progress) -> Result<Synced> {
    let mut unread = files::list(folder)?;
    let is_intact =
        |known: &SyncFiles| known.iter().all(|(name, bytes)| unread.get(name) == Some(bytes));
    match store.sync_files()? {
        Some(known) if is_intact(&known) => unread.retain(|name, _| !known.contains_key(name)),
        // It is another folder, or has lost a file. Nothing tells what that one held.
        _ => store.start_syncing_afresh()?,
    }
    let mut synced = take(store, folder, unread, progress)?;
    send(store, folder, &mut synced, progress)?;
    Ok(synced)
}

/// Every file is read and checked before the history is locked, as in an import.
fn take(
    store: &Store,
    folder: &Path,
    unread: SyncFiles,
    progress: &dyn Progress,
) -> Result<Synced> {
    let mut tally = Tally::default();
    if unread.is_empty() {
        return Ok(tally.finish());
    }
    progress.begin("entries read", None);
    let (mut spool, mut auditor) = (Spool::new(store.folder())?, Auditor::default());
    let mut whole = SyncFiles::new();
    for (name, bytes) in unread {
        let (path, before) = (folder.join(&name), spool.mark());
        let outcome = files::read(&path, |text, item| {
            progress.advance(1);
            let soundness = match item {
                Item::Game(version) if is_here(store, &version.entry)? => Ok(()),
                Item::Game(version) => version.entry.check(&mut auditor),
                Item::Attempt(version) => version.entry.audit(),
                Item::Deletion(_) => Ok(()),
            };
            spool.push(text)?;
            Ok(soundness)
        })?;
        match outcome {
            Ok(()) => drop(whole.insert(name, bytes)),
            Err(why) => {
                spool.go_back_to(before)?;
                match why {
                    Unread::Incomplete => tally.synced.waiting += 1,
                    why => tally.synced.counts.warnings.push(format!("{} {why}.", path.display())),
                }
            }
        }
    }
    progress.begin("entries merged", Some(spool.len()));
    let items = spool.into_lines()?.map(|text| {
        progress.advance(1);
        Line::parse(&text?)?.item()?.context("only items are spooled")
    });
    store.take(&whole, items, |taken| tally.add(taken))?;
    Ok(tally.finish())
}

/// A game that is here exactly as it comes needs no check.
fn is_here(store: &Store, line: &GameLine) -> Result<bool> {
    let local = store.find(line.entry.uuid)?;
    Ok(local.is_some_and(|local| GameLine::new(local.entry, local.summary.outcome) == *line))
}

fn send(store: &Store, folder: &Path, synced: &mut Synced, progress: &dyn Progress) -> Result<()> {
    store.settle_forks()?;
    progress.begin("entries sent", None);
    let mut auditor = Auditor::default();
    let mut file: Option<NewFile> = None;
    let mark = store.read_outbox(|item| {
        progress.advance(1);
        // One unsound entry would make the other machines refuse the whole file.
        match &item {
            Item::Game(version) => {
                version.entry.check(&mut auditor)?;
                synced.sent += 1;
            }
            Item::Attempt(version) => {
                version.entry.audit()?;
                synced.sent_attempts += 1;
            }
            Item::Deletion(_) => synced.sent_deletions += 1,
        }
        match &mut file {
            Some(file) => file.push(item),
            None => file.insert(NewFile::begin(folder)?).push(item),
        }
    });
    let mark = mark.map_err(|error| match error.is::<Fault>() {
        true => error.context(
            "an entry of the history is damaged, so nothing was sent; `evenodd doctor` names it",
        ),
        false => error,
    })?;
    let Some(mark) = mark else { return Ok(()) };
    let written = file.map(NewFile::publish).transpose()?;
    store.note_as_sent(mark, &written.into_iter().collect())
}

#[cfg(test)]
mod tests;

//! Saving the games of a database that has been replaced while it was open.

use std::path::PathBuf;

use anyhow::Result;
use chrono::{DateTime, FixedOffset};

use super::export;
use crate::disk::AtomicFile;
use crate::history::Filter;
use crate::store::Store;

/// Exports all of it: the new file may lack older games too, and nothing else has them any more.
pub fn write(store: &Store, now: DateTime<FixedOffset>) -> Result<PathBuf> {
    let name = format!("rescued-{}-{}.jsonl", now.format("%Y%m%d-%H%M%S"), std::process::id());
    let path = store.folder().join(name);
    let mut file = AtomicFile::of(&path)?;
    export::salvage(store, &Filter::default(), &mut file, &())?;
    file.publish_durably()?;
    Ok(path)
}

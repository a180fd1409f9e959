//! Reads and validates the sync folder's new files, before the history is locked.

use std::path::Path;

use anyhow::Result;

use super::files::{self, SkipReason};
use super::listing::FileCopy;
use crate::exchange::staging::Staging;
use crate::history::sync::Item;
use crate::store::{Store, SyncFiles};

/// The result of reading the new files.
pub struct Arrivals<'a> {
    /// The items of the files that are complete and valid. They wait on disk until they are merged.
    pub items: Staging<'a>,
    /// The files that those items came from.
    pub files: SyncFiles,
    /// The number of files that have not been downloaded, or have only partly arrived.
    pub waiting: u64,
    /// A message for each file that cannot be used, with the reason.
    pub warnings: Vec<String>,
}

impl<'a> Arrivals<'a> {
    pub fn new(store: &'a Store) -> Result<Self> {
        Ok(Self {
            items: Staging::new(store)?,
            files: SyncFiles::new(),
            waiting: 0,
            warnings: Vec::new(),
        })
    }

    /// Stages the items of the first usable copy of one file. `inspect` is called with every item
    /// that is read, even from a copy that then turns out to be unusable.
    pub fn read(
        &mut self,
        name: String,
        copies: &[FileCopy],
        mut inspect: impl FnMut(&Item) -> Result<()>,
    ) -> Result<()> {
        let mut first_failure = None;
        for copy in copies {
            match self.read_copy(&copy.path, &mut inspect)? {
                Ok(()) => {
                    self.files.insert(name, copy.bytes);
                    return Ok(());
                }
                Err(reason) => first_failure = first_failure.or(Some((&copy.path, reason))),
            }
        }
        match first_failure {
            None | Some((_, SkipReason::Incomplete)) => self.waiting += 1,
            Some((path, reason)) => self.warnings.push(format!("{} {reason}.", path.display())),
        }
        Ok(())
    }

    /// Stages all the items of one copy, or none of them. The inner error says why the copy is
    /// unusable, and the outer one is a local failure.
    fn read_copy(
        &mut self,
        path: &Path,
        mut inspect: impl FnMut(&Item) -> Result<()>,
    ) -> Result<Result<(), SkipReason>> {
        let start = self.items.mark();
        let outcome = files::read(path, |item| {
            inspect(&item)?;
            self.items.add_trusting_known_games(item)
        })?;
        if outcome.is_err() {
            self.items.go_back_to(start)?;
        }
        Ok(outcome)
    }
}

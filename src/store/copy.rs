//! Copies of the whole database.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, bail};
use rusqlite::backup::{Backup, StepResult};
use rusqlite::{Connection, OpenFlags, ffi};

use super::connect;
use super::{Store, error};
use crate::disk::AtomicFile;

impl Store {
    /// Copies one snapshot into `file`, and opens that copy to be checked.
    pub fn copy_to(&self, file: &AtomicFile, target: &Path) -> Result<Self> {
        let copy = || {
            let mut copy = connect::unlocked(file.path(), OpenFlags::default())?;
            // The file is discarded on failure, so it needs no journal.
            copy.pragma_update(None, "journal_mode", "OFF")?;
            copy_pages(&self.connection, &mut copy)?;
            // With no log beside it, the file stands alone.
            copy.pragma_update(None, "journal_mode", "DELETE")?;
            Ok(Self::new(copy, target, self.on_wait))
        };
        copy().map_err(|error| {
            let at_fault = if error::is_damage(&error) { &self.path } else { target };
            error::explain(error, at_fault)
        })
    }

    /// SQLite would lay a log that it finds beside a database over that database's pages.
    pub fn expect_no_log_beside(target: &Path) -> Result<()> {
        for log in ["-wal", "-journal"].map(|suffix| connect::beside(target, suffix)) {
            if log.metadata().is_ok_and(|log| log.len() > 0) {
                bail!(
                    "{} is the log of a database under that name, and would be laid over the copy. \
                     Choose another name, or move it away together with its database.",
                    log.display()
                );
            }
        }
        Ok(())
    }

    /// In memory while it is small, and then in a temporary file.
    pub(super) fn private_copy(&self) -> Result<Connection> {
        let mut copy = Connection::open("")?;
        copy.pragma_update(None, "cache_size", -128_000)?;
        copy_pages(&self.connection, &mut copy)?;
        Ok(copy)
    }

    /// The way back to the release that wrote this version.
    pub(super) fn keep_copy(&self, version: usize) -> Result<()> {
        let names = (1..).map(|attempt| match attempt {
            1 => format!("history-v{version}.db"),
            _ => format!("history-v{version}-{attempt}.db"),
        });
        let paths = names.map(|name| self.path.with_file_name(name));
        let is_free = |path: &Path| !path.exists() && Self::expect_no_log_beside(path).is_ok();
        let target = paths.clone().find(|path| is_free(path)).context("no free name for a copy")?;
        let file = AtomicFile::of(&target)?;
        file.be_as_private_as(&self.path.metadata()?);
        // A connection cannot be copied from while it is writing, but a second one can.
        Self::new(connect::to_read(&self.path, self.on_wait)?, &self.path, self.on_wait)
            .copy_to(&file, &target)?;
        // An upgrade that was killed after this point has made it already.
        let mut earlier = paths.take_while(|path| *path != target);
        if earlier.any(|path| have_the_same_bytes(&path, file.path()).unwrap_or(false)) {
            return Ok(());
        }
        file.publish_durably()
    }
}

fn have_the_same_bytes(one: &Path, other: &Path) -> io::Result<bool> {
    let bytes = |path| File::open(path).map(|file| BufReader::new(file).bytes().map(Result::ok));
    Ok(bytes(one)?.eq(bytes(other)?))
}

fn copy_pages(from: &Connection, to: &mut Connection) -> Result<()> {
    match Backup::new(from, to)?.step(-1)? {
        StepResult::Done => Ok(()),
        _ => Err(error::of_code(ffi::SQLITE_BUSY)),
    }
}

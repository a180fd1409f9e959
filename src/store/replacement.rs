//! Noticing that another file has been put in the database's place, as a sync program does.
//!
//! SQLite finds a database's log by name alone, and would lay the old file's log over the new one.
//! So a writer leaves a note of which two files belong together, for as long as the log is there.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::Store;
use super::connect::{self, beside};
use crate::disk::errors::cannot_write;

const NOTE: &str = "-owner";

#[derive(Debug, thiserror::Error)]
#[error("{0} was replaced or removed by another program while it was in use")]
pub struct Replaced(pub PathBuf);

/// Which file a name leads to. A file's number is given out again, but not with its birth time.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileId {
    number: u64,
    born: Option<SystemTime>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct OpenFiles {
    database: FileId,
    log: FileId,
}

impl FileId {
    /// Without opening it: closing a file drops SQLite's locks on it.
    #[cfg(unix)]
    fn of(path: &Path) -> Option<Self> {
        use std::os::unix::fs::MetadataExt;

        let about = path.metadata().ok()?;
        Some(Self { number: about.ino(), born: about.created().ok() })
    }

    /// Windows lets nobody replace a file that SQLite has open.
    #[cfg(not(unix))]
    fn of(_: &Path) -> Option<Self> {
        None
    }
}

impl OpenFiles {
    pub fn at(path: &Path) -> Option<Self> {
        Some(Self { database: FileId::of(path)?, log: FileId::of(&beside(path, "-wal"))? })
    }

    fn noted(path: &Path) -> Option<Self> {
        serde_json::from_slice(&fs::read(beside(path, NOTE)).ok()?).ok()
    }
}

/// Call it before SQLite sees the path. Such a log is of no use without its database, but
/// it is only moved, in case that is put back.
pub fn set_aside_a_stale_log(path: &Path) -> Result<()> {
    let Some(noted) = OpenFiles::noted(path) else { return Ok(()) };
    let log = beside(path, "-wal");
    if FileId::of(&log) == Some(noted.log) && FileId::of(path) != Some(noted.database) {
        fs::rename(&log, beside(path, "-wal-of-replaced-file"))
            .map_err(|cause| cannot_write(&log, cause))?;
        let _ = fs::remove_file(beside(path, "-shm"));
    }
    Ok(())
}

/// Removes the note when it is dropped, if the log is gone by then.
pub struct NoteGuard(pub PathBuf);

impl Drop for NoteGuard {
    fn drop(&mut self) {
        let noted_log = OpenFiles::noted(&self.0).map(|noted| noted.log);
        if noted_log.is_none() || noted_log != FileId::of(&beside(&self.0, "-wal")) {
            let _ = fs::remove_file(beside(&self.0, NOTE));
        }
    }
}

impl Store {
    pub fn is_replaced(&self) -> bool {
        self.files.is_some_and(|files| FileId::of(&self.path) != Some(files.database))
    }

    /// Whether this run has written anything.
    pub fn has_changes(&self) -> bool {
        self.connection.total_changes() > 0
    }

    /// Before a write. Without the note nothing is lost that would be kept otherwise.
    pub(super) fn claim_the_log(&self) {
        if self.files.is_some() && OpenFiles::noted(&self.path) != self.files && !self.is_replaced()
        {
            let _ = fs::write(beside(&self.path, NOTE), serde_json::json!(self.files).to_string());
        }
    }

    /// Leaves the path to the new file. The old one can still be read, until the store is dropped.
    pub(super) fn let_go(&self) {
        // Closing would remove whatever log has the name by then.
        connect::keep_log(&self.connection);
        let log = beside(&self.path, "-wal");
        if self.files.is_some_and(|files| FileId::of(&log) == Some(files.log)) {
            let _ = fs::remove_file(log);
            let _ = fs::remove_file(beside(&self.path, "-shm"));
        }
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        if self.is_replaced() {
            self.let_go();
        }
    }
}

//! The file that `export` or `backup` writes.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use super::App;
use crate::cli::Replacing;
use crate::disk::Draft;

/// A draft of a file that the user named. The history itself is never a target.
pub fn draft(app: &App, file: &Path, replacing: &Replacing) -> Result<Draft> {
    let database = fs::canonicalize(app.store()?.path())?.into_os_string();
    let is_history = fs::canonicalize(file).is_ok_and(|file| {
        let suffix = file.as_os_str().as_encoded_bytes().strip_prefix(database.as_encoded_bytes());
        matches!(suffix, Some(b"" | b"-wal" | b"-shm"))
    });
    ensure!(!is_history, "{} is the history itself. Choose another name.", file.display());
    ensure!(
        replacing.force || file.symlink_metadata().is_err(),
        "{} already exists. Choose another name, or add --force to replace it.",
        file.display()
    );
    Draft::of(file)
}

//! A file that appears whole or not at all: written under another name, then renamed.

use std::fs::{
    File, {self},
};
use std::io::{
    BufWriter, Write, {self},
};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Error, Result, anyhow};
use uuid::Uuid;

/// The drafts under way, for Ctrl-C to remove.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Dropping it leaves no trace.
pub struct Draft {
    target: PathBuf,
    path: PathBuf,
    file: BufWriter<File>,
}

impl Draft {
    /// Creates the target's folder if need be.
    pub fn of(target: &Path) -> Result<Self> {
        let failed = |cause| cannot_write(target, cause);
        // Renaming over a link would replace the link, and over a device would destroy it.
        let target = match target.exists() {
            true if target.is_file() => fs::canonicalize(target).map_err(failed)?,
            true => return Err(failed(io::Error::other("it is not a regular file"))),
            false => target.to_owned(),
        };
        fs::create_dir_all(target.parent().unwrap_or(&target)).map_err(failed)?;
        let path = target.with_file_name(format!(".evenodd-{}.part", Uuid::new_v4().simple()));
        let mut drafts = drafts();
        let file = BufWriter::new(File::create_new(&path).map_err(failed)?);
        drafts.push(path.clone());
        Ok(Self { target, path, file })
    }

    /// Where the draft is now.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Replaces the target.
    pub fn publish(mut self) -> Result<()> {
        self.flush()?;
        fs::rename(&self.path, &self.target).map_err(|cause| cannot_write(&self.target, cause))
    }

    /// Like [`Self::publish`], but survives a power cut. For files that cannot be made again.
    pub fn publish_durably(mut self) -> Result<()> {
        self.flush()?;
        self.file.get_ref().sync_all().map_err(|cause| cannot_write(&self.target, cause))?;
        self.publish()
    }

    fn explained<T>(&self, result: io::Result<T>) -> io::Result<T> {
        result.map_err(|cause| io::Error::other(cannot_write(&self.target, cause)))
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let result = self.file.write(bytes);
        self.explained(result)
    }

    fn flush(&mut self) -> io::Result<()> {
        let result = self.file.flush();
        self.explained(result)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        // Already gone if it was published.
        let _ = fs::remove_file(&self.path);
        drafts().retain(|path| *path != self.path);
    }
}

/// Removes every draft. No new one can start while the guard is held.
pub fn discard_drafts() -> impl Sized {
    let drafts = drafts();
    for path in drafts.iter() {
        let _ = fs::remove_file(path);
    }
    drafts
}

fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn cannot_write(target: &Path, cause: io::Error) -> Error {
    anyhow!(
        "cannot write {}: {cause}. Choose a place that is writable and has room.",
        target.display()
    )
}

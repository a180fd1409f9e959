//! A file that appears whole or not at all: written under another name, then renamed.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Error, Result};

use super::errors::cannot_write;
use super::temp_files::{fresh_name, scraps};

/// Dropping it leaves no trace.
pub struct AtomicFile {
    target: PathBuf,
    path: PathBuf,
    file: BufWriter<File>,
}

impl AtomicFile {
    /// Creates the target's folder if need be.
    pub fn of(target: &Path) -> Result<Self> {
        let failed = |cause| cannot_write(target, cause);
        let replaced = target.metadata().ok();
        // Renaming over a link would replace the link, and over a device would destroy it.
        let target = match &replaced {
            Some(old) if old.is_file() => fs::canonicalize(target).map_err(failed)?,
            Some(_) => return Err(failed(io::Error::other("it is not a regular file"))),
            None => target.to_owned(),
        };
        fs::create_dir_all(folder_of(&target)).map_err(failed)?;
        let (path, file) = scraps().create(folder_of(&target)).map_err(failed)?;
        let draft = Self { target, path, file: BufWriter::new(file) };
        if let Some(old) = replaced {
            draft.be_as_private_as(&old);
        }
        Ok(draft)
    }

    /// Where the draft is now.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Before anything is written, so that nobody else can ever read it. The owner may still
    /// write, until it is published. Some file systems have no permissions to set.
    pub fn be_as_private_as(&self, other: &fs::Metadata) {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};

            let file = self.file.get_ref();
            let _ = fchown(file, Some(other.uid()), Some(other.gid()));
            let _ = file.set_permissions(fs::Permissions::from_mode(other.mode() | 0o600));
        }
        #[cfg(not(unix))]
        let _ = other;
    }

    /// Replaces the target.
    pub fn publish(mut self) -> Result<()> {
        self.finish()?;
        self.rename()
    }

    /// Like [`Self::publish`], but survives a power cut. For files that cannot be made again.
    pub fn publish_durably(mut self) -> Result<()> {
        self.finish()?;
        self.file.get_ref().sync_all().map_err(|cause| self.failed(cause))?;
        self.rename()?;
        // The new name is part of the folder. Windows and some file systems cannot sync one.
        let _ = File::open(folder_of(&self.target)).and_then(|folder| folder.sync_all());
        Ok(())
    }

    /// Replaces two targets in one folder, so that a new one never stands beside an old one.
    pub fn publish_together(mut first: Self, mut second: Self) -> Result<()> {
        first.finish()?;
        second.finish()?;
        let folder = folder_of(&second.target);
        // Other runs wait their turn, where a folder can be locked.
        let _turn = File::open(folder).inspect(|folder| drop(folder.lock()));
        let _no_signal = scraps();

        let aside = fresh_name(folder);
        if second.target.exists() {
            fs::rename(&second.target, &aside).map_err(|cause| second.failed(cause))?;
        }
        if let Err(error) = first.rename() {
            let _ = fs::rename(&aside, &second.target);
            return Err(error);
        }
        let _ = fs::remove_file(&aside);
        second.rename()
    }

    fn finish(&mut self) -> Result<()> {
        self.flush()?;
        if let Ok(old) = self.target.metadata()
            && cfg!(unix)
        {
            let _ = self.file.get_ref().set_permissions(old.permissions());
        }
        Ok(())
    }

    fn rename(&self) -> Result<()> {
        fs::rename(&self.path, &self.target).map_err(|cause| self.failed(cause))
    }

    fn failed(&self, cause: io::Error) -> Error {
        cannot_write(&self.target, cause)
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).map_err(|cause| io::Error::other(self.failed(cause)))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush().map_err(|cause| io::Error::other(self.failed(cause)))
    }
}

impl Drop for AtomicFile {
    fn drop(&mut self) {
        scraps().remove(&self.path);
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

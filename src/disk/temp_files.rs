//! The hidden files that drafts are written to, and clearing away those that nobody is writing.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use uuid::Uuid;

const PREFIX: &str = ".evenodd-";
const SUFFIX: &str = ".part";

static SCRAPS: Mutex<Scraps> = Mutex::new(Scraps { own: Vec::new(), swept: BTreeSet::new() });

pub struct Scraps {
    /// Under way in this run, for a signal to remove.
    own: Vec<PathBuf>,
    swept: BTreeSet<PathBuf>,
}

/// While the guard is held, no signal ends the program.
pub fn scraps() -> MutexGuard<'static, Scraps> {
    SCRAPS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every draft of this run. No new one can start while the guard is held.
pub fn discard_temp_files() -> impl Sized {
    let scraps = scraps();
    for path in &scraps.own {
        let _ = fs::remove_file(path);
    }
    scraps
}

impl Scraps {
    /// A new file, which other runs leave alone for as long as it is open.
    pub fn create(&mut self, folder: &Path) -> io::Result<(PathBuf, File)> {
        if self.swept.insert(folder.to_owned()) {
            sweep(folder);
        }
        loop {
            let path = fresh_name(folder);
            let file = File::create_new(&path)?;
            claim(&file);
            // Another run may have swept it up just before it was claimed.
            if path.exists() {
                self.own.push(path.clone());
                return Ok((path, file));
            }
        }
    }

    pub fn remove(&mut self, path: &Path) {
        // Already gone if it was published.
        let _ = fs::remove_file(path);
        self.own.retain(|own| own != path);
    }
}

pub fn fresh_name(folder: &Path) -> PathBuf {
    folder.join(format!("{PREFIX}{}{SUFFIX}", Uuid::new_v4().simple()))
}

/// Removes what killed runs left behind.
fn sweep(folder: &Path) {
    for file in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = file.file_name();
        let id = name.to_str().and_then(|name| name.strip_prefix(PREFIX)?.strip_suffix(SUFFIX));
        let is_scrap = id.is_some_and(|id| Uuid::try_parse(id).is_ok());
        if is_scrap && file.file_type().is_ok_and(|kind| kind.is_file()) {
            remove_if_abandoned(&file.path());
        }
    }
}

/// The system drops the lock when its holder dies. Where there are no locks, nothing is swept.
#[cfg(not(windows))]
fn claim(file: &File) {
    let _ = file.lock();
}

#[cfg(not(windows))]
fn remove_if_abandoned(path: &Path) {
    if let Ok(file) = File::open(path)
        && file.try_lock().is_ok()
    {
        let _ = fs::remove_file(path);
    }
}

/// Having it open is claim enough, and a lock would keep SQLite from writing a backup into it.
#[cfg(windows)]
fn claim(_: &File) {}

#[cfg(windows)]
fn remove_if_abandoned(path: &Path) {
    if !super::errors::is_held_open(path) {
        let _ = fs::remove_file(path);
    }
}

//! Which folder the history lives in.

use std::path::{self, PathBuf};

use directories::ProjectDirs;

use super::paths::expanded;

pub const DATABASE: &str = "history.db";

pub struct DataDir {
    pub path: PathBuf,
    /// Where it was meant to be, if an earlier release put the history under a folder named `~`.
    pub meant: Option<PathBuf>,
}

impl DataDir {
    pub fn named(name: PathBuf) -> Self {
        let meant = expanded(name.clone());
        if meant != name && name.join(DATABASE).exists() {
            return Self { path: path::absolute(&name).unwrap_or(name), meant: Some(meant) };
        }
        Self { path: meant, meant: None }
    }

    /// The two differ only on Windows, where a domain keeps the roaming folder on a network share,
    /// which SQLite's log cannot use. A history that is there already stays in use.
    pub fn usual() -> Option<Self> {
        let folders = ProjectDirs::from("", "", "evenodd")?;
        let (roaming, local) = (folders.data_dir(), folders.data_local_dir());
        let path = if roaming.join(DATABASE).exists() { roaming } else { local };
        Some(Self { path: path.to_owned(), meant: None })
    }
}

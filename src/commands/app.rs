//! What every command starts from: the data folder, the player and the session.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, anyhow};
use directories::ProjectDirs;
use uuid::Uuid;

use crate::clock::now;
use crate::history::{Entry, Log, Name};
use crate::random::{SCHEME, Seed};
use crate::store::Store;

pub struct App {
    data_dir: Option<PathBuf>,
    pub player: Name,
    /// Reports cover everybody unless `--player` itself was given.
    pub reported_player: Option<Name>,
    /// One run of the program is one playing session.
    session: Uuid,
    store: OnceCell<Store>,
}

impl App {
    pub fn new(data_dir: Option<PathBuf>, player: Option<Name>) -> Result<Self> {
        let set = |variable| {
            env::var_os(variable).filter(|value| !value.to_string_lossy().trim().is_empty())
        };
        let usual_player = set("EVENODD_PLAYER")
            .map_or(Ok(Name::fitted("me")), |name| name.to_string_lossy().parse());
        Ok(Self {
            data_dir: data_dir.or_else(|| set("EVENODD_DATA_DIR").map(PathBuf::from)).or_else(
                || ProjectDirs::from("", "", "evenodd").map(|dirs| dirs.data_dir().to_owned()),
            ),
            player: player
                .clone()
                .map_or(usual_player, Ok)
                .context("EVENODD_PLAYER cannot be used")?,
            reported_player: player,
            session: Uuid::new_v4(),
            store: OnceCell::new(),
        })
    }

    pub fn data_dir(&self) -> Result<&Path> {
        self.data_dir
            .as_deref()
            .context("this system has no data folder. Name one with --data-dir.")
    }

    /// `out`, or else the usual place.
    pub fn chart_dir(&self, out: Option<&Path>) -> Result<PathBuf> {
        out.map_or_else(|| Ok(self.data_dir()?.join("charts")), |out| Ok(out.to_owned()))
    }

    /// Opened on first use, so that commands without a history never create one.
    pub fn store(&self) -> Result<&Store> {
        if let Some(store) = self.store.get() {
            return Ok(store);
        }
        let folder = self.data_dir()?;
        fs::create_dir_all(folder).map_err(|cause| {
            anyhow!(
                "cannot create the data folder {}: {cause}. Use another with --data-dir.",
                folder.display()
            )
        })?;
        let store = Store::open(&folder.join("history.db"))?;
        Ok(self.store.get_or_init(|| store))
    }

    /// An entry that starts now.
    pub fn entry(&self, seed: Seed, log: Log) -> Entry {
        Entry {
            uuid: Uuid::new_v4(),
            started_at: now(),
            player: self.player.clone(),
            session: self.session,
            seed,
            scheme: SCHEME,
            log,
        }
    }
}

//! What every command starts from: the data folder, the player, the session and the clock.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, anyhow, ensure};
use chrono::{DateTime, FixedOffset, Local, NaiveDate, SubsecRound};
use directories::ProjectDirs;
use uuid::Uuid;

use crate::cli::{Filters, WrongCall};
use crate::disk::Draft;
use crate::disk::boards::Shelf;
use crate::history::{BoardFilter, Entry, Filter, Name, Play};
use crate::random::{SCHEME, Seed};
use crate::store::Store;
use crate::ui::history::HOW_TO_START;

pub struct App {
    data_dir: Option<PathBuf>,
    pub player: Name,
    /// Reports cover everybody unless `--player` itself was given.
    reported_player: Option<Name>,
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
    pub fn entry(&self, seed: Seed, play: Play) -> Entry {
        Entry {
            uuid: Uuid::new_v4(),
            started_at: now(),
            player: self.player.clone(),
            session: self.session,
            seed,
            scheme: SCHEME,
            play,
        }
    }

    pub fn filter(&self, filters: Filters) -> Result<Filter> {
        let [since, until] =
            [filters.since, filters.until].map(|day| day.map(|day| day.resolve(today())));
        if let Some((since, until)) = since.zip(until).filter(|(since, until)| since > until) {
            return Err(
                WrongCall(format!("--since {since} is after --until {until}. Swap them.")).into()
            );
        }
        Ok(Filter {
            player: self.reported_player.clone(),
            game: filters.game,
            status: filters.status,
            style: filters.style,
            board: filters.board.as_deref().map(board_filter),
            session: None,
            since,
            until,
        })
    }

    /// What a report says instead of nothing.
    pub fn why_empty(&self, filter: &Filter) -> Result<String> {
        Ok(match self.store()?.count(&Filter::default())? {
            0 => HOW_TO_START.to_owned(),
            _ => format!("No games match ({}). Try fewer filters.", filter.describe()),
        })
    }

    /// A draft of a file that the user named. The history itself is never a target.
    pub fn draft_of_copy(&self, file: &Path, force: bool) -> Result<Draft> {
        let database = fs::canonicalize(self.store()?.path())?.into_os_string();
        let is_history = fs::canonicalize(file).is_ok_and(|file| {
            let suffix =
                file.as_os_str().as_encoded_bytes().strip_prefix(database.as_encoded_bytes());
            matches!(suffix, Some(b"" | b"-wal" | b"-shm"))
        });
        ensure!(!is_history, "{} is the history itself. Choose another name.", file.display());
        ensure!(
            force || file.symlink_metadata().is_err(),
            "{} already exists. Choose another name, or add --force to replace it.",
            file.display()
        );
        Draft::of(file)
    }
}

/// On the player's clock.
pub fn now() -> DateTime<FixedOffset> {
    Local::now().fixed_offset().trunc_subsecs(3)
}

pub fn today() -> NaiveDate {
    now().date_naive()
}

/// The seed of game `index` of a run: derived from `first`, or fresh without one.
pub fn seed_of_game(first: Option<Seed>, index: u64) -> Seed {
    first.map_or_else(|| Seed::from_bits(rand::random()), |first| first.of_game(index))
}

fn board_filter(wanted: &str) -> BoardFilter {
    let cells = Shelf { folder: None }.find(wanted).ok().map(|found| found.board);
    let name = match wanted.trim().parse::<usize>() {
        Ok(number) => format!("board{number}"),
        // A file that is gone is still known by the name its games were given.
        Err(_) if cells.is_none() => wanted.trim().trim_end_matches(".csv").to_owned(),
        Err(_) => wanted.to_owned(),
    };
    BoardFilter { name: Name::fitted(&name), cells }
}

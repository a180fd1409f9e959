//! Opening the history: for writing where that can be done, and else for reading.

use std::path::{self, Path};

use anyhow::{Result, anyhow, ensure};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode};

use super::connect::{self, OnWait};
use super::replacement::{self, NoteGuard, OpenFiles, Replaced};
use super::schema::{self, MIGRATIONS, NotOurs};
use super::{Store, error};
use crate::disk::remove_abandoned_temp_files;

/// `fullfsync` is what macOS needs to get a write past the disk's own cache.
const WRITING_SETTINGS: &str = "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;
                                PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;";

impl Store {
    /// Creates the database if there is none. Anything that is not a history is left untouched.
    /// A history that cannot be written can still be read.
    pub fn open(path: &Path, on_wait: OnWait) -> Result<Self> {
        path.parent().into_iter().for_each(remove_abandoned_temp_files);
        match Self::open_with(path, MIGRATIONS, on_wait)
            .map_err(|error| error::explain(error, path))
        {
            Err(error) if path.is_file() => {
                let mut store = Self::open_to_read(path, on_wait)?;
                store.why_read_only = Some(format!("{error:#}"));
                Ok(store)
            }
            opened => opened,
        }
    }

    /// For another thread. [`Self::open`] would look at the files, and so drop this one's locks.
    pub fn second_connection(&self) -> Result<Self> {
        self.expect_writable()?;
        ensure!(!self.is_replaced(), Replaced(self.path.clone()));
        let mut connection = Connection::open(path::absolute(&self.path)?)?;
        connect::wait_when_busy(&mut connection, || ())?;
        connection.execute_batch(WRITING_SETTINGS)?;
        let mut store = Self::new(connection, &self.path, || ());
        store.files = self.files;
        Ok(store)
    }

    /// It does not wait for the disk.
    #[cfg(test)]
    pub fn open_for_a_test(path: &Path) -> Self {
        let store = Self::open(path, || ()).unwrap();
        store.connection.pragma_update(None, "synchronous", "OFF").unwrap();
        store
    }

    /// Never changes the file. An older schema is brought up to date in a private copy.
    fn open_to_read(path: &Path, on_wait: OnWait) -> Result<Self> {
        let open = || {
            let store = Self::new(connect::to_read(path, on_wait)?, path, on_wait);
            let found = store.read(|connection| schema::version(connection, path, MIGRATIONS))?;
            // A migration could spread the damage, or fail on it.
            if found == MIGRATIONS.len() || !store.structural_problems().is_empty() {
                return Ok(store);
            }
            let copy = Self::new(store.private_copy()?, path, on_wait);
            copy.migrate(MIGRATIONS, |_| Ok(()))?;
            Ok(copy)
        };
        open().map_err(|error| error::explain(error, path))
    }

    /// Somebody's copy, which errors call `name`.
    pub fn open_backup(&self, path: &Path, name: &str) -> Result<Self> {
        Self::open_to_read(path, self.on_wait).map_err(|error| match error.downcast_ref() {
            Some(NotOurs::Foreign(_)) => anyhow!("{name} is another program's database. Give a file from `evenodd export` or `evenodd backup`."),
            Some(NotOurs::Newer { .. }) => anyhow!("{name} is from a newer evenodd. Upgrade evenodd to import it."),
            None => anyhow!("{name} is a database that is damaged or cut short, so nothing was imported. Get a whole copy."),
        })
    }

    /// As it is, even if its end is cut off.
    pub fn open_to_salvage(path: &Path, on_wait: OnWait) -> Result<Self> {
        let open = || {
            let store = Self::new(connect::to_read(path, on_wait)?, path, on_wait);
            store.connection.set_db_config(DbConfig::SQLITE_DBCONFIG_WRITABLE_SCHEMA, true)?;
            store.read(|connection| schema::version(connection, path, MIGRATIONS))?;
            Ok(store)
        };
        open().map_err(|error| error::explain(error, path))
    }

    pub fn schema_version(&self) -> Result<usize> {
        self.read(|connection| schema::version(connection, &self.path, MIGRATIONS))
    }

    pub(super) fn open_with(path: &Path, migrations: &[&str], on_wait: OnWait) -> Result<Self> {
        replacement::set_aside_a_stale_log(path)?;
        let mut store = Self::new(connect::to_write(path, on_wait)?, path, on_wait);
        store._note = Some(NoteGuard(path.to_owned()));
        let found = store.read(|connection| schema::version(connection, path, migrations))?;
        store.connection.execute_batch(WRITING_SETTINGS)?;
        let is_current = found == migrations.len() && schema::is_labelled(&store.connection)?;
        if !is_current && !store.structural_problems().is_empty() {
            return Err(error::damaged());
        }
        store.use_write_ahead_log()?;
        // The log is there from the first read on.
        store.read(schema::is_labelled)?;
        store.files = OpenFiles::at(path);
        if !is_current {
            store.migrate(migrations, |version| store.keep_copy(version))?;
        }
        store.connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
        Ok(store)
    }

    pub(super) fn new(connection: Connection, path: &Path, on_wait: OnWait) -> Self {
        connection.set_prepared_statement_cache_capacity(64);
        Self {
            connection,
            path: path.to_owned(),
            on_wait,
            why_read_only: None,
            files: None,
            _note: None,
        }
    }

    /// SQLite does not wait for the lock that this change needs, so the waiting is done here.
    fn use_write_ahead_log(&self) -> Result<()> {
        let mut pauses = 0;
        loop {
            match self.connection.pragma_update(None, "journal_mode", "WAL") {
                Err(error) if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) => {
                    connect::pause(pauses, self.on_wait)
                }
                result => return Ok(result?),
            }
            pauses = pauses.saturating_add(1);
        }
    }
}

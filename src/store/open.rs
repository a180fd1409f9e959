//! Opening the database: whose it is, and bringing its schema up to date.

use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use rusqlite::{Connection, ErrorCode, MAIN_DB, ffi};

use super::{Store, error};

/// In order. A released migration never changes.
const MIGRATIONS: &[&str] = &[include_str!("../../migrations/0001_history.sql")];

/// "EvOd", which tells this program's databases from others.
const APPLICATION_ID: i32 = 0x4576_4f64;
/// Long enough to wait out a large import.
const PATIENCE: Duration = Duration::from_secs(120);

impl Store {
    /// Creates the database if there is none. Anything that is not a history is left untouched.
    pub fn open(path: &Path) -> Result<Self> {
        Self::open_with(path, MIGRATIONS).map_err(|error| error::explain(error, path))
    }

    pub fn schema_version(&self) -> Result<usize> {
        self.read(|connection| version(connection, &self.path, MIGRATIONS))
    }

    fn open_with(path: &Path, migrations: &[&str]) -> Result<Self> {
        // SQLite takes a file of one byte for an empty one, and would write over it.
        if path.metadata().is_ok_and(|file| file.len() == 1) {
            return Err(error::of_code(ffi::SQLITE_NOTADB));
        }
        let connection = Connection::open(path)?;
        connection.busy_timeout(PATIENCE)?;
        connection.set_prepared_statement_cache_capacity(32);
        connection.execute_batch("PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL;")?;
        let store = Self { connection, path: path.to_owned() };
        let found = store.read(|connection| version(connection, path, migrations))?;
        store.use_write_ahead_log()?;
        if found < migrations.len() {
            store.migrate(migrations)?;
        }
        Ok(store)
    }

    /// SQLite does not wait for the lock that this change needs, so the waiting is done here.
    fn use_write_ahead_log(&self) -> Result<()> {
        let started = Instant::now();
        loop {
            match self.connection.pragma_update(None, "journal_mode", "WAL") {
                Err(error)
                    if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy)
                        && started.elapsed() < PATIENCE =>
                {
                    thread::sleep(Duration::from_millis(5));
                }
                result => return Ok(result?),
            }
        }
    }

    /// The version is read again under the write lock: another program may have got there first.
    fn migrate(&self, migrations: &[&str]) -> Result<()> {
        self.write(|connection| {
            let found = version(connection, &self.path, migrations)?;
            if (1..migrations.len()).contains(&found) {
                self.keep_copy(found)?;
            }
            for migration in &migrations[found..] {
                connection.execute_batch(migration)?;
            }
            connection.pragma_update(None, "application_id", APPLICATION_ID)?;
            Ok(connection.pragma_update(None, "user_version", migrations.len() as u32)?)
        })
    }

    fn keep_copy(&self, version: usize) -> Result<()> {
        let names = (1..).map(|attempt| match attempt {
            1 => format!("history-v{version}.db"),
            _ => format!("history-v{version}-{attempt}.db"),
        });
        let mut paths = names.map(|name| self.path.with_file_name(name));
        let copy = paths.find(|path| !path.exists()).context("no free name for a copy")?;
        // A connection cannot be copied from while it is writing, but a second one can.
        Ok(Connection::open(&self.path)?.backup(MAIN_DB, copy, None::<fn(_)>)?)
    }
}

/// The schema version, 0 for an empty database.
fn version(connection: &Connection, path: &Path, migrations: &[&str]) -> Result<usize> {
    let (owner, version, objects): (i32, i32, u32) = connection.query_row(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
         FROM pragma_application_id, pragma_user_version",
        [],
        |row| row.try_into(),
    )?;
    let path = path.display();
    let version = match (owner, version, objects) {
        (0, 0, 0) => 0,
        (APPLICATION_ID, 1.., _) => version as usize,
        _ => bail!(
            "{path} is another program's database, and was left as it is. Use another folder with --data-dir."
        ),
    };
    ensure!(
        version <= migrations.len(),
        "{path} is from a newer evenodd (schema {version}; this one knows {}), and was left as it is. \
         Upgrade evenodd to open it.",
        migrations.len()
    );
    Ok(version)
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIRST: &str = "CREATE TABLE notes (text); INSERT INTO notes VALUES ('old');";

    fn note(path: &Path) -> String {
        Connection::open(path)
            .unwrap()
            .query_row("SELECT text FROM notes", [], |row| row.get(0))
            .unwrap()
    }

    #[test]
    fn a_copy_is_kept_before_a_migration() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("history.db");
        Store::open_with(&path, &[FIRST]).unwrap();
        Store::open_with(&path, &[FIRST, "UPDATE notes SET text = 'new'"]).unwrap();
        assert_eq!([note(&folder.path().join("history-v1.db")), note(&path)], ["old", "new"]);
    }

    #[test]
    fn a_migration_that_fails_changes_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("history.db");
        Store::open_with(&path, &[FIRST]).unwrap();
        assert!(
            Store::open_with(&path, &[FIRST, "UPDATE notes SET text = 'new'; NONSENSE"]).is_err()
        );
        assert_eq!(note(&path), "old");
        Store::open_with(&path, &[FIRST]).unwrap();
    }
}

//! The history in SQLite. Every line of SQL is here or in `migrations/`.

mod attempts;
mod columns;
mod connect;
mod copy;
mod delete;
mod error;
mod family;
mod import;
mod judgements;
mod load;
mod maintenance;
mod moves;
mod open;
mod proofs;
mod query;
mod replacement;
mod salvage;
mod save;
mod schema;
mod search;
mod sync;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
pub use family::GameChange;
pub use import::{Filing, Imported};
pub use load::Stored;
pub use proofs::Proved;
pub use query::Order;
pub use replacement::Replaced;
use rusqlite::{Connection, Transaction, TransactionBehavior};
pub use save::{Change, Saved};
pub use search::GameSearch;
pub use sync::{SyncFiles, Taken};

pub struct Store {
    connection: Connection,
    path: PathBuf,
    on_wait: connect::OnWait,
    why_read_only: Option<String>,
    /// Those that were opened for writing, where the system can tell one file from another.
    files: Option<replacement::OpenFiles>,
    /// After the connection, so that it is dropped once the log has been closed.
    _note: Option<replacement::NoteGuard>,
}

const BULK_CACHE_KIB: i32 = 96_000;

impl Store {
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The data folder.
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new("."))
    }

    /// For a command that should not start what it could not record.
    pub fn expect_writable(&self) -> Result<()> {
        match &self.why_read_only {
            Some(reason) => bail!("{reason}"),
            None => Ok(()),
        }
    }

    /// Every question that `work` asks sees the same history, whatever others write meanwhile.
    pub fn snapshot<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.read(|_| work())
    }

    /// Runs `work` on one snapshot of the history, whatever others write meanwhile.
    fn read<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.transact(TransactionBehavior::Deferred, work)
    }

    /// Commits all of `work` or none. The lock is taken first, because SQLite waits for a busy
    /// database only when a transaction has not yet read from it.
    fn write<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.expect_writable()?;
        if !self.connection.is_autocommit() {
            return self.transact(TransactionBehavior::Immediate, work);
        }
        self.claim_the_log();
        let result = self.transact(TransactionBehavior::Immediate, work);
        // Asked afterwards, so that this change is among what can be rescued.
        if self.is_replaced() {
            self.let_go();
            bail!(Replaced(self.path.clone()));
        }
        result
    }

    /// Like [`Self::write`], for any number of games.
    fn write_much(&self, work: impl FnOnce() -> Result<()>) -> Result<()> {
        // Each statement notes the pages that it changes, some ten a game. On disk that would be
        // most of all that an import writes.
        self.connection.pragma_update(None, "temp_store", "MEMORY")?;
        // The indexes are written all over, and a page that leaves the cache is written again.
        self.connection.pragma_update(None, "cache_size", -BULK_CACHE_KIB)?;
        self.write(|_| work())
    }

    /// Inside another transaction, `work` becomes part of that one.
    fn transact<T>(
        &self,
        behavior: TransactionBehavior,
        work: impl FnOnce(&Connection) -> Result<T>,
    ) -> Result<T> {
        let attempt = || {
            if !self.connection.is_autocommit() {
                return work(&self.connection);
            }
            let transaction = Transaction::new_unchecked(&self.connection, behavior)?;
            let value = work(&transaction)?;
            // A read has nothing to commit, and trying to would fail once it has met damage.
            if matches!(behavior, TransactionBehavior::Immediate) {
                transaction.commit()?;
            }
            Ok(value)
        };
        attempt().map_err(|error| {
            if error::is_damage(&error) {
                self.leave_as_it_is();
            }
            error::explain(error, &self.path)
        })
    }

    /// For a file that turns out to be damaged.
    fn leave_as_it_is(&self) {
        if connect::has_log(&self.path) {
            connect::keep_log(&self.connection);
        }
    }
}

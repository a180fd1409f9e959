//! The history in SQLite. Every line of SQL is here or in `migrations/`.

mod attempts;
mod columns;
mod connect;
mod copy;
mod error;
mod import;
mod load;
mod maintenance;
mod moves;
mod open;
mod proofs;
mod query;
mod salvage;
mod save;
mod schema;
mod search;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
pub use import::Imported;
pub use load::Stored;
pub use proofs::Proved;
pub use query::Order;
use rusqlite::{Connection, Transaction, TransactionBehavior};
pub use save::{Change, Saved};
pub use search::GameSearch;

pub struct Store {
    connection: Connection,
    path: PathBuf,
    on_wait: connect::OnWait,
    why_read_only: Option<String>,
}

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
        self.transact(TransactionBehavior::Immediate, work)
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

//! The history in SQLite. Every line of SQL is here or in `migrations/`.

mod care;
mod columns;
mod error;
mod import;
mod load;
mod moves;
mod open;
mod query;
mod save;

use std::path::{Path, PathBuf};

use anyhow::Result;
pub use import::Imported;
pub use load::Stored;
pub use query::Order;
use rusqlite::{Connection, Transaction, TransactionBehavior};
pub use save::{Change, Saved};

pub struct Store {
    connection: Connection,
    path: PathBuf,
}

impl Store {
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Runs `work` on one snapshot of the history, whatever others write meanwhile.
    fn read<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.transact(TransactionBehavior::Deferred, work)
    }

    /// Commits all of `work` or none. The lock is taken first, because SQLite waits for a busy
    /// database only when a transaction has not yet read from it.
    fn write<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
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
            transaction.commit()?;
            Ok(value)
        };
        attempt().map_err(|error| error::explain(error, &self.path))
    }
}

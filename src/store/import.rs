//! Merging entries from elsewhere into the history.

use anyhow::Result;
use rusqlite::{Connection, OptionalExtension};

use super::Store;
use super::columns::UuidText;
use super::moves::write_moves;
use super::save::{write_hints, write_outcome};
use crate::history::{Entry, GameId, Merge};

#[derive(Clone, Copy, Debug)]
pub enum Imported {
    Added,
    Updated,
    Unchanged,
    /// The local game with this id went another way, and was kept.
    Conflict(GameId),
}

impl Store {
    /// Merges entries by UUID: all of them, or none if one is an error.
    pub fn import(
        &self,
        entries: impl Iterator<Item = Result<Entry>>,
        mut report: impl FnMut(Imported),
    ) -> Result<()> {
        self.write(|connection| {
            // Room for the indexes of 100,000 games, which an import writes all over.
            connection.pragma_update(None, "cache_size", -48_000)?;
            for entry in entries {
                report(self.merge(connection, &entry?)?);
            }
            Ok(())
        })
    }

    fn merge(&self, connection: &Connection, entry: &Entry) -> Result<Imported> {
        let mut statement = connection.prepare_cached("SELECT id FROM games WHERE uuid = ?")?;
        let Some(id) = statement.query_row([UuidText(entry.uuid)], |row| row.get(0)).optional()?
        else {
            return self.insert(entry).map(|_| Imported::Added);
        };
        let local = self.load(id)?;
        match Merge::of(&local.entry, entry) {
            Merge::Keep => Ok(Imported::Unchanged),
            Merge::Conflict => Ok(Imported::Conflict(id)),
            Merge::Update(merged) => {
                write_outcome(connection, local.saved, merged.outcome()?)?;
                write_hints(connection, id, merged.log.hints())?;
                write_moves(connection, id, &merged.log)?;
                Ok(Imported::Updated)
            }
        }
    }
}

//! Merging entries from elsewhere into the history.

use anyhow::Result;
use rusqlite::{Connection, OptionalExtension};
use uuid::Uuid;

use super::columns::UuidText;
use super::moves::write_moves;
use super::save::{write_hints, write_outcome, write_previewed};
use super::{Store, Stored};
use crate::history::exchange::ExportLine;
use crate::history::{Entry, GameId, Merge};

const CACHE_KIB: i32 = 96_000;

#[derive(Clone, Copy, Debug)]
pub enum Imported {
    Added,
    Updated,
    Unchanged,
    /// The local game with this id went another way, and was kept.
    Conflict(GameId),
    /// A new attempt at a puzzle.
    Attempt,
}

impl Store {
    /// The local copy of a game from anywhere.
    pub fn find(&self, uuid: Uuid) -> Result<Option<Stored>> {
        self.read(|connection| {
            let mut statement = connection.prepare_cached("SELECT id FROM games WHERE uuid = ?")?;
            let id = statement.query_row([UuidText(uuid)], |row| row.get(0)).optional()?;
            id.map(|id| self.load(id)).transpose()
        })
    }

    /// Merges entries by UUID: all of them, or none if one is an error.
    pub fn import(
        &self,
        items: impl Iterator<Item = Result<ExportLine>>,
        mut report: impl FnMut(Imported),
    ) -> Result<()> {
        // Each statement notes the pages that it changes, some ten a game. On disk that would be
        // most of all that an import writes.
        self.connection.pragma_update(None, "temp_store", "MEMORY")?;
        // The indexes are written all over, and a page that leaves the cache is written again.
        self.connection.pragma_update(None, "cache_size", -CACHE_KIB)?;
        self.write(|connection| {
            for item in items {
                match item? {
                    ExportLine::Game(line) => report(self.merge(connection, &line.entry)?),
                    ExportLine::Attempt(attempt) if self.add_attempt(&attempt)? => {
                        report(Imported::Attempt)
                    }
                    ExportLine::Attempt(_) => {}
                }
            }
            Ok(())
        })
    }

    fn merge(&self, connection: &Connection, entry: &Entry) -> Result<Imported> {
        let Some(local) = self.find(entry.uuid)? else {
            return self.insert(entry).map(|_| Imported::Added);
        };
        let id = local.saved.id;
        match Merge::of(&local.entry, entry) {
            Merge::Keep => Ok(Imported::Unchanged),
            Merge::Conflict => Ok(Imported::Conflict(id)),
            Merge::Update(merged) => {
                write_outcome(connection, local.saved, merged.outcome()?)?;
                write_hints(connection, id, merged.log.hints())?;
                write_previewed(connection, id, merged.log.is_previewed())?;
                write_moves(connection, id, &merged.log)?;
                Ok(Imported::Updated)
            }
        }
    }
}

//! Removing games and players.

use std::path;
use std::time::Duration;

use anyhow::{Result, ensure};
use rusqlite::Connection;

use super::{Store, error};
use crate::history::sync::{Deletion, Extent};
use crate::history::{Filter, GameId, Name};

impl Store {
    /// Attempts at puzzles stay.
    pub fn delete(&self, ids: &[GameId]) -> Result<()> {
        self.write(|connection| {
            let unlink = "UPDATE attempts SET from_game = NULL WHERE from_game = (SELECT uuid FROM games WHERE id = ?)";
            for &id in ids {
                self.note_deletion(id)?;
                connection.prepare_cached(unlink)?.execute([id])?;
                connection.prepare_cached("DELETE FROM games WHERE id = ?")?.execute([id])?;
            }
            self.remove_unused_rows()
        })
    }

    /// With their attempts at puzzles. Gives the ids that the games had.
    pub fn delete_player(&self, player: &Name) -> Result<Vec<GameId>> {
        self.write(|connection| {
            if self.has_synced()? {
                let sql = "REPLACE INTO deletions SELECT uuid, ?, restores FROM attempts WHERE player = ?";
                connection.execute(sql, (Extent::default(), player))?;
            }
            connection.execute("DELETE FROM attempts WHERE player = ?", [player])?;
            let ids = self.ids(&Filter::of_player(player))?;
            self.delete(&ids)?;
            Ok(ids)
        })
    }

    /// For the other machines. A game too damaged to read gets none, so a sound copy can come back.
    fn note_deletion(&self, id: GameId) -> Result<()> {
        let Ok(stored) = self.load(id) else { return Ok(()) };
        if !self.has_synced()? && stored.entry.family.is_none() {
            return Ok(());
        }
        let restores =
            self.connection
                .query_row("SELECT restores FROM games WHERE id = ?", [id], |row| row.get(0))?;
        self.add_deletion(&Deletion {
            uuid: stored.entry.first_uuid(),
            extent: Extent::of(&stored.entry),
            restores,
        })
    }

    /// The sessions, boards and totals that no game has any more.
    pub(super) fn remove_unused_rows(&self) -> Result<()> {
        Ok(self.connection.execute_batch(
            "DELETE FROM sessions WHERE NOT EXISTS (SELECT 1 FROM games WHERE session_id = sessions.id);
             DELETE FROM boards WHERE NOT EXISTS (SELECT 1 FROM games WHERE board_id = boards.id);
             DELETE FROM totals WHERE games = 0;",
        )?)
    }

    /// Rewrites the file, since its unused parts and its log may still hold what was deleted.
    pub fn erase_traces(&self) -> Result<()> {
        let erase = || {
            self.connection.execute_batch("VACUUM")?;
            // A reader can hold the log for as long as it likes, so this wait has an end.
            let brief = Connection::open(path::absolute(&self.path)?)?;
            brief.busy_timeout(Duration::from_millis(500))?;
            let is_held: bool =
                brief.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
            ensure!(!is_held, "another program is reading the history");
            Ok(())
        };
        erase().map_err(|error| error::explain(error, &self.path))
    }
}

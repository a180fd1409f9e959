//! Looking after the database: copies, deletions and checks.

use std::path::Path;

use anyhow::Result;
use rusqlite::backup::{Backup, StepResult};
use rusqlite::{Connection, ffi};

use super::{Store, error};
use crate::history::GameId;

impl Store {
    /// Copies one snapshot into the empty file at `path`, which then stands alone.
    pub fn copy_to(&self, path: &Path, shown_as: &Path) -> Result<()> {
        let copy = || -> Result<()> {
            let mut target = Connection::open(path)?;
            // The caller discards the file on failure, so it needs no journal.
            target.pragma_update(None, "journal_mode", "OFF")?;
            if Backup::new(&self.connection, &mut target)?.step(-1)? != StepResult::Done {
                return Err(error::of_code(ffi::SQLITE_BUSY));
            }
            Ok(target.pragma_update(None, "journal_mode", "DELETE")?)
        };
        copy().map_err(|error| error::explain(error, shown_as))
    }

    /// Also removes the sessions and boards that no game uses any more.
    pub fn delete(&self, ids: &[GameId]) -> Result<()> {
        self.write(|connection| {
            for id in ids {
                connection.execute("DELETE FROM games WHERE id = ?", [id])?;
            }
            Ok(connection.execute_batch(
                "DELETE FROM sessions WHERE NOT EXISTS (SELECT 1 FROM games WHERE session_id = sessions.id);
                 DELETE FROM boards WHERE NOT EXISTS (SELECT 1 FROM games WHERE board_id = boards.id);
                 DELETE FROM totals WHERE games = 0;",
            )?)
        })
    }

    /// What is wrong with the file's structure, its references or its totals.
    pub fn problems(&self) -> Result<Vec<String>> {
        const CHECKS: [&str; 3] = [
            "SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check != 'ok'",
            "SELECT DISTINCT 'rows of ' || \"table\" || ' refer to missing ' || parent FROM pragma_foreign_key_check",
            "WITH counted AS (
                 SELECT player, game, ifnull(style, ''), status, count(*), ifnull(sum(points), 0)
                 FROM games GROUP BY 1, 2, 3, 4
             ), kept AS (SELECT * FROM totals WHERE games != 0 OR points != 0)
             SELECT 'the totals table does not match the games'
             WHERE EXISTS (SELECT * FROM counted EXCEPT SELECT * FROM kept)
                OR EXISTS (SELECT * FROM kept EXCEPT SELECT * FROM counted)",
        ];
        self.read(|connection| {
            let mut problems = Vec::new();
            for check in CHECKS {
                for problem in connection.prepare(check)?.query_map([], |row| row.get(0))? {
                    problems.push(problem?);
                }
            }
            Ok(problems)
        })
    }

    /// Hands every id to `visit`, even of games that can no longer be read.
    pub fn each_id(&self, mut visit: impl FnMut(GameId)) -> Result<()> {
        self.read(|connection| {
            for id in connection
                .prepare("SELECT id FROM games ORDER BY id")?
                .query_map([], |row| row.get(0))?
            {
                visit(id?);
            }
            Ok(())
        })
    }
}

//! Looking after the database: deletions and checks.

use std::path;
use std::time::Duration;

use anyhow::{Result, ensure};
use rusqlite::Connection;

use super::{Store, error};
use crate::history::{GameId, Name};

impl Store {
    /// Also removes the sessions and boards that no game uses any more. Attempts at puzzles stay.
    pub fn delete(&self, ids: &[GameId]) -> Result<()> {
        self.write(|connection| {
            for id in ids {
                connection.execute("UPDATE attempts SET from_game = NULL WHERE from_game = (SELECT uuid FROM games WHERE id = ?)", [id])?;
                connection.execute("DELETE FROM games WHERE id = ?", [id])?;
            }
            Ok(connection.execute_batch(
                "DELETE FROM sessions WHERE NOT EXISTS (SELECT 1 FROM games WHERE session_id = sessions.id);
                 DELETE FROM boards WHERE NOT EXISTS (SELECT 1 FROM games WHERE board_id = boards.id);
                 DELETE FROM totals WHERE games = 0;",
            )?)
        })
    }

    /// Gives the number of games. If `new` is a player already, the two become one.
    pub fn rename(&self, old: &Name, new: &Name) -> Result<usize> {
        self.write(|connection| {
            connection.execute("UPDATE attempts SET player = ? WHERE player = ?", [new, old])?;
            let games =
                connection.execute("UPDATE games SET player = ? WHERE player = ?", [new, old])?;
            connection.execute("DELETE FROM totals WHERE games = 0", [])?;
            Ok(games)
        })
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

    /// What is wrong with the file's structure, its references or its totals.
    pub fn problems(&self) -> Vec<String> {
        const REFERENCES: &str = "SELECT DISTINCT 'rows of ' || \"table\" || ' refer to missing ' || parent FROM pragma_foreign_key_check";
        const TOTALS: &str = "
            WITH counted AS (
                SELECT player, game, ifnull(style, ''), status, count(*), ifnull(sum(points), 0)
                FROM games GROUP BY 1, 2, 3, 4
            ), kept AS (SELECT * FROM totals WHERE games != 0 OR points != 0)
            SELECT 'the totals table does not match the games'
            WHERE EXISTS (SELECT * FROM counted EXCEPT SELECT * FROM kept)
               OR EXISTS (SELECT * FROM kept EXCEPT SELECT * FROM counted)";
        let mut problems =
            [self.structural_problems(), self.findings(REFERENCES), self.findings(TOTALS)].concat();
        problems.dedup();
        problems
    }

    pub(super) fn structural_problems(&self) -> Vec<String> {
        let problems = self.findings(
            "SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check != 'ok'",
        );
        if !problems.is_empty() {
            self.leave_as_it_is();
        }
        problems
    }

    /// A check that cannot be finished has found something too.
    fn findings(&self, check: &str) -> Vec<String> {
        let mut findings = Vec::new();
        let mut run = || -> rusqlite::Result<()> {
            for finding in
                self.connection.prepare(check)?.query_map([], |row| row.get::<_, String>(0))?
            {
                findings.extend(
                    finding?.lines().filter(|line| !line.starts_with("***")).map(str::to_owned),
                );
            }
            Ok(())
        };
        if let Err(error) = run() {
            findings.push(format!("the file cannot be read to its end ({error})"));
        }
        findings
    }
}

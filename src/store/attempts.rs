//! Attempts at puzzles.

use anyhow::Result;
use chrono::SecondsFormat;
use rusqlite::{Row, params, params_from_iter};

use super::Store;
use super::columns::UuidText;
use super::query::Conditions;
use crate::history::{Attempt, Filter, Origin};

impl Store {
    /// `false` if it was here already.
    pub fn add_attempt(&self, attempt: &Attempt) -> Result<bool> {
        let sql = "INSERT INTO attempts (uuid, player, session, started_at, started_us, puzzle, game, from_game, level, daily, answer, solved, seconds)
                   VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (uuid) DO NOTHING";
        let Attempt {
            uuid,
            started_at,
            player,
            session,
            puzzle,
            origin,
            answer,
            is_solved,
            seconds,
        } = attempt;
        let values = params![
            UuidText(*uuid),
            player,
            UuidText(*session),
            started_at.to_rfc3339_opts(SecondsFormat::AutoSi, false),
            started_at.timestamp_micros(),
            puzzle,
            puzzle.kind(),
            origin.from_game.map(UuidText),
            origin.level,
            origin.daily,
            answer,
            is_solved,
            seconds,
        ];
        self.write(|connection| Ok(connection.prepare_cached(sql)?.execute(values)? == 1))
    }

    /// Oldest first. A filter by something that only games have matches none.
    pub fn attempts(&self, filter: &Filter) -> Result<Vec<Attempt>> {
        let mut attempts = Vec::new();
        self.each_attempt(filter, |attempt| attempt.map(|attempt| attempts.push(attempt)))?;
        Ok(attempts)
    }

    /// Hands on one that cannot be read as an error, and goes on if `visit` allows.
    pub fn each_attempt(
        &self,
        filter: &Filter,
        mut visit: impl FnMut(Result<Attempt>) -> Result<()>,
    ) -> Result<()> {
        let Filter { status: None, style: None, board: None, session: None, .. } = filter else {
            return Ok(());
        };
        let conditions = Conditions::of(filter);
        let sql = format!(
            "SELECT uuid, started_at, player, session, puzzle, from_game, level, daily, answer, solved, seconds
             FROM attempts WHERE {} ORDER BY started_us, id",
            conditions.sql
        );
        self.read(|connection| {
            // A damaged history is read in the schema that it has.
            if !connection.table_exists(None, "attempts")? {
                return Ok(());
            }
            let mut statement = connection.prepare_cached(&sql)?;
            let mut rows = statement.query(params_from_iter(&conditions.values))?;
            while let Some(row) = rows.next()? {
                visit(attempt(row).map_err(Into::into))?;
            }
            Ok(())
        })
    }
}

fn attempt(row: &Row) -> rusqlite::Result<Attempt> {
    Ok(Attempt {
        uuid: row.get::<_, UuidText>(0)?.0,
        started_at: row.get(1)?,
        player: row.get(2)?,
        session: row.get::<_, UuidText>(3)?.0,
        puzzle: row.get(4)?,
        origin: Origin {
            from_game: row.get::<_, Option<UuidText>>(5)?.map(|uuid| uuid.0),
            level: row.get(6)?,
            daily: row.get(7)?,
        },
        answer: row.get(8)?,
        is_solved: row.get(9)?,
        seconds: row.get(10)?,
    })
}

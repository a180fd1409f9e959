//! What reviews have proved. A position is its own key, so an undo makes nothing here untrue.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::Result;
use rusqlite::params;

use super::Store;
use crate::dots::engine::analysis::review::Proof;
use crate::dots::{DotPair, Game, Position, Side};
use crate::history::GameId;

/// The margin, the best move, who gets control, and the time tried.
type ProofColumns = (Option<i32>, Option<DotPair>, Option<Side>, Option<u32>);

/// For each position of a game, from its start.
pub struct Proved {
    pub proofs: Vec<Option<Proof>>,
    /// The longest review that stopped at it.
    pub tried: Vec<Duration>,
}

impl Proved {
    pub fn nothing_of(game: &Game) -> Self {
        let count = game.moves().len() + 1;
        Self { proofs: vec![None; count], tried: vec![Duration::ZERO; count] }
    }
}

impl Store {
    pub fn proved(&self, id: GameId, game: &Game) -> Result<Proved> {
        let mut proved = Proved::nothing_of(game);
        self.read(|connection| {
            if !connection.table_exists(None, "dots_proofs")? {
                return Ok(());
            }
            let sql = "SELECT position, margin, best, controller, tried_ms FROM dots_proofs WHERE game_id = ?";
            let mut statement = connection.prepare_cached(sql)?;
            let rows = statement.query_map([id], |row| Ok((row.get(0)?, (row.get(1)?, row.get(2)?, row.get(3)?, row.get(4)?))))?;
            let rows: HashMap<String, ProofColumns> = rows.collect::<Result<_, _>>()?;
            if rows.is_empty() {
                return Ok(());
            }
            for (index, position) in game.positions().iter().enumerate() {
                let Some(&(margin, best, controller, tried_ms)) = rows.get(&key(position)) else { continue };
                let best = best.and_then(|pair| pair.line(game.grid()).ok()).filter(|&line| !position.is_drawn(line));
                proved.proofs[index] = margin.zip(best).map(|(margin, best)| Proof { margin, best, controller });
                proved.tried[index] = Duration::from_millis(tried_ms.unwrap_or(0).into());
            }
            Ok(())
        })?;
        Ok(proved)
    }

    pub fn count_proofs(&self, id: GameId) -> Result<usize> {
        let sql = "SELECT count(margin) FROM dots_proofs WHERE game_id = ?";
        self.read(|connection| match connection.table_exists(None, "dots_proofs")? {
            true => Ok(connection
                .prepare_cached(sql)?
                .query_row([id], |row| row.get::<_, u32>(0))? as usize),
            false => Ok(0),
        })
    }

    pub fn keep_proofs(&self, id: GameId, proofs: &[(&Position, Proof)]) -> Result<()> {
        let sql = "REPLACE INTO dots_proofs SELECT id, ?, ?, ?, ?, NULL FROM games WHERE id = ?";
        self.write(|connection| {
            for &(position, Proof { margin, best, controller }) in proofs {
                let best = DotPair::of(best, position.grid());
                connection.prepare_cached(sql)?.execute(params![
                    key(position),
                    margin,
                    best,
                    controller,
                    id
                ])?;
            }
            Ok(())
        })
    }

    pub fn keep_failure(&self, id: GameId, position: &Position, tried: Duration) -> Result<()> {
        let sql = "INSERT INTO dots_proofs SELECT id, ?, NULL, NULL, NULL, ? FROM games WHERE id = ?
                   ON CONFLICT DO UPDATE SET tried_ms = excluded.tried_ms WHERE excluded.tried_ms > tried_ms";
        self.write(|connection| {
            Ok(connection
                .execute(sql, params![key(position), tried.as_millis() as i64, id])
                .map(drop)?)
        })
    }
}

fn key(position: &Position) -> String {
    let drawn: Vec<bool> = position.grid().lines().map(|line| position.is_drawn(line)).collect();
    let digit =
        |four: &[bool]| four.iter().fold(0, |bits, &is_drawn| 2 * bits + u32::from(is_drawn));
    drawn.chunks(4).filter_map(|four| char::from_digit(digit(four), 16)).collect()
}

//! Writing games. Playing, undoing and importing all save a whole entry the same way.

use anyhow::{Result, ensure};
use chrono::SecondsFormat;
use rusqlite::{Connection, OptionalExtension, named_params, params};

use super::Store;
use super::columns::UuidText;
use crate::dots::{PerPlayer, Player};
use crate::even_odd::Board;
use crate::history::{
    BoardId, Entry, GameId, Log, LoggedMove, LoggedTurn, Merge, Opponent, SessionId,
};

/// The right to write a game's next turn. It lapses if anybody else writes first.
#[derive(Clone, Copy, Debug)]
pub struct Saved {
    pub id: GameId,
    pub(super) revision: i64,
}

#[derive(Clone, Copy, Debug)]
pub enum Imported {
    Added,
    Updated,
    Unchanged,
    /// The local game with this id went another way, and was kept.
    Conflict(GameId),
}

impl Store {
    pub fn insert(&self, entry: &Entry) -> Result<Saved> {
        self.write(|connection| {
            let id = insert_game(connection, entry)?;
            write_moves(connection, id, &entry.log)?;
            Ok(Saved { id, revision: 0 })
        })
    }

    /// Records what has happened in a game since it was last saved or loaded.
    pub fn update(&self, saved: &mut Saved, entry: &Entry) -> Result<()> {
        let outcome = entry.outcome()?;
        self.write(|connection| {
            let mut statement = connection.prepare_cached(
                "UPDATE games
                 SET status = ?, points = ?, turns = ?, seconds = ?, hints = ?, assisted = ?, revision = revision + 1
                 WHERE id = ? AND revision = ?",
            )?;
            let changed = statement.execute(params![
                outcome.status,
                outcome.points,
                outcome.turns,
                outcome.seconds,
                entry.log.hints(),
                outcome.assisted,
                saved.id,
                saved.revision,
            ])?;
            ensure!(
                changed == 1,
                "game {0} was played on or deleted by another program, so this move was not recorded. \
                 See where it stands with `evenodd show {0}`.",
                saved.id
            );
            write_moves(connection, saved.id, &entry.log)
        })?;
        saved.revision += 1;
        Ok(())
    }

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
        let mut local = self.load(id)?;
        match Merge::of(&local.entry, entry) {
            Merge::Keep => Ok(Imported::Unchanged),
            Merge::Conflict => Ok(Imported::Conflict(id)),
            Merge::Update(merged) => {
                self.update(&mut local.saved, &merged).map(|()| Imported::Updated)
            }
        }
    }
}

fn insert_game(connection: &Connection, entry: &Entry) -> Result<GameId> {
    let outcome = entry.outcome()?;
    let even_odd = if let Log::EvenOdd(log) = &entry.log { Some(log) } else { None };
    let (grid, first, level, opponent, time_ms) = match &entry.log {
        Log::EvenOdd(_) => (None, None, None, None, None),
        Log::Dots(log) => {
            (Some(log.size), Some(log.first), None, Some(log.opponent), Some(log.time_ms))
        }
        Log::Simulation(log) => (Some(log.size), Some(log.first), None, None, None),
        Log::Match(log) => {
            let PerPlayer([a, b]) = log.levels;
            (Some(log.size), None, Some(a), Some(Opponent::Computer(b)), Some(log.time_ms))
        }
    };
    let mut statement = connection.prepare_cached(
        "INSERT INTO games (uuid, game, player, session_id, started_at, started_us, seed, scheme,
                            status, points, turns, seconds, hints, assisted,
                            style, board_id, board_name, par, daily,
                            grid, first_player, level, opponent, time_ms)
         VALUES (:uuid, :game, :player, :session_id, :started_at, :started_us, :seed, :scheme,
                 :status, :points, :turns, :seconds, :hints, :assisted,
                 :style, :board_id, :board_name, :par, :daily,
                 :grid, :first_player, :level, :opponent, :time_ms)",
    )?;
    let id = statement.insert(named_params! {
        ":uuid": UuidText(entry.uuid),
        ":game": entry.log.kind(),
        ":player": entry.player,
        ":session_id": session_id(connection, UuidText(entry.session))?,
        ":started_at": entry.started_at.to_rfc3339_opts(SecondsFormat::AutoSi, false),
        ":started_us": entry.started_at.timestamp_micros(),
        ":seed": entry.seed,
        ":scheme": entry.scheme,
        ":status": outcome.status,
        ":points": outcome.points,
        ":turns": outcome.turns,
        ":seconds": outcome.seconds,
        ":hints": entry.log.hints(),
        ":assisted": outcome.assisted,
        ":style": even_odd.map(|log| log.style),
        ":board_id": even_odd.map(|log| board_id(connection, &log.board)).transpose()?,
        ":board_name": even_odd.map(|log| &log.board_name),
        ":par": even_odd.and_then(|log| log.par),
        ":daily": even_odd.and_then(|log| log.daily),
        ":grid": grid,
        ":first_player": first,
        ":level": level,
        ":opponent": opponent,
        ":time_ms": time_ms,
    })?;
    Ok(GameId(id))
}

fn session_id(connection: &Connection, uuid: UuidText) -> Result<SessionId> {
    let mut find = connection.prepare_cached("SELECT id FROM sessions WHERE uuid = ?")?;
    let mut add = connection.prepare_cached("INSERT INTO sessions (uuid) VALUES (?)")?;
    match find.query_row([&uuid], |row| row.get(0)).optional()? {
        Some(id) => Ok(id),
        None => Ok(SessionId(add.insert([uuid])?)),
    }
}

fn board_id(connection: &Connection, board: &Board) -> Result<BoardId> {
    let mut find = connection.prepare_cached("SELECT id FROM boards WHERE cells = ?")?;
    let mut add = connection.prepare_cached("INSERT INTO boards (size, cells) VALUES (?, ?)")?;
    match find.query_row([board], |row| row.get(0)).optional()? {
        Some(id) => Ok(id),
        None => Ok(BoardId(add.insert(params![board.size() as u32, board])?)),
    }
}

fn write_moves(connection: &Connection, id: GameId, log: &Log) -> Result<()> {
    match log {
        Log::EvenOdd(log) => write_turns(connection, id, &log.moves),
        Log::Dots(log) => write_lines(connection, id, &log.moves),
        Log::Simulation(log) => {
            let mut statement =
                connection.prepare_cached("INSERT INTO simulation_counts VALUES (?, ?, ?, ?)")?;
            for count in &log.counts {
                statement.execute(params![
                    id,
                    count.boxes as u32,
                    count.first,
                    count.rounds as i64
                ])?;
            }
            write_lines(connection, id, &log.moves)
        }
        Log::Match(log) => {
            let mut statement =
                connection.prepare_cached("INSERT INTO match_games VALUES (?, ?, ?, ?, ?, ?)")?;
            for (game, round) in log.games.iter().zip(1..) {
                statement.execute(params![
                    id,
                    round,
                    game.first,
                    game.score[Player::A],
                    game.score[Player::B],
                    game.moves
                ])?;
            }
            Ok(())
        }
    }
}

/// A move that is already there can only have been undone since.
fn write_turns(connection: &Connection, id: GameId, turns: &[LoggedTurn]) -> Result<()> {
    let mut statement = connection.prepare_cached(
        "INSERT INTO even_odd_turns VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
         ON CONFLICT DO UPDATE SET undone = 1 WHERE excluded.undone > undone",
    )?;
    for (&LoggedTurn { player, seconds, ai, undone }, seq) in turns.iter().zip(1..) {
        statement.execute(params![
            id,
            seq,
            player.row as u32,
            player.col as u32,
            player.value,
            seconds,
            ai.map(|ai| ai.row as u32),
            ai.map(|ai| ai.col as u32),
            ai.map(|ai| ai.value),
            undone,
        ])?;
    }
    Ok(())
}

fn write_lines(connection: &Connection, id: GameId, moves: &[LoggedMove]) -> Result<()> {
    let mut statement = connection.prepare_cached(
        "INSERT INTO dots_moves VALUES (?, ?, ?, ?, ?, ?, ?, ?)
         ON CONFLICT DO UPDATE SET undone = 1 WHERE excluded.undone > undone",
    )?;
    for (&LoggedMove { by, pair, boxes, seconds, undone }, seq) in moves.iter().zip(1..) {
        statement.execute(params![id, seq, by, pair.0, pair.1, boxes, seconds, undone])?;
    }
    Ok(())
}

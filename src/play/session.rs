//! One run of the program, and the games finished in it.

use std::time::Duration;

use anyhow::Result;
use chrono::SubsecRound;
use uuid::Uuid;

use crate::clock::now;
use crate::history::stats::Record;
use crate::history::{
    Answer, Attempt, Entry, Filter, Kind, Log, Name, Origin, Puzzle, SessionId, Summary,
};
use crate::random::{SCHEME, Seed};
use crate::store::{Order, Store};

pub struct Session {
    uuid: Uuid,
    pub player: Name,
}

/// The finished games of one kind in a session.
#[derive(Default)]
pub struct SessionGames {
    pub games: Vec<Summary>,
    pub record: Record,
}

#[derive(Clone, Copy)]
pub struct Answered {
    pub answer: Answer,
    pub is_solved: bool,
    pub took: Duration,
}

impl Session {
    pub fn new(player: Name) -> Self {
        Self { uuid: Uuid::new_v4(), player }
    }

    /// `None` until it has recorded a game.
    pub fn id(&self, store: &Store) -> Result<Option<SessionId>> {
        store.session_id(self.uuid)
    }

    /// An attempt that has just ended.
    pub fn attempt(
        &self,
        puzzle: Puzzle,
        origin: Origin,
        Answered { answer, is_solved, took }: Answered,
    ) -> Attempt {
        let (uuid, started_at) = (Uuid::new_v4(), (now() - took).trunc_subsecs(3));
        Attempt {
            uuid,
            started_at,
            player: self.player.clone(),
            session: self.uuid,
            puzzle,
            origin,
            answer,
            is_solved,
            seconds: took.into(),
        }
    }

    /// An entry that starts now.
    pub fn entry(&self, seed: Seed, log: Log) -> Entry {
        Entry {
            uuid: Uuid::new_v4(),
            started_at: now(),
            player: self.player.clone(),
            session: self.uuid,
            seed,
            scheme: SCHEME,
            log,
        }
    }
}

impl SessionGames {
    pub fn load(store: &Store, session: SessionId, kind: Kind) -> Result<Self> {
        let filter = Filter { session: Some(session), game: Some(kind), ..Filter::default() };
        let mut found = Self::default();
        store.each(&filter, Order::OldestFirst, |game| {
            if game.outcome.points.is_some() {
                found.record.add(&game.outcome);
                found.games.push(game);
            }
            Ok(())
        })?;
        Ok(found)
    }
}

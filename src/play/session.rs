//! One run of the program.

use std::time::Duration;

use anyhow::Result;
use chrono::SubsecRound;
use uuid::Uuid;

use crate::clock::now;
use crate::history::{Answer, Attempt, Entry, Log, Name, Origin, Puzzle, SessionId};
use crate::random::{SCHEME, Seed};
use crate::store::Store;

pub struct Session {
    uuid: Uuid,
    pub player: Name,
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
            family: None,
            started_at: now(),
            player: self.player.clone(),
            session: self.uuid,
            seed,
            scheme: SCHEME,
            log,
        }
    }
}

//! A game's place in the history, while it is played.

use anyhow::Result;

use crate::history::{Entry, GameId, Outcome, Summary};
use crate::store::{Change, Saved, Store, Stored};

pub struct Recording<'a> {
    pub store: &'a Store,
    saved: Saved,
}

impl<'a> Recording<'a> {
    pub fn start(store: &'a Store, entry: &Entry) -> Result<Self> {
        Ok(Self { store, saved: store.insert(entry)? })
    }

    pub fn resume(store: &'a Store, stored: &Stored) -> Self {
        Self { store, saved: stored.saved }
    }

    pub fn id(&self) -> GameId {
        self.saved.id
    }

    pub fn summary(&self) -> Result<Summary> {
        self.store.summary(self.id())
    }

    pub fn commit(&mut self, change: Change, outcome: Outcome) -> Result<()> {
        self.store.append(&mut self.saved, change, outcome)
    }
}

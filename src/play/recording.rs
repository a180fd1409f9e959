//! A game's place in the history, while it is played.

use anyhow::{Context, Result};

use crate::history::{Entry, GameId, Outcome};
use crate::store::{Change, Saved, Store, Stored};

/// Holds nothing for a game that is only a trial.
pub struct Recording<'a>(Option<(&'a Store, Saved)>);

impl<'a> Recording<'a> {
    pub const NONE: Self = Self(None);

    pub fn start(store: &'a Store, entry: &Entry) -> Result<Self> {
        Ok(Self(Some((store, store.insert(entry)?))))
    }

    pub fn resume(store: &'a Store, stored: &Stored) -> Self {
        Self(Some((store, stored.saved)))
    }

    pub fn is_kept(&self) -> bool {
        self.0.is_some()
    }

    pub fn place(&self) -> Result<(&'a Store, GameId)> {
        self.0.map(|(store, saved)| (store, saved.id)).context("a trial is not in the history")
    }

    pub fn commit(&mut self, change: Change, outcome: Outcome) -> Result<()> {
        self.0.as_mut().map_or(Ok(()), |(store, saved)| store.append(saved, change, outcome))
    }
}

/// For help that was taken outside the game itself, by analysing it while it is unfinished.
pub fn mark_as_assisted(store: &Store, stored: &Stored) -> Result<()> {
    if stored.summary.outcome.assisted {
        return Ok(());
    }
    Recording::resume(store, stored)
        .commit(Change::Previewed, Outcome { assisted: true, ..stored.summary.outcome })
}

//! Validates the items of an import or a sync, and holds them until they are merged.
//!
//! Validating a game means replaying it, which is slow. So everything is validated before the
//! history is locked, and the items wait on disk, where a million of them take no memory.

use anyhow::{Context, Result};

use crate::disk::{Spool, SpoolMark};
use crate::history::export_line::GameLine;
use crate::history::sync::{Item, Line};
use crate::history::{ValidationError, Validator};
use crate::progress::Progress;
use crate::store::{Store, StoredGame};

pub struct Staging<'a> {
    store: &'a Store,
    validator: Validator,
    spool: Spool,
}

impl<'a> Staging<'a> {
    pub fn new(store: &'a Store) -> Result<Self> {
        Ok(Self { store, validator: Validator::default(), spool: Spool::new(store.folder())? })
    }

    /// Works like [`Self::add`], but does not validate a game that the history has already.
    pub fn add_trusting_known_games(&mut self, item: Item) -> Result<Result<(), ValidationError>> {
        if let Item::Game(version) = &item
            && let Some(local) = self.store.find(version.entry.entry.uuid)?
            && is_the_same(local, &version.entry)
        {
            return self.keep(item).map(Ok);
        }
        self.add(item)
    }

    /// Validates an item, and keeps it if it is valid.
    ///
    /// The inner error says what is wrong with the item. The outer one is a local failure, such as
    /// a full disk.
    pub fn add(&mut self, item: Item) -> Result<Result<(), ValidationError>> {
        let checked = match &item {
            Item::Game(version) => version.entry.check(&mut self.validator),
            Item::Attempt(version) => version.entry.validate_fully(),
            Item::Deletion(_) => Ok(()),
        };
        if checked.is_ok() {
            self.keep(item)?;
        }
        Ok(checked)
    }

    fn keep(&mut self, item: Item) -> Result<()> {
        self.spool.push(&item.into_text()?)
    }

    pub fn len(&self) -> u64 {
        self.spool.len()
    }

    /// Returns a mark after the latest item, for [`Self::go_back_to`].
    pub fn mark(&self) -> SpoolMark {
        self.spool.mark()
    }

    /// Forgets the items that were added after the mark.
    pub fn go_back_to(&mut self, mark: SpoolMark) -> Result<()> {
        self.spool.go_back_to(mark)
    }

    /// Returns the items in the order in which they were added, and advances `progress` for each.
    pub fn into_items(self, progress: &dyn Progress) -> Result<impl Iterator<Item = Result<Item>>> {
        progress.begin("entries merged", Some(self.spool.len()));
        Ok(self.spool.into_lines()?.map(|text| {
            progress.advance(1);
            Line::parse(&text?)?.item()?.context("only items are spooled")
        }))
    }
}

/// Returns whether the local game is exactly the incoming one, which therefore needs no validation.
pub fn is_the_same(local: StoredGame, incoming: &GameLine) -> bool {
    GameLine::new(local.entry, local.summary.outcome) == *incoming
}

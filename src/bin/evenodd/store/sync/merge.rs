//! Merges the items of a sync folder (games, attempts at puzzles and deletions) into the history,
//! one at a time. The terms *family*, *branch* and *twin* are defined in `store/branches.rs`.
//!
//! Database triggers put every changed entry into the outbox, the queue of what is to be sent to the
//! folder. But a change that came from the folder need not go back to it, so each merge ends by
//! deciding afresh whether the entry belongs in the outbox. [`MergedState`] has the rule for games
//! and attempts.

use std::collections::BTreeSet;

use anyhow::Result;
use uuid::Uuid;

use super::FolderStatus;
use super::renames::{EntryKey, NameChanges, Rename};
use crate::history::sync::{Branch, Deletion, Family, Item, Version};
use crate::history::{Attempt, Entry, GameId};
use crate::store::columns::UuidText;
use crate::store::{GameChange, Store};

/// One effect that merging an item had on the history.
pub enum MergeEffect {
    Game(GameChange),
    /// This newly added game is a different continuation of a game that is already here.
    Fork(GameId),
    UnchangedGame,
    NewAttempt,
    /// Another machine's deletion has removed a game that was here before this sync.
    DeletedGame(Box<Entry>),
    /// Another machine has taken a name out of this game, which is given as it was before.
    DeletedName(Box<Entry>),
    /// Another machine's deletion has removed an attempt that was here before this sync.
    DeletedAttempt(Attempt),
}

/// How an entry stands after an incoming copy has been merged into it. This decides whether the
/// entry has to be sent to the folder.
///
/// For example, take a local game of five moves, in which one hint was used:
///
/// | Incoming copy        | Merged game       | State            | Is it sent?             |
/// |----------------------|-------------------|------------------|-------------------------|
/// | Seven moves, a hint  | The incoming copy | `SameAsIncoming` | No                      |
/// | Three moves, no hint | The local copy    | `NothingNew`     | If it was still unsent  |
/// | Seven moves, no hint | Seven, and a hint | `NewCombination` | Yes                     |
enum MergedState {
    /// The history holds the incoming copy and nothing else, so the folder lacks nothing.
    SameAsIncoming,
    /// The history holds something besides the incoming copy, but the merge did not create it.
    NothingNew,
    /// The merge has created a copy that neither side had, so no other machine has it yet.
    NewCombination,
}

impl MergedState {
    /// Compares a game's family before and after `incoming` was merged into it.
    fn of_game(before: &Family, after: &Family, incoming: &Version<Entry>) -> Self {
        let mut holds_more = !after.deletions.is_empty();
        for Branch { version, .. } in &after.branches {
            if version.equals_ignoring_uuid(incoming) {
                continue;
            }
            if !before.has(version) {
                return Self::NewCombination;
            }
            holds_more = true;
        }
        if holds_more { Self::NothingNew } else { Self::SameAsIncoming }
    }

    fn must_be_sent(self, had_unsent_changes: bool) -> bool {
        match self {
            Self::SameAsIncoming => false,
            Self::NothingNew => had_unsent_changes,
            Self::NewCombination => true,
        }
    }
}

/// The state of one sync's merge. It lives only as long as that sync's transaction.
pub struct Merger<'a> {
    store: &'a Store,
    status: &'a FolderStatus<'a>,
    /// The highest game id before the sync. Ids only rise, so any higher one is from this sync.
    last_old_game: GameId,
    /// The attempts that this sync has added.
    new_attempts: BTreeSet<Uuid>,
    name_changes: NameChanges,
    has_removed_a_game: bool,
}

impl<'a> Merger<'a> {
    pub(super) fn new(store: &'a Store, status: &'a FolderStatus) -> Result<Self> {
        let sql = "SELECT ifnull(max(id), 0) FROM games";
        Ok(Self {
            store,
            status,
            last_old_game: store.connection.query_row(sql, [], |row| row.get(0))?,
            new_attempts: BTreeSet::new(),
            name_changes: NameChanges::default(),
            has_removed_a_game: false,
        })
    }

    /// Merges one item into the history, and returns the effects that this had.
    pub fn merge_item(&mut self, item: Item) -> Result<Vec<MergeEffect>> {
        match item {
            Item::Game(Version { entry: line, counters }) => {
                self.merge_game(&Version { entry: line.entry, counters })
            }
            Item::Attempt(version) => self.merge_attempt(&version),
            Item::Deletion(deletion) => self.merge_deletion(deletion),
        }
    }

    /// Applies other machines' renames to the entries that those machines had not seen, and returns
    /// the renames. Call this once every item has been merged.
    pub fn complete_renames(&self) -> Result<Vec<Rename>> {
        self.name_changes.complete(self.store, self.status)
    }

    pub(super) fn finish(self) -> Result<()> {
        if self.has_removed_a_game {
            self.store.remove_unused_rows()?;
        }
        Ok(())
    }

    /// Merges another machine's copy of a game into that game's family, and leaves the family in
    /// the outbox only if the folder may still lack something of it.
    fn merge_game(&mut self, incoming: &Version<Entry>) -> Result<Vec<MergeEffect>> {
        let before = self.store.family_with_twins(incoming.entry.family_uuid())?;
        // This has to be asked before saving, because saving puts the family into the outbox.
        let had_unsent_changes = self.has_unsent_changes(&before)?;

        let mut after = before.clone();
        after.add(incoming.clone());
        let effects = self.save_family(&before, &after)?;

        let state = MergedState::of_game(&before, &after, incoming);
        self.store.set_queued(before.uuid, state.must_be_sent(had_unsent_changes))?;

        Ok(if effects.is_empty() { vec![MergeEffect::UnchangedGame] } else { effects })
    }

    /// Merges another machine's copy of an attempt at a puzzle, unless it has been deleted.
    fn merge_attempt(&mut self, incoming: &Version<Attempt>) -> Result<Vec<MergeEffect>> {
        let uuid = incoming.entry.uuid;
        let deletions = self.store.deletions(uuid)?;
        if deletions.iter().any(|deletion| deletion.covers_attempt(incoming)) {
            return Ok(Vec::new());
        }
        let had_unsent_changes = self.store.is_queued(uuid)?;

        let local = self.store.attempt(uuid)?;
        let merged = match &local {
            Some(local) => local.joined(incoming),
            None => incoming.clone(),
        };
        let is_changed = local.as_ref() != Some(&merged);
        if is_changed {
            self.store.save_attempt(&merged)?;
        }

        let state = if merged == *incoming && deletions.is_empty() {
            MergedState::SameAsIncoming
        } else if merged != *incoming && is_changed {
            MergedState::NewCombination
        } else {
            MergedState::NothingNew
        };
        self.store.set_queued(uuid, state.must_be_sent(had_unsent_changes))?;

        let Some(local) = local else {
            self.new_attempts.insert(uuid);
            return Ok(vec![MergeEffect::NewAttempt]);
        };
        if self.is_old_attempt(uuid) {
            let key = EntryKey::Attempt(uuid);
            self.name_changes.record(key, &local.entry.player, &merged.entry.player);
        }
        Ok(Vec::new())
    }

    /// Applies another machine's deletion. A deletion does not say whether its UUID is a game's or
    /// an attempt's, so both are looked for.
    ///
    /// The first sync with a folder deletes nothing that was here before, because that was put here
    /// on purpose, perhaps from a backup. Such an entry is marked as restored instead, which brings
    /// it back on every machine.
    fn merge_deletion(&mut self, deletion: Deletion) -> Result<Vec<MergeEffect>> {
        let before = self.store.family_with_twins(deletion.uuid)?;
        let uuid = before.uuid;
        // An attempt has no family, so for an attempt only the outbox can tell.
        let mut has_unsent_changes =
            self.has_unsent_changes(&before)? || self.store.is_queued(uuid)?;

        let mut after = before.clone();
        if self.status.is_first_sync {
            has_unsent_changes |= self.restore_old_branches(&mut after, &deletion);
        }
        after.delete(deletion.clone());
        let mut effects = self.save_family(&before, &after)?;

        if let Some(mut attempt) = self.store.attempt(uuid)?
            && deletion.covers_attempt(&attempt)
        {
            if self.status.is_first_sync && self.is_old_attempt(uuid) {
                attempt.counters.restores = restores_to_survive(&deletion);
                self.store.save_attempt(&attempt)?;
                has_unsent_changes = true;
            } else {
                effects.extend(self.delete_attempt(attempt.entry)?);
            }
        }

        let is_gone = after.branches.is_empty() && self.store.attempt(uuid)?.is_none();
        let folder_lacks_nothing = is_gone && after.deletions == [deletion];
        self.store.set_queued(uuid, has_unsent_changes && !folder_lacks_nothing)?;
        Ok(effects)
    }

    /// Marks as restored each branch from before the sync that `deletion` would remove. Returns
    /// whether there was any.
    fn restore_old_branches(&self, family: &mut Family, deletion: &Deletion) -> bool {
        let mut has_restored = false;
        for branch in &mut family.branches {
            if self.old_game_id(branch).is_some() && deletion.covers_game(&branch.version) {
                branch.version.counters.restores = restores_to_survive(deletion);
                has_restored = true;
            }
        }
        has_restored
    }

    /// Deletes an attempt. That is an effect to report only if it was here before the sync.
    fn delete_attempt(&mut self, mut attempt: Attempt) -> Result<Option<MergeEffect>> {
        let uuid = attempt.uuid;
        let sql = "DELETE FROM attempts WHERE uuid = ?";
        self.store.connection.prepare_cached(sql)?.execute([UuidText(uuid)])?;
        self.name_changes.undo(EntryKey::Attempt(uuid), &mut attempt.player);
        Ok(self.is_old_attempt(uuid).then_some(MergeEffect::DeletedAttempt(attempt)))
    }

    /// Writes the differences between two states of a family, and returns their effects.
    fn save_family(&mut self, before: &Family, after: &Family) -> Result<Vec<MergeEffect>> {
        for deletion in &after.deletions {
            if !before.deletions.contains(deletion) {
                self.store.add_deletion(deletion, Some(self.status.folder))?;
            }
        }
        let mut effects = Vec::new();
        for change in self.store.save_branches(before, after)? {
            effects.push(MergeEffect::Game(change));
            match change {
                GameChange::Added(id) if after.branches.len() > 1 => {
                    effects.push(MergeEffect::Fork(id));
                }
                GameChange::Removed(_) => self.has_removed_a_game = true,
                GameChange::Added(_) | GameChange::Updated(_) => {}
            }
        }
        for branch in &before.branches {
            effects.extend(self.track_old_branch(branch, after));
        }
        Ok(effects)
    }

    /// Finds out what has become of `branch`, if it was here before the sync. A change of player is
    /// recorded, and a deletion is returned as an effect.
    fn track_old_branch(&mut self, branch: &Branch, after: &Family) -> Option<MergeEffect> {
        let id = self.old_game_id(branch)?;
        let game = &branch.version.entry;
        if let Some(kept) = after.branches.iter().find(|kept| kept.id == Some(id)) {
            let has_lost_a_name = self.name_changes.record_game(id, game, &kept.version.entry);
            return has_lost_a_name.then(|| MergeEffect::DeletedName(Box::new(game.clone())));
        }
        let is_deleted = after.deletions.iter().any(|known| known.covers_game(&branch.version));
        if !is_deleted {
            // The branch has been merged into another one, so nothing of it is lost.
            return None;
        }
        let mut game = game.clone();
        self.name_changes.undo_game(id, &mut game);
        Some(MergeEffect::DeletedGame(Box::new(game)))
    }

    /// Returns the branch's id if the branch was in the history before this sync.
    fn old_game_id(&self, branch: &Branch) -> Option<GameId> {
        branch.id.filter(|&id| id <= self.last_old_game)
    }

    /// Returns whether an attempt in the history was there before this sync.
    fn is_old_attempt(&self, uuid: Uuid) -> bool {
        !self.new_attempts.contains(&uuid)
    }

    /// Returns whether this history knows something about the family that the folder may lack.
    fn has_unsent_changes(&self, family: &Family) -> Result<bool> {
        if family.branches.is_empty() && family.deletions.is_empty() {
            return Ok(false);
        }
        // A twin has only just joined the family, so the outbox does not list it under this UUID.
        Ok(family.has_a_twin() || self.store.is_queued(family.uuid)?)
    }
}

/// Returns the lowest count of restores with which an entry escapes `deletion`.
fn restores_to_survive(deletion: &Deletion) -> u32 {
    deletion.restores.saturating_add(1)
}

/// Finds the families with several branches, or with a game that was deleted and restored. The
/// `CROSS JOIN` makes SQLite start from the few deletions, and not from every game.
const FAMILIES_TO_SETTLE: &str = "
    SELECT family FROM games WHERE family IS NOT NULL
    UNION SELECT uuid FROM deletions CROSS JOIN games USING (uuid)";

impl Store {
    /// Merges the branches of each family that no longer conflict, as the other machines would on
    /// receiving them. That happens when one branch is played on until it catches up with another.
    /// This also takes every twin back into its family, and makes a branch of a restored game that
    /// has been played on differently from its deleted copy.
    pub fn settle_forks(&self) -> Result<()> {
        self.write(|connection| {
            let mut statement = connection.prepare(FAMILIES_TO_SETTLE)?;
            let families: Vec<UuidText> =
                statement.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
            for UuidText(uuid) in families {
                let before = self.family_with_twins(uuid)?;
                let mut after = before.clone();
                after.settle();
                self.save_branches(&before, &after)?;
            }
            Ok(())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::HistoryFile;

    #[test]
    fn the_families_to_settle_are_found_without_reading_every_game() {
        let folder = tempfile::tempdir().unwrap();
        let file = HistoryFile::new(&folder.path().join("history.db"), || ());
        let store = Store::open(&file).unwrap();
        let sql = format!("EXPLAIN QUERY PLAN {FAMILIES_TO_SETTLE}");
        let mut statement = store.connection.prepare(&sql).unwrap();
        let steps = statement.query_map([], |row| row.get("detail")).unwrap();
        let steps: Vec<String> = steps.collect::<Result<_, _>>().unwrap();
        assert!(steps.iter().any(|step| step.starts_with("SCAN deletions")), "{steps:?}");
        assert!(!steps.iter().any(|step| step.starts_with("SCAN games")), "{steps:?}");
    }
}

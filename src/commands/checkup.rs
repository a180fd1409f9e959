//! The check of a whole history, which `doctor`, `export`, `backup` and `import` all rely on.

use std::path::Path;

use anyhow::{Error, Result, anyhow, ensure};

use crate::history::{Auditor, GameId};
use crate::store::{Store, Stored};
use crate::text::{counted, joined};
use crate::ui::progress::Progress;

pub const REMEDY: &str = "Restore a backup, remove a damaged game with `evenodd delete ID`, \
                          or save what is sound with `evenodd export --salvage FILE`.";
const MOST_NAMED: usize = 3;

pub struct Findings {
    pub games: u64,
    pub problems: Vec<String>,
}

/// Checks the file, and replays every game.
pub fn examine(store: &Store) -> Result<Findings> {
    store.snapshot(|| {
        let (mut problems, ids) = (store.problems(), store.every_id());
        let (mut auditor, progress) =
            (Auditor::default(), Progress::bar(ids.len() as u64, "games"));
        for &id in &ids {
            if let Err(cause) = sound(store.load(id), &mut auditor) {
                problems.push(problem_of(id, &cause));
            }
            progress.advance(1);
        }
        Ok(Findings { games: ids.len() as u64, problems })
    })
}

/// The game, if it replays to its stored result. An import would then take it.
pub fn sound(loaded: Result<Stored>, auditor: &mut Auditor) -> Result<Stored> {
    let stored = loaded.map_err(|_| anyhow!("it cannot be read"))?;
    ensure!(
        auditor.outcome(&stored.entry)? == stored.summary.outcome,
        "its stored result is not what its moves give"
    );
    Ok(stored)
}

pub fn problem_of(id: GameId, cause: &Error) -> String {
    format!("game {id}: {cause:#}")
}

/// `consequence` says what was not done: "nothing was exported".
pub fn expect_none(problems: &[String], database: &Path, consequence: &str) -> Result<()> {
    let (named, more) = problems.split_at(problems.len().min(MOST_NAMED));
    let more = (!more.is_empty()).then(|| counted(more.len(), "more problem"));
    ensure!(
        problems.is_empty(),
        "{} is damaged, so {consequence} ({}). {REMEDY}",
        database.display(),
        joined(named.iter().chain(&more), "; ")
    );
    Ok(())
}

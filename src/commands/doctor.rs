//! `evenodd doctor`

use anyhow::{Result, ensure};
use serde_json::json;

use super::App;
use crate::cli::{Format, Report};
use crate::history::{Auditor, GameId};
use crate::store::{Store, Stored};
use crate::text::{counted, printable};
use crate::ui::output::{say, show, show_json};
use crate::ui::progress::Progress;

pub fn run(app: &App, args: Report) -> Result<()> {
    let store = app.store()?;
    let mut problems = store.problems()?;
    let (mut games, mut auditor) = (0, Auditor::default());
    let progress = Progress::counter("games");
    store.each_id(|id| {
        games += 1;
        progress.advance(1);
        problems.extend(
            check(store, id, &mut auditor).err().map(|problem| format!("game {id}: {problem:#}")),
        );
    })?;
    drop(progress);

    let (folder, database, charts) =
        (app.data_dir()?.display(), store.path().display(), app.chart_dir(None)?);
    let schema = store.schema_version()?;
    match args.format {
        Format::Json => show_json(&json!({
            "ok": problems.is_empty(),
            "data_dir": folder.to_string(),
            "database": database.to_string(),
            "charts": charts.to_string_lossy(),
            "schema": schema,
            "games": games,
            "problems": problems,
        }))?,
        Format::Table => {
            show(format!("Data folder  {folder}\nDatabase     {database} (schema {schema})"))?;
            show(format!("Charts       {}\nPlayer       {}", charts.display(), app.player))?;
            problems.iter().try_for_each(|problem| say(printable(problem)))?;
            if problems.is_empty() {
                say(format!(
                    "The database is sound, and {} replayed to the stored result.",
                    counted(games, "game")
                ))?;
            }
        }
    }
    ensure!(
        problems.is_empty(),
        "{database} has {}. Restore a backup, or remove a damaged game with `evenodd delete ID`.",
        counted(problems.len(), "problem")
    );
    Ok(())
}

fn check(store: &Store, id: GameId, auditor: &mut Auditor) -> Result<()> {
    let Stored { summary, entry, .. } = store.load(id)?;
    ensure!(
        auditor.outcome(&entry)? == summary.outcome,
        "its stored result is not what its moves give"
    );
    Ok(())
}

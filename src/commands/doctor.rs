//! `evenodd doctor`

use anyhow::{Result, ensure};

use super::App;
use crate::cli::{Format, Report};
use crate::history::{Auditor, GameId, Name};
use crate::store::{Store, Stored};
use crate::text::{counted, printable};
use crate::ui::output::{say, show, show_json};
use crate::ui::progress::Progress;
use crate::ui::report::json::care::Checkup;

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

    let checkup = Checkup {
        ok: problems.is_empty(),
        data_dir: app.data_dir()?.display().to_string(),
        database: store.path().display().to_string(),
        charts: app.chart_dir(None)?.display().to_string(),
        schema: store.schema_version()?,
        games,
        problems,
    };
    match args.format {
        Format::Json => show_json(&checkup)?,
        Format::Table => print(&checkup, &app.session.player)?,
    }
    let Checkup { database, problems, .. } = checkup;
    ensure!(
        problems.is_empty(),
        "{database} has {}. Restore a backup, or remove a damaged game with `evenodd delete ID`.",
        counted(problems.len(), "problem")
    );
    Ok(())
}

fn print(checkup: &Checkup, player: &Name) -> Result<()> {
    let Checkup { data_dir, database, charts, schema, games, problems, .. } = checkup;
    show(format!("Data folder  {data_dir}\nDatabase     {database} (schema {schema})"))?;
    show(format!("Charts       {charts}\nPlayer       {player}"))?;
    for problem in problems {
        say(printable(problem))?;
    }
    if checkup.ok {
        say(format!(
            "The database is sound, and {} replayed to the stored result.",
            counted(games, "game")
        ))?;
    }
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

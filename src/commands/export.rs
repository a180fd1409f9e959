//! `evenodd export`

use std::collections::VecDeque;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Result, ensure};
use chrono::{DateTime, FixedOffset};

use super::{App, checkup, copy, filters, stats};
use crate::cli::{ExportArgs, ExportFormat, ReplaceFlags, WrongCall};
use crate::clock::today;
use crate::history::exchange::{AttemptLine, GameLine};
use crate::history::stats::{RankBy, Ranking};
use crate::history::{Attempt, Auditor, Filter};
use crate::store::{Order, Store, Stored};
use crate::text::{counted, grouped};
use crate::ui::output::{note, say, waiting, warn};
use crate::ui::progress::Progress;
use crate::ui::report::workbook::{MOST_ROWS, Workbook};
use crate::ui::report::{self, json};

pub fn run(app: &App, args: ExportArgs) -> Result<()> {
    let filter = filters::resolve(app, args.filters)?;
    let file = args.file.as_deref().filter(|file| file.as_os_str() != "-");
    let wrong = |text: &str| Err(WrongCall(text.to_owned()).into());
    match (args.format, file) {
        (ExportFormat::Xlsx, _) if args.salvage => {
            return wrong(
                "--salvage writes JSON Lines, which can be imported. Leave out --format.",
            );
        }
        (ExportFormat::Xlsx, None) => {
            return wrong("a workbook needs a file: `evenodd export games.xlsx --format xlsx`.");
        }
        (ExportFormat::Xlsx, Some(file)) => return workbook(app, &filter, file, &args.replacing),
        (_, Some(file)) if file.extension().is_some_and(|ending| ending == "xlsx") => {
            warn("this writes JSON Lines. For a workbook, add --format xlsx.")
        }
        _ if args.salvage
            && filter != (Filter { player: filter.player.clone(), ..Filter::default() }) =>
        {
            return wrong("--salvage takes no filter but --player.");
        }
        _ => {}
    }
    if !filter.is_empty() {
        let which = report::history::filter(&filter);
        warn(format!(
            "only the games of {which} are exported. Leave out --player and the filters for all."
        ));
    }
    let write_to = |out: &mut dyn Write, progress: Option<Progress>| {
        let mut writer = Writer { out, count: 0, progress, attempts: VecDeque::new() };
        if args.salvage && app.database()?.exists() {
            salvage(&Store::open_to_salvage(&app.database()?, waiting)?, &filter, &mut writer)?;
        } else {
            export(app.store()?, &filter, &mut writer)?;
        }
        writer.write_attempts_before(None)?;
        writer.out.flush()?;
        anyhow::Ok(writer.count)
    };

    let Some(file) = file else {
        return write_to(&mut BufWriter::new(io::stdout()), None).map(drop);
    };
    let mut draft = copy::draft(app, file, &args.replacing)?;
    let count = write_to(&mut draft, Some(Progress::counter("games")))?;
    draft.publish_durably()?;
    Ok(say(format!("Exported {} to {}", counted(count, "game"), file.display()))?)
}

fn workbook(app: &App, filter: &Filter, file: &Path, replacing: &ReplaceFlags) -> Result<()> {
    let (store, mut draft) = (app.store()?, copy::draft(app, file, replacing)?);
    let games = store.snapshot(|| {
        let games = store.count(filter)?;
        for (rows, what) in [(games, "games"), (store.count_turns(filter)?, "turns")] {
            ensure!(
                rows <= MOST_ROWS,
                "a sheet holds {} rows, and there are {} {what}. Export a part at a time, with filters like --since and --until.",
                grouped(MOST_ROWS),
                grouped(rows)
            );
        }
        checkup::expect_none(&store.problems(), store.path(), "the export was stopped")?;
        let (mut workbook, progress) = (Workbook::new()?, Progress::bar(games, "games"));
        store.each(filter, Order::OldestFirst, |game| {
            progress.advance(1);
            workbook.add_game(&game, &store.load(game.id)?.entry.log)
        })?;
        draft.write_all(&workbook.finish(&Ranking::of(&stats::gather(store, filter)?, RankBy::Points), today())?)?;
        Ok(games)
    })?;
    draft.publish_durably()?;
    Ok(say(format!(
        "Exported {} to {}. A workbook is to read; it cannot be imported.",
        counted(games, "game"),
        file.display()
    ))?)
}

/// Stops at the first damage, so that an export that succeeds is whole and can be imported.
fn export(store: &Store, filter: &Filter, writer: &mut Writer) -> Result<()> {
    let expect_none = |problems: &[String]| {
        checkup::expect_none(problems, store.path(), "the export was stopped")
    };
    store.snapshot(|| {
        let mut problems = store.problems();
        writer.attempts = checkup::sound_attempts(store, filter, &mut problems).into();
        expect_none(&problems)?;
        let mut auditor = Auditor::default();
        store.each(filter, Order::OldestFirst, |game| {
            match checkup::sound(store.load(game.id), &mut auditor) {
                Ok(stored) => writer.write(stored),
                Err(cause) => expect_none(&[checkup::problem_of(game.id, &cause)]),
            }
        })
    })
}

/// Goes by id, since no index can be trusted.
fn salvage(store: &Store, filter: &Filter, writer: &mut Writer) -> Result<()> {
    let (mut auditor, mut lost) = (Auditor::default(), 0);
    let mut problems = Vec::new();
    writer.attempts = checkup::sound_attempts(store, filter, &mut problems).into();
    problems.iter().for_each(|problem| warn(format!("left out: {problem}.")));
    for id in store.every_id() {
        match checkup::sound(store.salvage(id), &mut auditor) {
            Ok(stored)
                if filter.player.as_ref().is_some_and(|player| *player != stored.entry.player) => {}
            Ok(stored) => writer.write(stored)?,
            Err(cause) => {
                lost += 1;
                warn(format!("left out {}.", checkup::problem_of(id, &cause)));
            }
        }
    }
    note(format!(
        "Salvaged {}, and left out {}. To go on from there, move history.db* out of the data folder and import them.",
        counted(writer.count, "game"),
        counted(lost, "game")
    ));
    Ok(())
}

struct Writer<'a> {
    out: &'a mut dyn Write,
    count: u64,
    progress: Option<Progress>,
    /// Still to be written, each in its place among the games.
    attempts: VecDeque<Attempt>,
}

impl Writer<'_> {
    /// All that are left, if there is no time.
    fn write_attempts_before(&mut self, time: Option<DateTime<FixedOffset>>) -> Result<()> {
        while let Some(attempt) =
            self.attempts.pop_front_if(|attempt| time.is_none_or(|time| attempt.started_at < time))
        {
            writeln!(self.out, "{}", json::ascii_line(&AttemptLine::from(attempt))?)?;
        }
        Ok(())
    }

    fn write(&mut self, Stored { entry, summary, .. }: Stored) -> Result<()> {
        self.write_attempts_before(Some(entry.started_at))?;
        writeln!(self.out, "{}", json::ascii_line(&GameLine::new(entry, summary.outcome))?)?;
        self.count += 1;
        if let Some(progress) = &self.progress {
            progress.advance(1);
        }
        Ok(())
    }
}

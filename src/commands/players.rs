//! `evenodd players`

use std::io;

use anyhow::{Context, Result, ensure};

use super::pictures::Easel;
use super::{App, chart, filters, stats};
use crate::chart::{PictureFormat, of_players};
use crate::cli::{ListFormat, PlayersArgs, PlayersCommand, PlayersView};
use crate::clock::today;
use crate::history::Name;
use crate::history::stats::{RankBy, Ranking};
use crate::text::{counted, listed};
use crate::ui::charts::{display, link};
use crate::ui::output::{note, say, show, show_json};
use crate::ui::prompt;
use crate::ui::report::csv::{self, guarded, plain};
use crate::ui::report::json::players::Ranked;
use crate::ui::report::players::{self, BoardTable};

pub fn run(app: &App, args: PlayersArgs) -> Result<()> {
    if let Some(PlayersCommand::Rename { old, new, yes }) = args.command {
        return rename(app, &old, &new, if yes { Merging::Agreed } else { Merging::ToBeAsked });
    }
    let filter = filters::resolve(app, args.filters)?;
    let stats = stats::gather(app.store()?, &filter)?;
    let ranking = Ranking::of(
        &stats,
        args.by.unwrap_or(if filter.board.is_some() { RankBy::Best } else { RankBy::Points }),
    );
    let sheet = args.view.map(|view| match view {
        PlayersView::Boards => BoardTable::by_board(&ranking),
        PlayersView::Dailies => BoardTable::by_daily(&ranking),
    });
    let ranked = || ranking.rows.iter().map(|row| Ranked::of(row, today()));
    match (args.format, &sheet) {
        (ListFormat::Table, _) if ranking.rows.is_empty() => {
            say(filters::why_empty(app, &filter)?)?
        }
        (ListFormat::Table, None) => show(players::ranking(&ranking, today()))?,
        (ListFormat::Table, Some(sheet)) => show(sheet.table())?,
        (ListFormat::Json, None) => show_json(&ranked().collect::<Vec<_>>())?,
        (ListFormat::Json, Some(sheet)) => show_json(&sheet.rows)?,
        (ListFormat::Csv, None) => write_csv(
            Ranked::KEYS.map(str::to_owned).into(),
            ranked().map(|row| csv::row(row, Ranked::KEYS).into()),
        )?,
        (ListFormat::Csv, Some(sheet)) => {
            let heading = ["player".to_owned()]
                .into_iter()
                .chain(sheet.columns.iter().map(|column| guarded(column)));
            let rows = sheet.rows.iter().map(|row| {
                let points = sheet.scores(row).map(|score| {
                    score
                        .and_then(|score| score.points)
                        .map(|points| points.to_string())
                        .unwrap_or_default()
                });
                [guarded(row.player.raw())].into_iter().chain(points).collect()
            });
            write_csv(heading.collect(), rows)?;
        }
    }
    if args.chart && !ranking.rows.is_empty() {
        let picture = of_players(&chart::scope(&filter), &ranking);
        let path = Easel {
            folder: app.chart_dir(args.pictures.out.as_deref())?,
            format: PictureFormat::Png,
        }
        .draw(&picture)?;
        if args.format == ListFormat::Table {
            display(&picture)?;
            show(format!("Chart: {}", link(&path)))?;
        } else {
            note(format!("Chart: {}", path.display()));
        }
    }
    Ok(())
}

fn write_csv(heading: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> Result<()> {
    let mut out = ::csv::Writer::from_writer(io::stdout());
    [heading].into_iter().chain(rows).try_for_each(|row| out.write_record(row)).map_err(plain)?;
    Ok(out.flush()?)
}

#[derive(PartialEq, Eq)]
enum Merging {
    Agreed,
    ToBeAsked,
}

fn rename(app: &App, old: &Name, new: &Name, merging: Merging) -> Result<()> {
    let store = app.writable_store()?;
    let known = store.player_names()?;
    let some: Vec<String> = known.iter().take(8).map(|name| name.short(24)).collect();
    let among = if some.is_empty() {
        String::new()
    } else {
        format!(" The history has {}; case matters.", listed(&some, "and"))
    };
    ensure!(known.contains(old), "there is no player {old}.{among}");
    if old == new {
        return Ok(say(format!("{old} has that name already."))?);
    }
    if known.contains(new) && merging == Merging::ToBeAsked {
        let answer = prompt::confirm(&format!(
            "{new} is a player already. Merge {old} into {new} for good?"
        ))?;
        if !answer.context(
            "there was no answer, so nothing was changed. Add --yes to merge without being asked.",
        )? {
            return Ok(say("Nothing was changed.")?);
        }
    }
    let games = counted(store.rename(old, new)?, "game");
    say(format!(
        "{old} is now {new}, with {games}. `evenodd chart --all` brings the charts up to date."
    ))?;
    if *old == app.session.player {
        note(format!(
            "New games would still be {old}'s. Play with --player, or set EVENODD_PLAYER."
        ));
    }
    Ok(())
}

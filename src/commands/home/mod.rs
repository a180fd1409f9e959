//! The home menu.

mod day;
mod games;

use std::io;

use anyhow::Result;
use day::Day;
use strum::{Display, IntoStaticStr, VariantArray};

use super::pictures::{self, Easel};
use super::{
    App, chart, daily, dots, even_odd, filters, history, replay, resume, rules, stats, training,
};
use crate::chart::Format;
use crate::cli;
use crate::history::{Filter, GameId, Name};
use crate::store::Order;
use crate::text::{Keyword, joined};
use crate::ui::command::Request;
use crate::ui::live::pager::{self, Then};
use crate::ui::output::{self, note};
use crate::ui::prompt::dialogue;
use crate::ui::report::summary::describe;
use crate::ui::{charts, terminal};

const WELCOME: &str = "\
Even/Odd: change cells until every row's sum is even and every column's is odd.
Dots and boxes: join the dots, and close more boxes than your opponent.";
const HOW_TO_PICK: &str =
    "In a menu, use the arrows and Enter, or type your answer. Escape leaves.";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
enum Choice {
    Play,
    Daily,
    Dots,
    Puzzle,
    Train,
    Learn,
    Resume,
    Replay,
    Simulate,
    History,
    Stats,
    Charts,
    Rules,
    Player,
    Quit,
}

pub fn run(app: &mut App) -> Result<()> {
    note(format!("{}\n{WELCOME}", console::style("evenodd").for_stderr().bold()));
    if terminal::has_keys() {
        note(HOW_TO_PICK);
    }
    if app.store()?.count(&Filter::default())? == 0 {
        note("New to these games? `learn` has short lessons, played on the board.");
    }
    loop {
        let day = Day::of(app)?;
        note(format!("\n{}", day.agenda()));
        let begun = app.store()?.latest_begun(&app.session.player)?;
        let choices = choices(app, begun, &day)?;
        let words = joined(choices.iter().map(|(_, choice)| choice), ", ");
        let question = format!("What now (playing as {})", app.session.player.short(24));
        let choices =
            choices.into_iter().map(|(label, choice)| (format!("{choice:<9}{label}"), choice));
        let result = match dialogue::choose([&question, &words], choices, 0, |text| {
            Choice::parse(text, "on the menu")
        })? {
            Some(Choice::Play) => even_odd::play::run(app, cli::Play::default()),
            Some(Choice::Daily) => daily::run(app, cli::Daily::default()),
            Some(Choice::Puzzle) => daily::run(
                app,
                cli::Daily { game: Some(cli::Played::Dots), ..cli::Daily::default() },
            )
            .and_then(|()| wait()),
            Some(Choice::Train) => {
                training::train::run(app, cli::Train::default()).and_then(|()| wait())
            }
            Some(Choice::Learn) => training::learn::run(None).and_then(|()| wait()),
            Some(Choice::Dots) => dots::play::run(app, cli::DotsPlay::default()),
            Some(Choice::Resume) => {
                resume::run(app, cli::Resume { id: begun, ..cli::Resume::default() })
            }
            Some(Choice::Replay) => match just_finished(app)? {
                Some(id) => replay::run(app, cli::Replay::of(id)),
                None => Err(anyhow::anyhow!(
                    "no game has been finished since evenodd started. Pick one from the history."
                )),
            },
            Some(Choice::Simulate) => dots::simulate::run(app, cli::DotsSimulate::default()),
            Some(Choice::History) if terminal::is_live() => games::browse(app),
            Some(Choice::History) => history::run(app, cli::History::default())
                .map(|()| note("`evenodd show ID` goes through one game.")),
            Some(Choice::Stats) => kept_in_view(|| stats::run(app, cli::Stats::default())),
            Some(Choice::Charts) => show_charts(app),
            Some(Choice::Rules) => kept_in_view(rules::run),
            Some(Choice::Player) => change_player(app),
            Some(Choice::Quit) | None => return Ok(()),
        };
        carry_on(result)?;
    }
}

/// Keeps the last verdict in view.
fn wait() -> Result<()> {
    if terminal::is_live() {
        pager::pause("Enter goes back")?;
    }
    Ok(())
}

/// An error ends only what was chosen, unless the terminal itself has failed.
fn carry_on(result: Result<()>) -> Result<()> {
    match result {
        Err(error) if error.is::<io::Error>() => return Err(error),
        Err(error) => output::error(error),
        Ok(()) => {}
    }
    Ok(())
}

fn choices(app: &App, begun: Option<GameId>, day: &Day) -> Result<Vec<(String, Choice)>> {
    let store = app.store()?;
    let mut choices = Vec::new();
    if let Some(id) = begun {
        choices
            .push((format!("Resume game {id}: {}", describe(&store.summary(id)?)), Choice::Resume));
    }
    choices.extend([
        ("Play Even/Odd".to_owned(), Choice::Play),
        ("Play dots and boxes".to_owned(), Choice::Dots),
        (day.board(), Choice::Daily),
        (day.puzzle(), Choice::Puzzle),
        ("Train on five puzzles, your own mistakes first".to_owned(), Choice::Train),
        ("Learn: short lessons in both games".to_owned(), Choice::Learn),
    ]);
    if let Some(id) = just_finished(app)? {
        choices.push((format!("Replay game {id}, and see the better moves"), Choice::Replay));
    }
    choices.extend([
        ("Simulate random dots and boxes".to_owned(), Choice::Simulate),
        ("History: see, chart, resume or delete a game".to_owned(), Choice::History),
        ("Stats: totals, bests and streaks".to_owned(), Choice::Stats),
        ("Charts of all your games".to_owned(), Choice::Charts),
        ("Rules of both games".to_owned(), Choice::Rules),
        (format!("Change player (now {})", app.session.player.short(24)), Choice::Player),
        ("Quit".to_owned(), Choice::Quit),
    ]);
    Ok(choices)
}

/// The latest game of this session, if it has a result.
fn just_finished(app: &App) -> Result<Option<GameId>> {
    let (store, mut latest) = (app.store()?, None);
    let Some(session) = app.session.id(store)? else { return Ok(None) };
    store.each(
        &Filter { session: Some(session), ..Filter::default() },
        Order::Latest(1),
        |game| {
            latest = game.outcome.points.map(|_| game.id);
            Ok(())
        },
    )?;
    Ok(latest)
}

/// The menu that follows a report would push it off the screen.
fn kept_in_view(report: impl FnOnce() -> Result<()>) -> Result<()> {
    if terminal::is_live() { Ok(pager::page(&output::gathered(report)?)?) } else { report() }
}

fn show_charts(app: &App) -> Result<()> {
    let filter = filters::resolve(app, cli::Filters::default())?;
    if !terminal::is_live() || !charts::are_shown() || app.store()?.count(&filter)? == 0 {
        chart::run(app, cli::Chart::default())?;
    } else {
        let all = pictures::overview(app.store()?, &filter)?.of_all_time(&chart::scope(&filter));
        let easel = Easel { folder: app.chart_dir(None)?, format: Format::Png };
        for (one, number) in all.iter().zip(1..) {
            charts::display(one)?;
            output::show(charts::link(&easel.draw(one)?))?;
            if pager::pause(&format!(
                "Chart {number} of {}. Enter goes on, Esc goes back",
                all.len()
            ))? != Then::GoOn
            {
                break;
            }
        }
    }
    note("`evenodd chart --all --open` shows every chart in your browser.");
    Ok(())
}

fn change_player(app: &mut App) -> Result<()> {
    let known = app.store()?.player_names()?;
    let now = known.iter().position(|name| *name == app.session.player).unwrap_or(0);
    let choices = known.into_iter().map(|name| (name.short(60), name));
    let parse = |text: &str| match Request::find(text) {
        Some(Request::Quit) => anyhow::bail!("no name"),
        _ => Ok(text.parse::<Name>()?),
    };
    if let Some(name) = dialogue::menu("Who plays? Type a name", choices, now, parse)? {
        app.change_player(name);
    }
    Ok(())
}

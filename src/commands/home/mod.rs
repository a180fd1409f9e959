//! The home menu.

use std::io;

use anyhow::Result;
use strum::{Display, IntoStaticStr, VariantArray};

use super::{App, chart, daily, dots, even_odd, history, resume, rules, stats};
use crate::cli;
use crate::clock::today;
use crate::history::Status;
use crate::text::{Keyword, joined};
use crate::ui::output::{self, note};
use crate::ui::prompt::dialogue;
use crate::ui::report::summary::describe;

const WELCOME: &str = "\
Even/Odd: change cells until every row's sum is even and every column's is odd.
Dots and boxes: join the dots, and close more boxes than your opponent.
In a menu, the arrow keys move, Enter picks and Escape leaves.";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Choice {
    Play,
    Daily,
    Dots,
    Resume,
    Simulate,
    History,
    Stats,
    Charts,
    Rules,
    Quit,
}

pub fn run(app: &App) -> Result<()> {
    note(format!("{}\n{WELCOME}", console::style("evenodd").for_stderr().bold()));
    loop {
        note("");
        let choices = choices(app)?;
        let words = joined(choices.iter().map(|(_, choice)| choice), ", ");
        let result = match dialogue::choose(["What now", &words], choices, 0, |text| {
            Choice::parse(text, "on the menu")
        })? {
            Some(Choice::Play) => even_odd::play::run(app, cli::Play::default()),
            Some(Choice::Daily) => daily::run(app, cli::Daily::default()),
            Some(Choice::Dots) => dots::play::run(app, cli::DotsPlay::default()),
            Some(Choice::Resume) => resume::run(app, cli::Resume::default()),
            Some(Choice::Simulate) => dots::simulate::run(app, cli::DotsSimulate::default()),
            Some(Choice::History) => history::run(app, cli::History::default())
                .map(|()| note("`evenodd show ID` goes through one game.")),
            Some(Choice::Stats) => stats::run(app, cli::Stats::default()),
            Some(Choice::Charts) => chart::run(app, cli::Chart::default())
                .map(|()| note("`evenodd chart --all --open` shows every chart in your browser.")),
            Some(Choice::Rules) => rules::run(),
            Some(Choice::Quit) | None => return Ok(()),
        };
        match result {
            Err(error) if error.is::<io::Error>() => return Err(error),
            Err(error) => output::error(error),
            Ok(()) => {}
        }
    }
}

fn choices(app: &App) -> Result<Vec<(String, Choice)>> {
    let store = app.store()?;
    let dailies = store.dailies(&app.session.player)?;
    let daily = match dailies.on(today()).map(|attempt| attempt.status) {
        None => "not played yet",
        Some(Status::Unfinished) => "started",
        Some(_) => "done",
    };
    let mut choices = vec![
        ("Play Even/Odd".to_owned(), Choice::Play),
        ("Play dots and boxes".to_owned(), Choice::Dots),
        (
            format!("Today's daily board: {daily} (streak {})", dailies.streak(today()).current),
            Choice::Daily,
        ),
    ];
    if let Some(id) = store.latest_unfinished(&app.session.player)? {
        let label = format!("Resume game {id}: {}", describe(&store.summary(id)?));
        choices.insert(0, (label, Choice::Resume));
    }
    let others = [
        ("Simulate random dots and boxes", Choice::Simulate),
        ("History", Choice::History),
        ("Stats", Choice::Stats),
        ("Charts", Choice::Charts),
        ("Rules", Choice::Rules),
        ("Quit", Choice::Quit),
    ];
    choices.extend(others.map(|(label, choice)| (label.to_owned(), choice)));
    Ok(choices)
}

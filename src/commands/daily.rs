//! `evenodd daily`

use anyhow::Result;

use super::even_odd::turns;
use crate::cli::{Daily, Resume};
use crate::clock::today;
use crate::commands::{App, resume};
use crate::even_odd::{Style, daily};
use crate::history::{EvenOddLog, Name, Status};
use crate::play::even_odd::EvenOddPlay;
use crate::ui::output::say;
use crate::ui::report::even_odd;

pub fn run(app: &App, args: Daily) -> Result<()> {
    let (store, today) = (app.writable_store()?, today());
    let date = args.date.map_or(today, |day| day.resolve(today));
    let dailies = store.dailies(&app.session.player)?;
    say(even_odd::GOAL)?;
    let standing = match dailies.on(date) {
        _ if date != today => "It is not today's, so this is practice.".to_owned(),
        None => "Your first attempt counts.".to_owned(),
        // Starting afresh would be a second look at the board.
        Some(attempt) if attempt.status == Status::Unfinished => {
            return resume::run(app, Resume { id: Some(attempt.id), pictures: args.pictures });
        }
        Some(attempt) => {
            let line = even_odd::share_line(&store.summary(attempt.id)?, dailies.streak(today));
            format!("Today's is done, so this is practice.\nShare: {}", line.unwrap_or_default())
        }
    };

    let name = Name::fitted(&format!("daily-{date}"));
    let log =
        EvenOddLog { daily: Some(date), ..EvenOddLog::new(name, daily::board(date), Style::Solo) };
    let play = EvenOddPlay::start(store, &app.session, daily::seed(date), log)?;
    say(format!("\nGame {}: the daily board of {date}. {standing}", play.id()?))?;
    turns::play(app, play, args.pictures.out.as_deref()).map(drop)
}

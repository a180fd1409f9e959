//! `evenodd daily`

use anyhow::Result;

use super::even_odd::turns;
use crate::cli::{Daily, Resume};
use crate::clock::today;
use crate::commands::recording::Recording;
use crate::commands::{App, resume};
use crate::even_odd::{Style, daily};
use crate::history::{EvenOddLog, Log, Name, Status};
use crate::ui::output::say;
use crate::ui::report::even_odd;

pub fn run(app: &App, args: Daily) -> Result<()> {
    let (store, today) = (app.store()?, today());
    let date = args.date.map_or(today, |day| day.resolve(today));
    let dailies = store.dailies(&app.player)?;
    say(even_odd::GOAL)?;
    let standing = match dailies.on(date) {
        _ if date != today => "It is not today's, so this is practice.".to_owned(),
        None => "Your first attempt counts.".to_owned(),
        // Starting afresh would be a second look at the board.
        Some(attempt) if attempt.status == Status::Unfinished => {
            return resume::run(app, Resume { id: Some(attempt.id), pictures: args.pictures });
        }
        Some(attempt) => {
            let line =
                even_odd::share_line(&store.load(attempt.id)?.summary, dailies.streak(today));
            format!("Today's is done, so this is practice.\nShare: {}", line.unwrap_or_default())
        }
    };

    let name = Name::fitted(&format!("daily-{date}"));
    let log =
        EvenOddLog { daily: Some(date), ..EvenOddLog::new(name, daily::board(date), Style::Solo) };
    let recording = Recording::start(app, daily::seed(date), Log::EvenOdd(log.clone()))?;
    say(format!("\nGame {}: the daily board of {date}. {standing}", recording.id()))?;
    turns::play(app, recording, log, args.pictures.out.as_deref()).map(drop)
}

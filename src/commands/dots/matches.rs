//! `evenodd dots match`

use std::time::{Duration, Instant};

use anyhow::Result;
use rayon::prelude::*;

use crate::cli::{DotsMatchArgs, Format, WrongCall};
use crate::clock::{millis, now};
use crate::commands::App;
use crate::dots::engine::{Computer, Level, Limits, memory_for};
use crate::dots::{Game, PerPlayer, Player};
use crate::history::{Entry, Log, MatchGame, MatchLog};
use crate::play::USUAL_TIME_MS;
use crate::progress::Progress;
use crate::random::Seed;
use crate::text::grouped;
use crate::ui::output::{say, show_json};
use crate::ui::progress::ProgressBar;
use crate::ui::report::dots;
use crate::ui::report::json::matches::{MatchFigures, PlayedMatch};
use crate::workers;

/// A match is one entry of the history, which has to fit one line of an export.
const MOST_MOVES: usize = 6_000_000;

pub fn run(app: &App, args: DotsMatchArgs) -> Result<()> {
    let most_games = MOST_MOVES / args.size.line_count();
    if args.games as usize > most_games {
        return Err(WrongCall(format!(
            "a match on this grid has at most {} games.",
            grouped(most_games)
        ))
        .into());
    }
    let store = app.writable_store()?;
    let (seed, levels) = (Seed::of_game_or_fresh(args.seed, 0), PerPlayer([args.a, args.b]));
    let time_ms = args.time_ms.unwrap_or(USUAL_TIME_MS);

    let (started_at, started) = (now(), Instant::now());
    let progress = ProgressBar::of("games", Some(args.games.into()));
    workers::start(workers::cores());
    let games = (0..args.games).into_par_iter().map(|index| {
        let game = Game::new(args.size, Player::BOTH[index as usize % 2]);
        play(game, levels, seed.of_game(index.into()), millis(time_ms))
            .inspect(|_| progress.advance(1))
    });
    let games = games.collect::<Result<_>>()?;
    drop(progress);

    let log =
        MatchLog { size: args.size, levels, time_ms, seconds: started.elapsed().into(), games };
    let (table, figures) = (dots::match_result(&log), MatchFigures::of(&log));
    let id = store.insert(&Entry { started_at, ..app.session.entry(seed, Log::Match(log)) })?.id;
    Ok(match args.report.format {
        Format::Json => show_json(&PlayedMatch { id, seed, size: args.size, figures }),
        Format::Table => say(format!(
            "{table}\nRecorded as game {id}: `evenodd show {id} --round K` replays any of them, and `evenodd chart {id}` draws the match."
        )),
    }?)
}

fn play(mut game: Game, levels: PerPlayer<Level>, seed: Seed, time: Duration) -> Result<MatchGame> {
    let [a, b] = levels.0.map(|level| Computer::new(level, game.position(), memory_for(time)));
    let mut computers = PerPlayer([a?, b?]);
    while let Some(line) = computers[game.to_move()].choose(&game, seed, Limits::time(time)) {
        game.play(line);
    }
    Ok(MatchGame::of(&game))
}

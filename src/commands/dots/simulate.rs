//! `evenodd dots simulate`

use std::io::Write;
use std::path::Path;
use std::str::FromStr;
use std::time::Instant;

use anyhow::{Context, Result};

use crate::cli::{self, DotsSimulateArgs, Format};
use crate::clock::now;
use crate::commands::{App, pictures};
use crate::disk::AtomicFile;
use crate::dots::simulation;
use crate::history::{Entry, Log, LoggedMove, SimulationLog};
use crate::ui::output::{Output, say, show, show_json};
use crate::ui::progress::Progress;
use crate::ui::prompt;
use crate::ui::report::json::simulation::{Simulated, SimulationFigures};
use crate::ui::report::{dots, sketch};
use crate::{ui, workers};

const REPORTS: [&str; 2] = ["single_play.txt", "multiple_play.txt"];

pub fn run(app: &App, args: DotsSimulateArgs) -> Result<()> {
    let store = app.writable_store()?;
    let size = answer(args.size, prompt::dots::SIZE, "--size")?;
    let seed = answer(args.seed, "Seed (a whole number, 0 or more)", "--seed")?;
    let rounds = answer(args.rounds, "Rounds", "--rounds")?;
    // Opened now, so that a bad folder is found before the work and not after it.
    let paths = REPORTS.map(|name| args.out.as_deref().unwrap_or(Path::new(".")).join(name));
    let (mut single, mut multiple) = (AtomicFile::of(&paths[0])?, AtomicFile::of(&paths[1])?);

    let (started_at, started) = (now(), Instant::now());
    let game = simulation::detailed_game(size, seed);
    workers::start(args.threads.map_or_else(workers::cores, usize::from));
    let progress = Progress::bar(rounds.get(), "rounds");
    let tally = simulation::simulate(size, seed, rounds, |done| progress.advance(done));
    drop(progress);

    let log = SimulationLog {
        size,
        seconds: started.elapsed().into(),
        counts: tally.counts().collect(),
        first: game.first(),
        moves: LoggedMove::all_of(&game),
    };
    let id =
        store.insert(&Entry { started_at, ..app.session.entry(seed, Log::Simulation(log)) })?.id;
    let title = format!(
        "Dots and boxes: one game of random play, seed {seed}. A coin flip decides who starts."
    );
    ui::report::dots::simulation::narrate(&mut single, &title, &game)?;
    multiple.write_all(ui::report::dots::simulation::report(size, seed, &tally).as_bytes())?;
    AtomicFile::publish_together(single, multiple)?;

    let charts = [pictures::of_game(store, id, &cli::ReviewFlags::default())?];
    if args.report.format == Format::Json {
        pictures::save_quietly(app, &charts, args.out.as_deref())?;
        return Ok(show_json(&Simulated {
            id,
            size,
            seed,
            figures: SimulationFigures::of(&tally),
        })?);
    }
    say(format!(
        "Game {id}. In the detailed game {} won the coin flip. {}",
        game.first(),
        dots::result(&game)
    ))?;
    say(ui::report::dots::simulation::summary(size, seed, &tally))?;
    if !ui::charts::are_shown() {
        show(sketch::histogram(&tally.first_mover()))?;
    }
    say(format!("Reports: {} and {}", paths[0].display(), paths[1].display()))?;
    pictures::save_after_play(app, &charts, args.out.as_deref(), &Output::default())
}

fn answer<T: FromStr<Err: std::fmt::Display>>(
    given: Option<T>,
    question: &str,
    flag: &str,
) -> Result<T> {
    prompt::unless_given(given, || prompt::ask(question, str::parse))?
        .with_context(|| format!("the input ended without an answer. Give one, or use {flag}."))
}

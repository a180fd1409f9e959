//! `evenodd dots solve` finds the best move in a position, and its margin: the open boxes that the
//! player to move will win, less those that the opponent will win.

use std::sync::mpsc;
use std::time::{Duration, Instant};

use anyhow::Result;
use evenodd::dots::engine::{BestMove, Bounds, Computer, Limits, Solver, is_in_book, memory_for};
use evenodd::dots::{Game, Line};
use evenodd::random::Seed;

use super::given_game;
use crate::cli::{DotsSolveArgs, Format};
use crate::clock::millis;
use crate::memory::DefaultLimit;
use crate::text::{counted, joined};
use crate::ui::output::{Output, note, say, set_interrupt_message, show, show_json};
use crate::ui::progress::ProgressBar;
use crate::ui::report::dots::Sides;
use crate::ui::report::dots::{self, grid, solve};
use crate::ui::report::json::dots::SolvedPosition;
use crate::workers;

/// The memory that the rest of the program needs, beside the solver's table.
const OVERHEAD_MB: usize = 16;
const BYTES_PER_MB: usize = 1 << 20;

/// Everything that the search found out about a position.
struct SolveResult {
    /// This is `None` if the game is over.
    best: Option<BestMove>,
    /// The moves of a perfect game from here to the end, if they were found.
    best_play: Option<Vec<Line>>,
    /// The margin of every legal move, if `--all` asked for them.
    margins: Option<Vec<(Line, Option<i32>)>>,
    bounds: Bounds,
    is_from_the_book: bool,
    /// The nodes and the seconds count only the search for the best move.
    nodes: u64,
    seconds: f64,
}

pub fn run(args: DotsSolveArgs) -> Result<()> {
    let game = given_game::from_flags(&args.game)?;
    let result = search(&game, &args)?;
    match args.report.format {
        Format::Json => print_json(&game, &result),
        Format::Table => print_text(&game, &result),
    }
}

fn search(game: &Game, args: &DotsSolveArgs) -> Result<SolveResult> {
    let time = args.time_ms.map(millis);
    // Threads beyond the number of cores would only delay each other in noticing that time is up.
    let threads = args.threads.map_or_else(workers::cores, usize::from).min(workers::cores());
    let is_from_the_book = !args.no_book && is_in_book(game.position());
    let memory = table_bytes(memory_limit_mb(game, args, is_from_the_book), time, threads);
    let started = Instant::now();
    let limits = time.map_or(Limits::NONE, Limits::time);
    let mut solver = Solver::new(game.position(), memory, threads)?;
    if args.no_book {
        solver = solver.without_book();
    }

    // The bounds are announced as they are proved, and collected for the report.
    let (on_nodes, announce) = ProgressBar::of_a_proof();
    let (sender, proved_bounds) = mpsc::channel();
    let mover = game.to_move();
    announce(solve::NO_BOUNDS);
    let mut solver = solver.with_progress(on_nodes).with_bounds(move |bounds| {
        announce(&solve::bounds(mover, bounds));
        // This cannot fail, because the receiver outlives the solver.
        let _ = sender.send(bounds);
    });

    let best = solver.best_move(game, &mut Computer::rng(game, Seed::from_bits(0)), limits);
    let nodes = solver.nodes();
    let seconds = started.elapsed().as_secs_f64();
    let best_play = match best {
        Some(BestMove { line, margin: Some(margin) }) => {
            solver.best_play(game.position(), line, margin, limits)
        }
        Some(_) => None,
        None => Some(Vec::new()),
    };
    let margins = args.all.then(|| solver.margins(game.position(), limits));

    // Dropping the solver removes its progress bar. From here on, Ctrl-C has no bounds to report.
    drop(solver);
    set_interrupt_message(&Output::default());
    let bounds = proved_bounds.try_iter().fold(widest_bounds(game), Bounds::and);

    Ok(SolveResult { best, best_play, margins, bounds, is_from_the_book, nodes, seconds })
}

fn memory_limit_mb(game: &Game, args: &DotsSolveArgs, is_from_the_book: bool) -> usize {
    if let Some(mb) = args.memory_mb {
        return mb as usize;
    }
    let limit = DefaultLimit::of_this_machine();
    if let Some(notice) = limit.notice(game.position())
        && !is_from_the_book
    {
        note(notice);
    }
    limit.mb
}

/// Returns the size of the solver's table that keeps the whole program within `limit_mb`.
fn table_bytes(limit_mb: usize, time: Option<Duration>, threads: usize) -> usize {
    let overhead_mb = OVERHEAD_MB.min(limit_mb / 2);
    let available = (limit_mb - overhead_mb).saturating_mul(BYTES_PER_MB);
    match time {
        None => available,
        // With a time limit, Monte Carlo tree search may run too, and use twice as much as the
        // table.
        Some(time) => memory_for(time * threads as u32).min(available / 3),
    }
}

/// Returns the bounds that hold without any search: either player might win every open box.
fn widest_bounds(game: &Game) -> Bounds {
    Bounds::of(game.position().open_boxes() as i32)
}

fn print_json(game: &Game, result: &SolveResult) -> Result<()> {
    let &SolveResult { best, bounds, is_from_the_book, nodes, seconds, .. } = result;
    let json = SolvedPosition::of(game, best, bounds, is_from_the_book, nodes, seconds)
        .with_details(game, result.best_play.as_deref(), result.margins.as_deref());
    Ok(show_json(&json)?)
}

fn print_text(game: &Game, result: &SolveResult) -> Result<()> {
    show(format!("{}\n\n{}", game.grid().in_words(), grid::coloured(game)))?;
    let Some(best) = result.best else {
        return Ok(say(format!("\nThe game is over. {}", dots::result(game, &Sides::LETTERS)))?);
    };
    if let Some(margins) = &result.margins {
        show(format!("\n{}", solve::margins(game, margins)))?;
    }

    let mut sentences = Vec::new();
    sentences.extend(solve::chain_summary(game));
    sentences.push(solve::best_move(game, best));
    if best.margin.is_none() && result.bounds != widest_bounds(game) {
        sentences.push(solve::bounds(game.to_move(), result.bounds));
    }
    if let Some(lines) = &result.best_play {
        sentences.push(solve::best_play(game, lines));
    }
    sentences.push(if result.is_from_the_book {
        "Looked up in the opening book. Add --no-book to search instead.".to_owned()
    } else {
        format!("Searched {} in {:.2} s.", counted(result.nodes, "position"), result.seconds)
    });
    Ok(say(format!("\n{}", joined(sentences, "\n")))?)
}

//! `evenodd dots solve`

use std::time::Instant;

use anyhow::Result;

use crate::cli::{DotsSolve, Format, WrongCall};
use crate::clock::millis;
use crate::commands::thinking;
use crate::dots::engine::{Computer, Limits, Solver, memory_for};
use crate::dots::{DotPair, Game, Player};
use crate::random::Seed;
use crate::text::counted;
use crate::ui::output::{say, show, show_json};
use crate::ui::report::dots;
use crate::ui::report::dots::grid;
use crate::ui::report::json::dots::Solved;

/// What the rest of the program needs beside the search's table.
const OVERHEAD_MB: usize = 16;

pub fn run(args: DotsSolve) -> Result<()> {
    let wrong = |cause: &dyn std::error::Error| WrongCall(format!("--moves: {cause}."));
    let moves = DotPair::list(&args.moves).map_err(|cause| wrong(&cause))?;
    let game = Game::replay(args.size, Player::A, moves).map_err(|cause| wrong(&cause))?;

    let cap = args.memory_mb as usize;
    let table = (cap - OVERHEAD_MB.min(cap / 2)).saturating_mul(1 << 20);
    let time = args.time_ms.map(millis);
    let memory = time.map_or(table, |time| memory_for(time).min(table));
    let (started, limits) = (Instant::now(), time.map_or(Limits::NONE, Limits::time));
    let solver = Solver::new(game.position(), memory, thinking::threads(args.threads))?;
    let mut solver = thinking::with_progress(solver);
    let best = solver.best_move(&game, &mut Computer::dice(&game, Seed::from_bits(0)), limits);
    let (nodes, seconds) = (solver.nodes(), started.elapsed().as_secs_f64());
    drop(solver);

    if args.report.format == Format::Json {
        return Ok(show_json(&Solved::of(&game, best, nodes, seconds))?);
    }
    show(format!("{}\n\n{}", grid::size(args.size), grid::coloured(&game)))?;
    let Some(best) = best else {
        return Ok(say(format!("\nThe game is over. {}", dots::result(&game)))?);
    };
    Ok(say(format!(
        "\n{}\nSearched {} in {seconds:.2} s.",
        dots::best_move(&game, best),
        counted(nodes, "position")
    ))?)
}

//! The clock, the memory and the threads that the engine is handed.

use std::num::{NonZeroU32, NonZeroUsize};
use std::thread;
use std::time::Instant;

use anyhow::{Context, Result};

use crate::cli;
use crate::dots::Game;
use crate::dots::engine::Solver;
use crate::dots::engine::review::DotsReview;
use crate::ui::progress::Progress;

pub const USUAL_TIME_MS: NonZeroU32 = NonZeroU32::new(1000).unwrap();

/// A budget that runs out `time_ms` from now.
pub fn clock(time_ms: u32) -> impl Fn(u64) -> f64 + Sync {
    let started = Instant::now();
    move |_| started.elapsed().as_secs_f64() * 1000.0 / f64::from(time_ms.max(1))
}

/// As much as a search can fill in this time. More would only cost page faults.
pub fn memory_for(time_ms: u32) -> usize {
    (time_ms as usize).clamp(64, 16_000) << 15
}

pub fn threads(asked: Option<u16>) -> usize {
    asked.map_or_else(|| thread::available_parallelism().map_or(1, NonZeroUsize::get), usize::from)
}

/// `None` unless it was asked for.
pub fn review(game: &Game, args: &cli::ReviewFlags) -> Result<Option<DotsReview>> {
    if !args.review {
        return Ok(None);
    }
    game.grid().playable().context("this game cannot be reviewed; leave out --review")?;
    let mut solver =
        Solver::new(game.rewound_to(0).position(), memory_for(args.time_ms), threads(None))?;
    let (clock, progress) = (clock(args.time_ms), Progress::counter("positions"));
    let budget = |nodes| {
        progress.set(nodes);
        clock(nodes)
    };
    Ok(Some(DotsReview::of(game, &mut solver, &budget)))
}

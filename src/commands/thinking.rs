//! What the commands that run the engine share.

use std::num::NonZeroU32;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::dots::engine::review::DotsReview;
use crate::dots::engine::{Limits, Solver, memory_for};
use crate::dots::{Game, Position};
use crate::ui::progress::Progress;
use crate::{cli, workers};

pub const USUAL_TIME_MS: NonZeroU32 = NonZeroU32::new(1000).unwrap();

pub fn threads(asked: Option<u16>) -> usize {
    asked.map_or_else(workers::cores, usize::from)
}

/// `None` unless it was asked for.
pub fn review(game: &Game, args: &cli::ReviewFlags) -> Result<Option<DotsReview>> {
    if !args.review {
        return Ok(None);
    }
    game.grid().playable().context("this game cannot be reviewed; leave out --review")?;
    let time = Duration::from_millis(args.time_ms.into());
    let solver = Solver::new(&Position::empty(game.grid()), memory_for(time), threads(None))?;
    Ok(Some(DotsReview::of(game, &mut with_progress(solver), Limits::time(time))))
}

/// The progress shows until the solver is dropped.
pub fn with_progress(solver: Solver) -> Solver {
    let progress = Progress::counter("positions");
    solver.watched_by(move |nodes| progress.set(nodes))
}

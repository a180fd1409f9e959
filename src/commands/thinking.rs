//! What the commands that run the engine share.

use std::num::NonZeroU32;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::dots::Game;
use crate::dots::engine::review::DotsReview;
use crate::dots::engine::{Solver, memory_for};
use crate::history::GameId;
use crate::play::Analysis;
use crate::store::Store;
use crate::ui::progress::Progress;
use crate::{cli, workers};

pub const USUAL_TIME_MS: NonZeroU32 = NonZeroU32::new(1000).unwrap();

const REVIEW_TIME: Duration = Duration::from_secs(5);
const BACKGROUND_TIME: Duration = Duration::from_secs(60);

pub fn threads(asked: Option<u16>) -> usize {
    asked.map_or_else(workers::cores, usize::from)
}

/// `None` unless it was asked for. `id` is the game of the history that this one belongs to.
pub fn review(
    store: &Store,
    id: GameId,
    game: &Game,
    args: &cli::ReviewFlags,
) -> Result<Option<DotsReview>> {
    if !args.review {
        return Ok(None);
    }
    game.grid().playable().context("this game cannot be reviewed; leave out --review")?;
    finish(&mut Analysis::load(store, id, game.clone())?, args.time_ms).map(Some)
}

/// Proves what the time allows, showing progress.
pub fn finish(analysis: &mut Analysis, time_ms: Option<u32>) -> Result<DotsReview> {
    let time = time_or(time_ms, REVIEW_TIME);
    if analysis.could_gain_in(time) {
        analysis.start(with_progress(reviewer(analysis.game(), time)?), time);
        analysis.finish()?;
    }
    Ok(analysis.review())
}

/// Starts to prove what it can behind a live board.
pub fn begin(analysis: &mut Analysis, time_ms: Option<u32>) -> Result<()> {
    let time = time_or(time_ms, BACKGROUND_TIME);
    if analysis.could_gain_in(time) {
        analysis.start(reviewer(analysis.game(), time)?, time);
    }
    Ok(())
}

fn time_or(time_ms: Option<u32>, usual: Duration) -> Duration {
    time_ms.map_or(usual, |time_ms| Duration::from_millis(time_ms.into()))
}

fn reviewer(game: &Game, time: Duration) -> Result<Solver> {
    Ok(Solver::new(game.rewound_to(0).position(), memory_for(time), threads(None))?)
}

/// The progress shows until the solver is dropped.
pub fn with_progress(solver: Solver) -> Solver {
    let progress = Progress::counter("positions");
    solver.watched_by(move |nodes| progress.set(nodes))
}

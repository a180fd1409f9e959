//! The review of a game of dots and boxes while it is being proved. It works on another thread,
//! and what it finds is kept in the history as it comes.

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::Result;

use crate::dots::engine::review::{self, DotsReview, Proof};
use crate::dots::engine::{Limits, Solver};
use crate::dots::{Game, Position};
use crate::history::GameId;
use crate::store::{Proved, Store};
use crate::workers::Job;

pub struct Analysis<'a> {
    game: Game,
    positions: Vec<Position>,
    proved: Proved,
    /// `None` for a game from elsewhere, or a history that cannot be written.
    keeper: Option<(&'a Store, GameId)>,
    running: Option<Running>,
}

struct Running {
    /// Gives the position at which it ran out of time.
    job: Job<Option<usize>>,
    found: Receiver<(usize, Proof)>,
    time: Duration,
}

impl<'a> Analysis<'a> {
    pub fn unrecorded(game: Game) -> Self {
        Self {
            positions: game.positions(),
            proved: Proved::nothing_of(&game),
            game,
            keeper: None,
            running: None,
        }
    }

    /// With what earlier reviews proved.
    pub fn load(store: &'a Store, id: GameId, game: Game) -> Result<Self> {
        let keeper = store.expect_writable().is_ok().then_some((store, id));
        Ok(Self { proved: store.proved(id, &game)?, keeper, ..Self::unrecorded(game) })
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn review(&self) -> DotsReview {
        DotsReview::of(&self.game, &self.proved.proofs)
    }

    /// By position.
    pub fn proofs(&self) -> &[Option<Proof>] {
        &self.proved.proofs
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// Not if all is proved, or a review as long has already stopped where this one would start.
    pub fn could_gain_in(&self, time: Duration) -> bool {
        let is_open = |&index: &usize| {
            self.proved.proofs[index].is_none() && self.positions[index].open_count() > 0
        };
        (0..self.positions.len())
            .rev()
            .find(is_open)
            .is_some_and(|latest| self.proved.tried[latest] < time)
    }

    pub fn start(&mut self, mut solver: Solver, time: Duration) {
        let (game, known, (sender, found)) =
            (self.game.clone(), self.proved.proofs.clone(), mpsc::channel());
        let job = Job::start(move |stop| {
            let limits = Limits { stop: Some(stop), ..Limits::time(time) };
            // Nobody may be listening any more, and then the stop flag is up.
            review::prove(&game, &known, &mut solver, limits, |index, proof| {
                sender.send((index, proof)).unwrap_or_default()
            })
        });
        self.running = Some(Running { job, found, time });
    }

    /// Takes in what has been proved since, after waiting this long for the end.
    pub fn gather(&mut self, patience: Duration) -> Result<()> {
        let Some(Running { job, found, time }) = &self.running else { return Ok(()) };
        let (ended, time, mut new) = (job.wait(patience), *time, Vec::new());
        for (index, proof) in found.try_iter() {
            self.proved.proofs[index] = Some(proof);
            new.push((&self.positions[index], proof));
        }
        if let Some((store, id)) = self.keeper.filter(|_| !new.is_empty()) {
            store.keep_proofs(id, &new)?;
        }
        if ended.is_some() {
            self.running = None;
        }
        if let Some(Some(stopped_at)) = ended {
            self.proved.tried[stopped_at] = time;
            if let Some((store, id)) = self.keeper {
                store.keep_failure(id, &self.positions[stopped_at], time)?;
            }
        }
        Ok(())
    }

    pub fn finish(&mut self) -> Result<()> {
        while self.is_running() {
            self.gather(Duration::from_millis(250))?;
        }
        Ok(())
    }
}

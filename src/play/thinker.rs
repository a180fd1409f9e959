//! The engine's part in a game: the computer's moves, and hints.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::clock::millis;
use crate::dots::engine::hint::Hint;
use crate::dots::engine::{BestMove, Computer, Limits, OutOfMemory, Solver, memory_for};
use crate::dots::{Game, Position};
use crate::history::{DotsLog, Opponent};
use crate::random::Seed;

/// It borrows nothing from its game, so it can work on another thread.
pub struct Thinker {
    computer: Option<Computer>,
    seed: Seed,
    time: Duration,
}

impl Thinker {
    pub(super) fn new(log: &DotsLog, seed: Seed) -> Result<Self, OutOfMemory> {
        let time = millis(log.time_ms);
        let computer = match log.opponent {
            // Sized for the empty grid, since undo can lead back there.
            Opponent::Computer(level) => {
                Some(Computer::new(level, &Position::empty(log.size), memory_for(time))?)
            }
            Opponent::Human => None,
        };
        Ok(Self { computer, seed, time })
    }

    /// The computer's move; `None` between two people, or once the game is over.
    pub fn reply(&mut self, game: &Game, stop: Option<&AtomicBool>) -> Option<BestMove> {
        let limits = Limits { stop, ..Limits::time(self.time) };
        self.computer.as_mut()?.consider(game, self.seed, limits)
    }

    /// The move to give as a hint; `None` once the game is over.
    pub fn advice(
        &self,
        game: &Game,
        stop: Option<&AtomicBool>,
    ) -> Result<Option<Hint>, OutOfMemory> {
        let limits = Limits { stop, ..Limits::time(self.time) };
        let mut solver = Solver::new(game.position(), memory_for(self.time), 1)?;
        Ok(Hint::find(game, &mut solver, &mut Computer::dice(game, self.seed), limits))
    }
}

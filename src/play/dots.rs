//! A game of dots and boxes in progress.

use std::time::Duration;

use anyhow::Result;

use super::recording::Recording;
use super::session::Session;
use super::thinker::Thinker;
use crate::dots::engine::hint::Hint;
use crate::dots::engine::{BestMove, OutOfMemory};
use crate::dots::{DotPair, Game, Line};
use crate::history::{DotsLog, GameId, Log, LoggedMove, Outcome};
use crate::random::Seed;
use crate::store::{Change, Store, Stored};

pub struct DotsPlay<'a> {
    game: Game,
    log: DotsLog,
    seed: Seed,
    recording: Recording<'a>,
}

/// What takes thought comes from a [`Thinker`], so applying an action never takes long.
#[derive(Clone, Copy, Debug)]
pub enum Action {
    /// For whoever is to move, the computer included.
    Draw(Line),
    TakeHint(BestMove),
    Undo,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Event {
    /// The line is now the game's last move.
    Drew,
    Hinted(Hint),
    TookBack(DotPair),
    NothingToUndo,
}

impl<'a> DotsPlay<'a> {
    pub fn start(store: &'a Store, session: &Session, seed: Seed, log: DotsLog) -> Result<Self> {
        let recording = Recording::start(store, &session.entry(seed, Log::Dots(log.clone())))?;
        Ok(Self { game: log.replay()?, log, seed, recording })
    }

    /// `log` is the stored game's.
    pub fn resume(store: &'a Store, stored: &Stored, log: DotsLog) -> Result<Self> {
        let recording = Recording::resume(store, stored);
        Ok(Self { game: log.replay()?, log, seed: stored.entry.seed, recording })
    }

    pub fn id(&self) -> GameId {
        self.recording.id()
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn log(&self) -> &DotsLog {
        &self.log
    }

    pub fn outcome(&self) -> Outcome {
        self.log.outcome_of(&self.game)
    }

    pub fn is_computers_move(&self) -> bool {
        !self.game.is_over() && !self.log.is_person(self.game.to_move())
    }

    pub fn thinker(&self) -> Result<Thinker, OutOfMemory> {
        Thinker::new(&self.log, self.seed)
    }

    /// `took` is the time since the move began.
    pub fn apply(&mut self, action: Action, took: Duration) -> Result<Event> {
        let (change, event) = match action {
            Action::Draw(line) => {
                let line = self.game.open_line(self.game.name(line))?;
                let logged = LoggedMove::of(self.game.play(line), self.log.size, Some(took.into()));
                self.log.moves.push(logged);
                (Change::Line { index: self.log.moves.len() - 1, logged }, Event::Drew)
            }
            Action::TakeHint(best) => {
                self.log.hints = self.log.hints.saturating_add(1);
                (Change::Hints(self.log.hints), Event::Hinted(Hint::of(&self.game, best)))
            }
            Action::Undo => {
                let Some(index) = self.log.undo() else { return Ok(Event::NothingToUndo) };
                self.game = self.game.rewound_to(self.log.standing().count());
                (Change::LinesUndoneFrom { index }, Event::TookBack(self.log.moves[index].pair))
            }
        };
        self.recording.commit(change, self.outcome())?;
        Ok(event)
    }
}

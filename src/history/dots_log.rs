//! The records of dots and boxes: a played game, a simulation and a match.

use std::fmt;
use std::num::NonZeroU32;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Fault, Outcome, Seconds, Status};
use crate::dots::engine::Level;
use crate::dots::simulation::{self, Count, Rounds, Tally};
use crate::dots::{DotPair, Game, Grid, Played, Player};
use crate::random::Seed;
use crate::share::Share;
use crate::words::{Keyword, joined};

/// Who plays B.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Opponent {
    Computer(Level),
    Human,
}

#[derive(Debug, thiserror::Error)]
#[error("that is not an opponent: use {} or human", joined(Level::ALL, ", "))]
pub struct BadOpponent;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LoggedMove {
    pub by: Player,
    #[serde(rename = "move")]
    pub pair: DotPair,
    pub boxes: u8,
    #[serde(default)]
    pub seconds: Option<Seconds>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub undone: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DotsLog {
    pub size: Grid,
    pub opponent: Opponent,
    pub time_ms: NonZeroU32,
    pub first: Player,
    pub hints: u32,
    /// In the order played, undone moves included.
    pub moves: Vec<LoggedMove>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SimulationLog {
    pub size: Grid,
    pub seconds: Seconds,
    pub counts: Vec<Count>,
    /// Of the detailed game, as are the moves.
    pub first: Player,
    pub moves: Vec<LoggedMove>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchLog {
    pub size: Grid,
    /// A's, then B's.
    pub levels: [Level; 2],
    pub time_ms: NonZeroU32,
    pub seconds: Seconds,
    pub games: Vec<MatchGame>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchGame {
    pub first: Player,
    pub score: [u32; 2],
    /// Like "0-1 4-5".
    pub moves: String,
}

impl LoggedMove {
    pub fn of(played: Played, grid: Grid, seconds: Option<Seconds>) -> Self {
        let pair = DotPair::of(played.line, grid);
        Self { by: played.by, pair, boxes: played.boxes, seconds, undone: false }
    }

    /// The moves of a game that nobody timed.
    pub fn all_of(game: &Game) -> Vec<Self> {
        game.moves().iter().map(|&played| Self::of(played, game.grid(), None)).collect()
    }
}

impl DotsLog {
    /// The moves that stand.
    pub fn standing(&self) -> impl Iterator<Item = &LoggedMove> {
        self.moves.iter().filter(|logged| !logged.undone)
    }

    /// A player's boxes after each move that stands.
    pub fn running_score(&self, player: Player) -> impl Iterator<Item = u32> {
        self.standing().scan(0, move |score, logged| {
            *score += if logged.by == player { logged.boxes.into() } else { 0 };
            Some(*score)
        })
    }

    /// Takes back the last move that a person made, and the computer's moves since.
    pub fn undo(&mut self) -> Option<DotPair> {
        let by_person =
            |logged: &LoggedMove| logged.by == Player::A || self.opponent == Opponent::Human;
        let last = self.moves.iter().rposition(|logged| !logged.undone && by_person(logged))?;
        self.moves[last..].iter_mut().for_each(|logged| logged.undone = true);
        Some(self.moves[last].pair)
    }

    pub fn replay(&self) -> Result<Game, Fault> {
        replay(self.size.playable().map_err(fault)?, self.first, &self.moves)
    }

    pub(super) fn outcome(&self) -> Result<Outcome, Fault> {
        let game = self.replay()?;
        let own = || self.standing().filter(|logged| logged.by == Player::A);
        Ok(Outcome {
            status: match game.leader() {
                _ if !game.is_over() => Status::Unfinished,
                Some(Player::A) => Status::Won,
                Some(Player::B) => Status::Lost,
                None => Status::Drawn,
            },
            points: game.is_over().then(|| game.lead(Player::A).into()),
            turns: Some(own().count() as u32),
            seconds: own().filter_map(|logged| logged.seconds).sum(),
            assisted: self.hints > 0 || self.moves.iter().any(|logged| logged.undone),
        })
    }
}

impl SimulationLog {
    /// Simulations of more moves than this are not played again when checked.
    const MOST_MOVES_AUDITED: u64 = 100_000_000;

    pub fn replay(&self) -> Result<Game, Fault> {
        replay(self.size, self.first, &self.moves)
    }

    pub fn tally(&self) -> Result<Tally, Fault> {
        let mut tally = Tally::new(self.size);
        for &Count { first, boxes, rounds } in &self.counts {
            Rounds::try_from(rounds).map_err(fault)?;
            Fault::unless(boxes <= self.size.box_count(), || {
                format!("its grid has not {boxes} boxes")
            })?;
            tally.add(first, boxes, rounds);
        }
        Rounds::try_from(tally.rounds()).map_err(fault)?;
        Fault::unless(tally.counts().eq(self.counts.iter().copied()), || {
            "its counts are repeated or out of order".to_owned()
        })?;
        Ok(tally)
    }

    pub(super) fn outcome(&self) -> Result<Outcome, Fault> {
        self.tally()?;
        Fault::unless(self.replay()?.is_over(), || "its detailed game is not finished".to_owned())?;
        Ok(by_computers(self.seconds))
    }

    pub(super) fn audit(&self, seed: Seed) -> Result<(), Fault> {
        let detailed = LoggedMove::all_of(&simulation::detailed_game(self.size, seed));
        let tally = self.tally()?;
        let rounds = Rounds::try_from(tally.rounds()).map_err(fault)?;
        let counts_hold = rounds.get() * self.size.line_count() as u64 > Self::MOST_MOVES_AUDITED
            || simulation::simulate(self.size, seed, rounds, |_| ()) == tally;
        Fault::unless(detailed == self.moves && counts_hold, || {
            "its games are not the ones that the seed gives".to_owned()
        })
    }
}

impl MatchLog {
    pub fn wins(&self, player: Player) -> Share {
        let won = |game: &&MatchGame| game.winner() == Some(player);
        Share { part: self.games.iter().filter(won).count() as u64, whole: self.games.len() as u64 }
    }

    pub fn draws(&self) -> usize {
        self.games.iter().filter(|game| game.winner().is_none()).count()
    }

    pub(super) fn outcome(&self) -> Result<Outcome, Fault> {
        self.size.playable().map_err(fault)?;
        Fault::unless(!self.games.is_empty(), || "it has no games".to_owned())?;
        for (logged, number) in self.games.iter().zip(1..) {
            logged.replay(self.size).map_err(|fault| Fault(format!("game {number}: {fault}")))?;
        }
        Ok(by_computers(self.seconds))
    }
}

impl MatchGame {
    pub fn of(game: &Game) -> Self {
        Self { first: game.first(), score: game.score(), moves: joined(game.pairs(), " ") }
    }

    pub fn winner(&self) -> Option<Player> {
        Player::BOTH
            .into_iter()
            .find(|&player| self.score[player as usize] > self.score[player.other() as usize])
    }

    pub fn replay(&self, grid: Grid) -> Result<Game, Fault> {
        let pairs = DotPair::list(&self.moves).map_err(fault)?;
        let game = Game::replay(grid, self.first, pairs).map_err(fault)?;
        Fault::unless(game.is_over() && game.score() == self.score, || {
            "its moves do not end in its score".to_owned()
        })?;
        Ok(game)
    }
}

fn replay(grid: Grid, first: Player, moves: &[LoggedMove]) -> Result<Game, Fault> {
    for undone in moves.iter().filter(|logged| logged.undone) {
        undone.pair.line(grid).map_err(fault)?;
        Fault::unless(undone.boxes <= 2, || {
            "an undone move closes more than two boxes".to_owned()
        })?;
    }
    let standing = || moves.iter().filter(|logged| !logged.undone);
    let game = Game::replay(grid, first, standing().map(|logged| logged.pair)).map_err(fault)?;
    for ((logged, played), number) in standing().zip(game.moves()).zip(1..) {
        Fault::unless((logged.by, logged.boxes) == (played.by, played.boxes), || {
            format!("move {number}: its player or its boxes are not what the rules give")
        })?;
    }
    Ok(game)
}

fn by_computers(seconds: Seconds) -> Outcome {
    Outcome { status: Status::Finished, points: None, turns: None, seconds, assisted: false }
}

fn fault(cause: impl fmt::Display) -> Fault {
    Fault(cause.to_string())
}

impl FromStr for Opponent {
    type Err = BadOpponent;

    fn from_str(text: &str) -> Result<Self, BadOpponent> {
        match text.trim().eq_ignore_ascii_case("human") {
            true => Ok(Self::Human),
            false => Level::find(text).map(Self::Computer).ok_or(BadOpponent),
        }
    }
}

impl fmt::Display for Opponent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Computer(level) => level.fmt(f),
            Self::Human => f.pad("human"),
        }
    }
}

crate::words::stored_as_text!(Opponent);

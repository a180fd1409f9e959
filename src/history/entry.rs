//! One whole entry of the history: its start and its moves.

use chrono::{DateTime, Datelike, FixedOffset};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{DotsLog, Kind, MatchLog, Name, Outcome, PuzzleLog, SimulationLog};
use crate::random::{SCHEME, Seed};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    pub uuid: Uuid,
    pub started_at: DateTime<FixedOffset>,
    pub player: Name,
    pub session: Uuid,
    pub seed: Seed,
    pub scheme: u32,
    #[serde(flatten)]
    pub play: Play,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "game")]
pub enum Play {
    #[serde(rename = "even-odd")]
    EvenOdd(PuzzleLog),
    #[serde(rename = "dots")]
    Dots(DotsLog),
    #[serde(rename = "dots-simulation")]
    Simulation(SimulationLog),
    #[serde(rename = "dots-match")]
    Match(MatchLog),
}

/// How a recorded game breaks the rules or contradicts itself.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Fault(pub String);

impl Fault {
    pub(super) fn unless(holds: bool, otherwise: impl FnOnce() -> String) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self(otherwise())) }
    }
}

impl Entry {
    /// Replays the moves.
    pub fn outcome(&self) -> Result<Outcome, Fault> {
        Fault::unless(self.scheme == SCHEME, || {
            format!("its seed scheme {} is from a newer evenodd", self.scheme)
        })?;
        match &self.play {
            Play::EvenOdd(log) => log.outcome(self.seed),
            Play::Dots(log) => log.outcome(),
            Play::Simulation(log) => log.outcome(),
            Play::Match(log) => log.outcome(),
        }
    }

    /// Like [`Self::outcome`], and also works out again what took a search or a simulation.
    pub fn audit(&self) -> Result<Outcome, Fault> {
        let outcome = self.outcome()?;
        Fault::unless((1900..=9999).contains(&self.started_at.year()), || {
            "it did not start between the years 1900 and 9999".to_owned()
        })?;
        match &self.play {
            Play::EvenOdd(log) => log.audit()?,
            Play::Simulation(log) => log.audit(self.seed)?,
            Play::Dots(_) | Play::Match(_) => {}
        }
        Ok(outcome)
    }
}

impl Play {
    pub fn kind(&self) -> Kind {
        match self {
            Self::EvenOdd(_) => Kind::EvenOdd,
            Self::Dots(_) => Kind::Dots,
            Self::Simulation(_) => Kind::Simulation,
            Self::Match(_) => Kind::Match,
        }
    }

    pub fn hints(&self) -> u32 {
        match self {
            Self::EvenOdd(PuzzleLog { hints, .. }) | Self::Dots(DotsLog { hints, .. }) => *hints,
            Self::Simulation(_) | Self::Match(_) => 0,
        }
    }
}

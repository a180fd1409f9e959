//! One whole entry of the history: its start and its moves.

use chrono::{DateTime, FixedOffset};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use uuid::Uuid;

use super::{DotsLog, Fault, Kind, MatchLog, Name, Outcome, PuzzleLog, SimulationLog};
use crate::random::{SCHEME, Seed};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    pub uuid: Uuid,
    #[serde(deserialize_with = "time_with_offset")]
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

/// chrono's own complaint names neither the key nor the form.
fn time_with_offset<'de, D: Deserializer<'de>>(text: D) -> Result<DateTime<FixedOffset>, D::Error> {
    DateTime::deserialize(text)
        .map_err(|_| D::Error::custom("started_at has to be like 2026-12-25T09:30:00+01:00"))
}

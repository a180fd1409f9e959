//! One line of the history: a game without its moves.

use std::fmt;

use chrono::{DateTime, FixedOffset, NaiveDate};
use serde::{Deserialize, Serialize};
use serde_with::SerializeDisplay;
use strum::{Display, IntoStaticStr, VariantArray};
use uuid::Uuid;

use super::{BoardId, GameId, Name, Opponent, Seconds, SessionId};
use crate::dots::Grid;
use crate::dots::engine::Level;
use crate::even_odd::Style;
use crate::random::Seed;
use crate::text::{counted, grouped};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[derive(Display, IntoStaticStr, VariantArray, SerializeDisplay)]
#[strum(serialize_all = "kebab-case")]
pub enum Kind {
    EvenOdd,
    Dots,
    #[strum(serialize = "dots-simulation")]
    Simulation,
    #[strum(serialize = "dots-match")]
    Match,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[derive(Display, IntoStaticStr, VariantArray, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    Won,
    Lost,
    Drawn,
    Unfinished,
    Finished,
}

/// What replaying a game gives. It is stored beside the moves for fast queries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Outcome {
    pub status: Status,
    pub points: Option<i64>,
    pub turns: Option<u32>,
    pub seconds: Seconds,
    pub assisted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Size {
    Board(usize),
    Grid(Grid),
}

#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    pub id: GameId,
    pub uuid: Uuid,
    pub game: Kind,
    pub player: Name,
    pub session: SessionId,
    pub started_at: DateTime<FixedOffset>,
    #[serde(flatten)]
    pub outcome: Outcome,
    pub style: Option<Style>,
    pub board: Option<Name>,
    pub size: Size,
    pub opponent: Option<Opponent>,
    pub seed: Seed,
    pub par: Option<i64>,
    pub daily: Option<NaiveDate>,
    /// Who is A in a match.
    pub level: Option<Level>,
    /// Equal for games on the same cells.
    #[serde(skip)]
    pub board_id: Option<BoardId>,
}

impl Outcome {
    /// Of a simulation or a match, which nobody wins or loses.
    pub(super) fn by_computers(seconds: Seconds) -> Self {
        Self { status: Status::Finished, points: None, turns: None, seconds, assisted: false }
    }
}

impl Summary {
    /// The day on the player's clock.
    pub fn day(&self) -> NaiveDate {
        self.started_at.date_naive()
    }

    /// "Even/Odd on board1 (4×4, SOLO)".
    pub fn describe(&self) -> String {
        let size = match self.size {
            Size::Board(side) => format!("{side}×{side}"),
            Size::Grid(grid) => grid.describe(),
        };
        match (&self.board, self.style, self.level, self.opponent) {
            (Some(board), Some(style), ..) => {
                format!("Even/Odd on {} ({size}, {})", board.short(30), style.title())
            }
            (.., Some(level), Some(opponent)) => {
                format!("Dots and boxes, {level} against {opponent} ({size})")
            }
            (.., Some(Opponent::Human)) => format!("Dots and boxes for two people ({size})"),
            (.., Some(opponent)) => format!("Dots and boxes against {opponent} ({size})"),
            _ => format!("Dots and boxes, random play ({size})"),
        }
    }

    /// "Won: 41 of par 45, assisted".
    pub fn verdict(&self) -> String {
        let Outcome { status, points, assisted, .. } = self.outcome;
        let points = points.unwrap_or(0);
        let verdict = match (status, self.game, self.par) {
            (Status::Won, _, Some(par)) => {
                format!("Won: {} of par {}", grouped(points), grouped(par))
            }
            (Status::Lost, _, Some(par)) => {
                format!("Lost: {}, par {}", counted(points, "point"), grouped(par))
            }
            (Status::Lost, Kind::EvenOdd, _) => format!("Lost: {}", counted(points, "point")),
            (Status::Won, ..) => format!("Won by {}", counted(points, "box")),
            (Status::Lost, ..) => format!("Lost by {}", counted(-points, "box")),
            (Status::Drawn, ..) => "Drawn".to_owned(),
            (Status::Unfinished, ..) => "Unfinished".to_owned(),
            (Status::Finished, ..) => "Finished".to_owned(),
        };
        if assisted { verdict + ", assisted" } else { verdict }
    }

    /// Defined for finished SOLO games with par above 0. A loss counts as 0.
    pub fn share_of_par(&self) -> Option<f64> {
        let par = self.par.filter(|&par| par > 0 && self.style == Some(Style::Solo))?;
        Some(self.outcome.points?.max(0) as f64 / par as f64)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Board(side) => write!(f, "{side}x{side}"),
            Self::Grid(grid) => grid.fmt(f),
        }
    }
}

impl Serialize for Size {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

//! A mistake, in either game.

use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray};

/// A choice that left its player less than the best one would have. `M` is the game's kind of move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake<M> {
    /// Of the move or turn, from 1.
    pub number: usize,
    /// In the game's own unit: points, or boxes.
    pub cost: i64,
    /// It threw away a win, or a draw.
    pub changed_the_result: bool,
    pub better: M,
}

/// Those that changed the result, then the costliest, then the earliest.
pub fn worst_first<M>(mut mistakes: Vec<Mistake<M>>) -> Vec<Mistake<M>> {
    mistakes.sort_by_key(|mistake| (!mistake.changed_the_result, -mistake.cost, mistake.number));
    mistakes
}

/// A proved mistake is of the first kind of its game that fits. `docs/coach.md` defines them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[derive(Display, IntoStaticStr, VariantArray, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum MistakeKind {
    TookAll,
    NeedlessDecline,
    MissedBox,
    WrongSafeLine,
    NoSacrifice,
    ThirdSide,
    WrongGift,
    // Those of Even/Odd.
    StoppedEarly,
    PlayedOn,
    LowValue,
    WrongParity,
    WrongCell,
}

impl MistakeKind {
    pub fn is_of_dots(self) -> bool {
        self < Self::StoppedEarly
    }

    /// What its cost is counted in.
    pub fn unit(self) -> &'static str {
        if self.is_of_dots() { "box" } else { "point" }
    }

    /// What the move did.
    pub fn in_words(self) -> &'static str {
        match self {
            Self::TookAll => "took a box at the wrong time",
            Self::NeedlessDecline => "declined boxes needlessly",
            Self::MissedBox => "missed a box",
            Self::WrongSafeLine => "chose the wrong safe line",
            Self::NoSacrifice => "played safe where a sacrifice was better",
            Self::ThirdSide => "gave boxes where a safe line was better",
            Self::WrongGift => "chose the wrong gift",
            Self::StoppedEarly => "stopped too early",
            Self::PlayedOn => "played on past the best stop",
            Self::LowValue => "wrote too small a value",
            Self::WrongParity => "wrote the wrong parity",
            Self::WrongCell => "chose the wrong cell",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ProvedMistake {
    pub number: usize,
    pub cost: i64,
    pub kind: MistakeKind,
}

/// What is proved of one player's moves in one game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Judgement {
    pub moves: usize,
    /// How many of them are proved right or wrong.
    pub judged: usize,
    /// In the order made.
    pub mistakes: Vec<ProvedMistake>,
}

impl Judgement {
    /// Of equals, the earliest.
    pub fn costliest(&self) -> Option<ProvedMistake> {
        self.mistakes.iter().copied().min_by_key(|mistake| -mistake.cost)
    }
}

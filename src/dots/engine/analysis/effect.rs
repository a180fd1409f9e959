//! What a move does, in the game's own ideas. All of it can be read off the position.

use crate::dots::engine::graph::reduce::{Capture, capture, openings, reduce};
use crate::dots::engine::graph::taking::boxes_to_decline;
use crate::dots::{Line, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Takes,
    /// Takes the last two of a chain or four of a loop, and so will have to move next.
    TakesTheLast(LongRun),
    /// Hands those back instead.
    Declines(LongRun),
    /// Passes over boxes, other than by declining them.
    Leaves {
        boxes: i32,
    },
    Safe,
    /// Gives boxes away although a safe line is left.
    Sacrifices {
        boxes: i32,
        piece: Option<LongRun>,
    },
    /// No safe line is left. `least` is the smallest gift that there was.
    Gives {
        boxes: i32,
        piece: Option<LongRun>,
        least: i32,
    },
}

/// Something whose taker may decline its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LongRun {
    Chain,
    Loop,
}

impl LongRun {
    fn declined_by(boxes: i32) -> Option<Self> {
        match boxes {
            2 => Some(Self::Chain),
            4 => Some(Self::Loop),
            _ => None,
        }
    }

    /// How many boxes declining hands back.
    pub fn end(self) -> i32 {
        match self {
            Self::Chain => 2,
            Self::Loop => 4,
        }
    }
}

impl Effect {
    pub fn of(position: &Position, line: Line) -> Self {
        let choice = boxes_to_decline(position).and_then(LongRun::declined_by);
        if position.closes_a_box(line) {
            return choice.map_or(Self::Takes, Self::TakesTheLast);
        }
        let offer = reduce(&position.after(line)).offer;
        let (boxes, piece) = (offer.boxes, LongRun::declined_by(offer.declinable));
        match (capture(position), choice) {
            (Some(Capture::Choice { decline, .. }), Some(piece)) if decline == line => {
                Self::Declines(piece)
            }
            (Some(_), _) => Self::Leaves { boxes },
            _ if position.is_safe(line) => Self::Safe,
            _ if position.safe_lines().next().is_some() => Self::Sacrifices { boxes, piece },
            _ => {
                let least = openings(position)
                    .iter()
                    .map(|opening| opening.offer.boxes)
                    .fold(boxes, i32::min);
                Self::Gives { boxes, piece, least }
            }
        }
    }

    /// Whether it lets the opponent choose who moves after a long chain or a loop.
    pub fn hands_over_control(self) -> bool {
        matches!(
            self,
            Self::Sacrifices { boxes: 3.., piece: Some(_) }
                | Self::Gives { boxes: 3.., piece: Some(_), .. }
        )
    }
}

/// Whether a mover who takes all that is on offer then has only long chains and loops to open.
pub fn must_open_something_long(position: &Position) -> bool {
    let rest = reduce(position);
    let has_no_pair_cancelled =
        rest.offer.boxes + rest.rest.boxes() == position.open_boxes() as i32;
    has_no_pair_cancelled && rest.rest.links().iter().all(|link| link.boxes > 2)
}

/// The idea that a mistake missed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Idea {
    ThirdSides,
    SmallestGift,
    DoubleCross,
    Loops,
    LongChainRule,
    Sacrifice,
}

impl Idea {
    pub fn missed(played: Effect, better: Effect) -> Self {
        use Effect::*;
        match (played, better) {
            (TakesTheLast(LongRun::Loop) | Declines(LongRun::Loop), _)
            | (_, Declines(LongRun::Loop)) => Self::Loops,
            (TakesTheLast(_) | Declines(_), _) | (_, Declines(_)) | (Takes, _) => Self::DoubleCross,
            (Safe | Sacrifices { .. }, Sacrifices { .. }) => Self::Sacrifice,
            (Leaves { .. } | Sacrifices { .. }, _) => Self::ThirdSides,
            (Gives { .. }, _) => Self::SmallestGift,
            (Safe, _) => Self::LongChainRule,
        }
    }
}

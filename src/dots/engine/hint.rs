//! The engine's move, and what it does.

use super::BestMove;
use super::reduce::{capture, reduce};
use crate::dots::{DotPair, Game};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    pub pair: DotPair,
    pub reason: Reason,
    /// The mover's final lead with best play, if that is proved.
    pub final_lead: Option<i32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    ClosesABox,
    /// Hands boxes back so as not to move next.
    Declines {
        boxes: i32,
    },
    Safe,
    /// Gives boxes away although a safe line is left.
    Sacrifices {
        boxes: i32,
    },
    /// No safe line is left.
    MustGive {
        boxes: i32,
    },
}

impl Hint {
    pub fn of(game: &Game, BestMove { line, margin }: BestMove) -> Self {
        let position = game.position();
        let boxes = reduce(&position.after(line)).offer.boxes;
        let reason = if position.closes_a_box(line) {
            Reason::ClosesABox
        } else if capture(position).is_some() {
            Reason::Declines { boxes }
        } else if position.is_safe(line) {
            Reason::Safe
        } else if position.open_lines().any(|line| position.is_safe(line)) {
            Reason::Sacrifices { boxes }
        } else {
            Reason::MustGive { boxes }
        };
        let final_lead = margin.map(|margin| margin + game.lead(game.to_move()));
        Self { pair: game.name(line), reason, final_lead }
    }
}

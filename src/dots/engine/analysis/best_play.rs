//! Following a proved move on, with best play by both sides.

use super::effect::Effect;
use crate::dots::engine::graph::reduce::{Capture, capture, reduce};
use crate::dots::engine::{Limits, Solver};
use crate::dots::{Line, Position, Side};

/// A position on the way, and the best line in it.
struct BestLine {
    position: Position,
    line: Line,
    margin: i32,
    /// Against the position where the way began.
    side: Side,
}

impl Solver {
    /// The rest of the game, from a `line` that is proved to get `margin`. `None` if the limits
    /// do not allow.
    pub fn best_play(
        &mut self,
        position: &Position,
        line: Line,
        margin: i32,
        limits: Limits,
    ) -> Option<Vec<Line>> {
        let mut best = BestLine { position: position.clone(), line, margin, side: Side::Mover };
        let mut lines = vec![line];
        while best.position.open_count() > 1 {
            best = self.next(best, limits)?;
            lines.push(best.line);
        }
        Some(lines)
    }

    /// Who is the first to be offered a long chain or a loop on that way.
    pub fn controller(
        &mut self,
        position: &Position,
        line: Line,
        margin: i32,
        limits: Limits,
    ) -> Option<Side> {
        if reduce(position).offer.is_loony() {
            return Some(Side::Mover);
        }
        let mut best = BestLine { position: position.clone(), line, margin, side: Side::Mover };
        while !Effect::of(&best.position, best.line).hands_over_control() {
            best = self.next(best, limits)?;
        }
        Some(best.side.other())
    }

    /// The mover's margin if each open line is drawn, where the limits allow.
    pub fn margins(&mut self, position: &Position, limits: Limits) -> Vec<(Line, Option<i32>)> {
        let mut margin_of = |line| {
            let mut next = position.clone();
            let closed = i32::from(next.draw(line));
            self.margin(&next, limits).map(|rest| if closed > 0 { closed + rest } else { -rest })
        };
        position.open_lines().map(|line| (line, margin_of(line))).collect()
    }

    fn next(
        &mut self,
        BestLine { mut position, line, margin, side }: BestLine,
        limits: Limits,
    ) -> Option<BestLine> {
        let (margin, side) = match i32::from(position.draw(line)) {
            0 => (-margin, side.other()),
            closed => (margin - closed, side),
        };
        let line = match capture(&position) {
            Some(Capture::Free(line)) => line,
            _ => self.prove(&position, margin, limits)?.0,
        };
        Some(BestLine { position, line, margin, side })
    }
}

//! Following a proved move on, with best play by both sides.

use super::effect::Gift;
use super::puzzle::DotsPuzzle;
use crate::dots::engine::graph::reduce::{Capture, capture, openings};
use crate::dots::engine::{Limits, Solver};
use crate::dots::{Line, Position};

impl Solver {
    /// Of the lines that get `margin`, as `best` is proved to, the simplest: one that takes a box,
    /// or else gives the fewest. `None` if the limits do not allow.
    pub fn plainest(
        &mut self,
        position: &Position,
        best: Line,
        margin: i32,
        limits: Limits,
    ) -> Option<Line> {
        let simpler = match capture(position) {
            Some(Capture::Free(line)) => return Some(line),
            Some(Capture::Choice { take, .. }) => vec![take],
            None => {
                let (given, mut smaller) = (Gift::of(position, best).boxes, openings(position));
                smaller.retain(|opening| opening.offer.boxes < given);
                smaller.sort_by_key(|opening| opening.offer.boxes);
                smaller.iter().map(|opening| opening.line).collect()
            }
        };
        for line in simpler {
            if line == best
                || self.reaches(position, line, margin, limits.unless_small(position))?
            {
                return Some(line);
            }
        }
        Some(best)
    }

    /// The rest of the game, from a `line` that is proved to get `margin`. `None` if the limits
    /// do not allow.
    pub fn best_play(
        &mut self,
        position: &Position,
        mut line: Line,
        mut margin: i32,
        limits: Limits,
    ) -> Option<Vec<Line>> {
        let (mut position, mut lines) = (position.clone(), vec![line]);
        while position.open_count() > 1 {
            margin = match i32::from(position.draw(line)) {
                0 => -margin,
                closed => margin - closed,
            };
            line = match capture(&position) {
                Some(Capture::Free(line)) => line,
                // In a large position, ruling the simpler lines out could take longer than the proof.
                _ if position.choices() > DotsPuzzle::MOST_CHOICES => {
                    self.prove(&position, margin, limits)?.0
                }
                _ => {
                    let (best, _) = self.prove(&position, margin, limits)?;
                    self.plainest(&position, best, margin, limits).unwrap_or(best)
                }
            };
            lines.push(line);
        }
        Some(lines)
    }

    /// The mover's margin if each open line is drawn, where the limits allow.
    pub fn margins(&mut self, position: &Position, limits: Limits) -> Vec<(Line, Option<i32>)> {
        let mut margin_of = |line| {
            let mut next = position.clone();
            let closed = next.draw(line);
            self.margin(&next, limits).map(|rest| margin_before(closed, rest))
        };
        position.open_lines().map(|line| (line, margin_of(line))).collect()
    }
}

/// What a move gets its player, if it closes so many boxes and the next mover gets `rest`.
pub(super) fn margin_before(closed: u8, rest: i32) -> i32 {
    if closed > 0 { i32::from(closed) + rest } else { -rest }
}

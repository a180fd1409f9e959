//! Twenty opponents, each a little better than the one below.
//!
//! A rung errs as people do: it overlooks safe lines, does not count every chain, or cannot read
//! far ahead. Its games are promised, so nothing here may change. It takes from the solver only
//! whether a move wins, which no better search can answer differently, and its effort is bounded
//! by the size of the position's graph, never by a clock.

use serde::Serialize;

use crate::dots::engine::graph::reduce::{Capture, Opening, capture, openings, reduce};
use crate::dots::engine::mcts::uct::estimate;
use crate::dots::engine::{Limits, Solver};
use crate::dots::{Game, Line, Position};
use crate::random::SeededRng;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[derive(Serialize)]
pub struct Rung(u8);

#[derive(Clone, Copy)]
pub struct Skill {
    /// How many lines it looks at for a safe one, before it settles for a gift.
    lines_seen: usize,
    /// Of those, how many gifts it counts, to give the smallest.
    gifts_counted: usize,
    /// It reads to the end with at most so many [choices](Position::choices) left.
    horizon: usize,
}

const ALL: usize = usize::MAX;

/// From this horizon on, it also weighs a double-cross that is too early to read out.
const WEIGHS_DECLINING_FROM: usize = 10;

const fn skill(lines_seen: usize, gifts_counted: usize, horizon: usize) -> Skill {
    Skill { lines_seen, gifts_counted, horizon }
}

const SKILLS: [Skill; 20] = [
    skill(1, 1, 0),
    skill(1, 1, 4),
    skill(2, 1, 4),
    skill(2, 2, 4),
    skill(3, 3, 4),
    skill(8, 6, 4),
    skill(ALL, ALL, 4),
    skill(ALL, ALL, 10),
    skill(ALL, ALL, 12),
    skill(ALL, ALL, 13),
    skill(ALL, ALL, 15),
    skill(ALL, ALL, 16),
    skill(ALL, ALL, 18),
    skill(ALL, ALL, 19),
    skill(ALL, ALL, 21),
    skill(ALL, ALL, 22),
    skill(ALL, ALL, 24),
    skill(ALL, ALL, 26),
    skill(ALL, ALL, 28),
    skill(ALL, ALL, 30),
];

impl Rung {
    pub const LOWEST: Self = Self(1);
    pub const HIGHEST: Self = Self(SKILLS.len() as u8);

    pub fn new(number: u8) -> Option<Self> {
        (Self::LOWEST.0..=Self::HIGHEST.0).contains(&number).then_some(Self(number))
    }

    pub fn nearest(number: u8) -> Self {
        Self(number.clamp(Self::LOWEST.0, Self::HIGHEST.0))
    }

    pub fn get(self) -> u8 {
        self.0
    }

    pub fn skill(self) -> Skill {
        SKILLS[usize::from(self.0) - 1]
    }
}

impl Skill {
    pub fn sees_every_line(self) -> bool {
        self.lines_seen == ALL
    }

    /// For its table, which grows as the search does. The size changes no move.
    pub fn bytes(self) -> usize {
        1 << (12 + self.horizon * 2 / 5)
    }

    /// Its first thought, unless it can read that another move wins or draws where that does not.
    /// Only the stop flag of `limits` counts.
    pub fn choose(
        self,
        game: &Game,
        rng: &mut SeededRng,
        solver: &mut Solver,
        limits: Limits,
    ) -> Option<Line> {
        let position = game.position();
        let (instinct, others) = match capture(position) {
            Some(Capture::Free(line)) => return Some(line),
            Some(Capture::Choice { take, decline, .. }) if self.would_decline(position, rng) => {
                (decline, vec![take])
            }
            Some(Capture::Choice { take, decline, .. }) => (take, vec![decline]),
            None if position.choices() > self.horizon => return self.first_thought(position, rng),
            None => (self.first_thought(position, rng)?, cheapest_first(position, rng)),
        };
        if position.choices() > self.horizon {
            return Some(instinct);
        }
        let (lead, limits) =
            (game.lead(game.to_move()), Limits { stop: limits.stop, ..Limits::NONE });
        for final_lead in [1, 0] {
            for &line in [&instinct].into_iter().chain(&others) {
                if solver.reaches(position, line, final_lead - lead, limits)? {
                    return Some(line);
                }
            }
        }
        Some(instinct)
    }

    fn would_decline(self, position: &Position, rng: &mut SeededRng) -> bool {
        let reduced = reduce(position);
        self.horizon >= WEIGHS_DECLINING_FROM
            && reduced.offer.is_best_declined(estimate(&reduced.rest, rng))
    }

    fn first_thought(self, position: &Position, rng: &mut SeededRng) -> Option<Line> {
        let mut seen = rng.shuffled(position.open_lines().collect());
        seen.truncate(self.lines_seen);
        if let Some(&safe) = seen.iter().find(|&&line| position.is_safe(line)) {
            return Some(safe);
        }
        if self.gifts_counted == ALL {
            let cost = |opening: &Opening| (opening.offer.boxes, opening.offer.is_loony());
            return rng
                .shuffled(openings(position))
                .into_iter()
                .min_by_key(cost)
                .map(|opening| opening.line);
        }
        seen.into_iter()
            .take(self.gifts_counted)
            .min_by_key(|&line| reduce(&position.after(line)).offer.boxes)
    }
}

/// One line of each link.
fn cheapest_first(position: &Position, rng: &mut SeededRng) -> Vec<Line> {
    let mut openings = rng.shuffled(openings(position));
    openings.sort_by_key(|opening| opening.offer.boxes);
    openings.into_iter().map(|opening| opening.line).collect()
}

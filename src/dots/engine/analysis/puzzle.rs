//! Positions with few right answers.
//!
//! The daily puzzle is promised. Its choice rests on `medium`'s games and on exact margins alone, so
//! no change to the search can alter it.

use chrono::{Datelike, NaiveDate};

use crate::dots::engine::graph::reduce::{Capture, capture};
use crate::dots::engine::{Computer, Level, Limits, Solver};
use crate::dots::{Game, Grid, Line, Player, Side};
use crate::random::{Purpose, Seed};

/// For each level from 1: rows and columns of dots, and the [choices](crate::dots::Position::choices) left.
const LEVELS: [(usize, usize, usize); 12] = [
    (4, 4, 4),
    (4, 4, 6),
    (4, 4, 8),
    (4, 5, 8),
    (4, 5, 10),
    (5, 5, 10),
    (5, 5, 12),
    (5, 5, 14),
    (5, 5, 16),
    (6, 6, 14),
    (6, 6, 17),
    (6, 6, 20),
];
const DAILY_LEVELS_FROM_MONDAY: [u8; 7] = [2, 3, 5, 6, 8, 10, 12];
const MOST_RIGHT_IN_A_NEW_ONE: usize = 3;
const TABLE_BYTES: usize = 1 << 22;

pub struct DotsPuzzle {
    pub game: Game,
    /// For each open line, the mover's final lead after it with best play.
    leads: Vec<(Line, i32)>,
}

/// What comes of a line, with best play after it.
pub struct Continuation {
    pub final_lead: i32,
    /// From that line on.
    pub lines: Vec<Line>,
    pub controller: Option<Side>,
}

impl DotsPuzzle {
    /// With no more, every line is valued within a fraction of a second.
    pub const MOST_CHOICES: usize = 24;

    /// `None` if the game is over, or the system has no memory to give.
    pub fn of(game: Game) -> Option<Self> {
        let mut solver = Solver::new(game.position(), TABLE_BYTES, 1).ok()?;
        let lead = game.lead(game.to_move());
        let leads = solver
            .margins(game.position(), Limits::NONE)
            .into_iter()
            .map(|(line, margin)| Some((line, lead + margin?)));
        Some(Self { leads: leads.collect::<Option<_>>()?, game })
            .filter(|puzzle| !puzzle.game.is_over())
    }

    /// One in which only the best lines win. A level is from 1 to 12.
    pub fn generate(level: u8, seed: Seed) -> Option<Self> {
        let (rows, cols, choices) = LEVELS[usize::from(level.clamp(1, LEVELS.len() as u8)) - 1];
        for index in 0.. {
            let (seed, mut game) = (
                seed.derive(Purpose::Puzzle, index),
                Game::new(Grid::new(rows, cols).ok()?, Player::A),
            );
            let mut medium = Computer::new(Level::Medium, game.position(), 0).ok()?;
            while game.position().choices() > choices
                || matches!(capture(game.position()), Some(Capture::Free(_)))
            {
                game.play(medium.choose(&game, seed, Limits::NONE)?);
            }
            if game.is_over() {
                continue;
            }
            let puzzle = Self::of(game)?;
            let (right, winning) =
                (puzzle.right().len(), puzzle.leads.iter().filter(|&&(_, lead)| lead > 0).count());
            if right == winning
                && right <= MOST_RIGHT_IN_A_NEW_ONE
                && 3 * right <= puzzle.leads.len()
            {
                return Some(puzzle);
            }
        }
        None
    }

    pub fn daily(date: NaiveDate) -> Option<Self> {
        let seed = Seed::from_bits(0).derive(Purpose::DailyPuzzle, date.num_days_from_ce() as u64);
        Self::generate(
            DAILY_LEVELS_FROM_MONDAY[date.weekday().num_days_from_monday() as usize],
            seed,
        )
    }

    pub fn best_lead(&self) -> i32 {
        self.leads.iter().map(|&(_, lead)| lead).max().unwrap_or(0)
    }

    pub fn right(&self) -> Vec<Line> {
        self.leads
            .iter()
            .filter(|&&(_, lead)| lead == self.best_lead())
            .map(|&(line, _)| line)
            .collect()
    }

    /// Every line of one chain may be right, and then there is still only one idea to find.
    pub fn has_few_answers(&self) -> bool {
        self.right().len() <= 5 && 2 * self.right().len() <= self.leads.len()
    }

    /// `line` is an open one.
    pub fn continuation(&self, line: Line) -> Option<Continuation> {
        let (position, &(_, final_lead)) =
            (self.game.position(), self.leads.iter().find(|&&(open, _)| open == line)?);
        let (mut solver, margin) = (
            Solver::new(position, TABLE_BYTES, 1).ok()?,
            final_lead - self.game.lead(self.game.to_move()),
        );
        let lines = solver.best_play(position, line, margin, Limits::NONE)?;
        Some(Continuation {
            final_lead,
            lines,
            controller: solver.controller(position, line, margin, Limits::NONE),
        })
    }
}

//! Positions with few right answers.
//!
//! The daily puzzle is promised. Its choice rests on `medium`'s games and on exact margins alone, so
//! no change to the search can alter it.

use chrono::{Datelike, NaiveDate};

use super::contrast::Contrast;
use super::effect::{Effect, Gift};
use crate::dots::engine::graph::reduce::{Capture, capture};
use crate::dots::engine::graph::taking::boxes_to_decline;
use crate::dots::engine::{Computer, Level, Limits, Solver};
use crate::dots::{Game, Grid, Line, Player, Position};
use crate::mistake::MistakeKind;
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
/// Some kinds of mistake cannot be made with fewer.
const LEAST_CHOICES_WITH_A_THEME: usize = 8;
const TABLE_BYTES: usize = 1 << 22;

#[derive(Clone)]
pub struct DotsPuzzle {
    pub game: Game,
    /// For each open line, the mover's final lead after it with best play.
    leads: Vec<(Line, i32)>,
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
        let (rows, cols, choices) = of_level(level);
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

    /// One in which a mistake of this kind is the tempting answer.
    pub fn about(kind: MistakeKind, level: u8, seed: Seed) -> Option<Self> {
        let (rows, cols, choices) = of_level(level);
        // `medium` gives no box while a safe line is left, and no long chain before a short one.
        let players = match kind {
            MistakeKind::MissedBox | MistakeKind::NeedlessDecline => Level::Easy,
            _ => Level::Medium,
        };
        let choices = choices.max(LEAST_CHOICES_WITH_A_THEME);
        for index in 0.. {
            let seed = seed.derive(Purpose::Puzzle, index);
            let mut game = Game::new(Grid::new(rows, cols).ok()?, Player::A);
            let mut computer = Computer::new(players, game.position(), 0).ok()?;
            while let Some(line) = computer.choose(&game, seed, Limits::NONE) {
                if game.position().choices() <= choices && could_tempt(game.position(), kind) {
                    let puzzle = Self::of(game.clone())?;
                    if puzzle.has_few_answers() && puzzle.tempts_to(kind) {
                        return Some(puzzle);
                    }
                }
                game.play(line);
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

    /// The plainest of the right lines: one that takes a box, or else gives the fewest.
    pub fn answer(&self) -> Line {
        let position = self.game.position();
        let given =
            |&line: &Line| (!position.closes_a_box(line)).then(|| Gift::of(position, line).boxes);
        self.right().into_iter().min_by_key(given).expect("the game is not over")
    }

    /// The mover's final lead after an open line, with best play.
    pub fn lead_after(&self, line: Line) -> Option<i32> {
        self.leads.iter().find(|&&(open, _)| open == line).map(|&(_, lead)| lead)
    }

    /// An open line, and then best play to the end.
    pub fn best_play(&self, line: Line) -> Option<Vec<Line>> {
        let position = self.game.position();
        let margin = self.lead_after(line)? - self.game.lead(self.game.to_move());
        Solver::new(position, TABLE_BYTES, 1).ok()?.best_play(position, line, margin, Limits::NONE)
    }

    /// Of a wrong line.
    pub fn contrast(&self, line: Line) -> Option<Contrast> {
        Some(Contrast::of(&self.game, &self.best_play(line)?, &self.best_play(self.answer())?))
    }

    /// The game after an open line and the opponent's best turn, if the line gives one.
    pub fn after(&self, line: Line) -> Game {
        let mut game = self.game.clone();
        game.play(line);
        if game.to_move() != self.game.to_move() {
            for reply in self.best_play(line).into_iter().flatten().skip(1) {
                if game.play(reply).boxes == 0 {
                    break;
                }
            }
        }
        game
    }

    /// Whether at least half of the lines that could be such a mistake are one.
    fn tempts_to(&self, kind: MistakeKind) -> bool {
        let position = self.game.position();
        let best = Effect::of(position, self.answer());
        let is_of_the_kind =
            |&&(line, _): &&(Line, i32)| Effect::of(position, line).kind_of_mistake(best) == kind;
        let (right, wrong): (Vec<(Line, i32)>, Vec<_>) = self
            .leads
            .iter()
            .filter(is_of_the_kind)
            .partition(|&&(_, lead)| lead == self.best_lead());
        wrong.len() >= right.len().max(1)
    }
}

fn of_level(level: u8) -> (usize, usize, usize) {
    LEVELS[usize::from(level.clamp(1, LEVELS.len() as u8)) - 1]
}

/// What can be told without solving.
fn could_tempt(position: &Position, kind: MistakeKind) -> bool {
    let (has_a_box, has_a_safe_line) =
        (capture(position).is_some(), position.safe_lines().next().is_some());
    match kind {
        MistakeKind::TookAll | MistakeKind::NeedlessDecline => boxes_to_decline(position).is_some(),
        MistakeKind::MissedBox => has_a_box && has_a_safe_line,
        MistakeKind::WrongGift => !has_a_box && !has_a_safe_line,
        _ => !has_a_box && has_a_safe_line,
    }
}

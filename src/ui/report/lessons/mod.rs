//! The lessons. Each is a text file: a title, an introduction, and then its positions.
//!
//! A position follows a line of `---`. It is a diagram with A to move, or a board under a line like
//! `solo 2` for its style and the turns spent. Then come `?` and the question, `=` and the right
//! answers, and `!` and what to say afterwards. A test holds those two to the solvers.

use std::str::FromStr;

use anyhow::{Context, Result};
use strum::{Display, IntoStaticStr, VariantArray};

use crate::dots::Player;
use crate::dots::engine::OutOfMemory;
use crate::dots::engine::analysis::effect::Idea;
use crate::dots::engine::analysis::puzzle::DotsPuzzle;
use crate::dots::notation::{self, Setting};
use crate::even_odd::puzzle::EvenOddPuzzle;
use crate::even_odd::{Style, file};
use crate::play::training::Task;
use crate::text::{Keyword, UnknownKeyword, joined};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Lesson {
    Crossing,
    ExtraTurn,
    PlayingSafe,
    ThirdSides,
    SmallestGift,
    DoubleCross,
    Loops,
    LongChainRule,
    Sacrifice,
}

pub struct Exercise {
    pub task: Task,
    pub question: String,
    pub afterword: String,
}

impl Lesson {
    pub fn number(self) -> usize {
        self as usize + 1
    }

    pub fn next(self) -> Option<Self> {
        Self::VARIANTS.get(self.number()).copied()
    }

    pub fn title(self) -> &'static str {
        self.text().lines().next().unwrap_or_default()
    }

    pub fn introduction(self) -> String {
        joined(self.text().lines().skip(1).take_while(|&line| line != "---"), " ")
    }

    pub fn pointer(self) -> String {
        format!("See `evenodd learn {self}`.")
    }

    pub fn exercises(self) -> Result<Vec<Exercise>> {
        self.text().split("\n---\n").skip(1).map(exercise).collect()
    }

    fn text(self) -> &'static str {
        match self {
            Self::Crossing => include_str!("crossing.txt"),
            Self::ExtraTurn => include_str!("extra-turn.txt"),
            Self::PlayingSafe => include_str!("playing-safe.txt"),
            Self::ThirdSides => include_str!("third-sides.txt"),
            Self::SmallestGift => include_str!("smallest-gift.txt"),
            Self::DoubleCross => include_str!("double-cross.txt"),
            Self::Loops => include_str!("loops.txt"),
            Self::LongChainRule => include_str!("long-chain-rule.txt"),
            Self::Sacrifice => include_str!("sacrifice.txt"),
        }
    }
}

/// By its name or its number.
impl FromStr for Lesson {
    type Err = UnknownKeyword;

    fn from_str(text: &str) -> Result<Self, UnknownKeyword> {
        let numbered =
            Self::VARIANTS.iter().find(|lesson| text.trim().parse() == Ok(lesson.number()));
        numbered.map_or_else(
            || Self::parse(&text.trim().replace(' ', "-"), "a lesson"),
            |&lesson| Ok(lesson),
        )
    }
}

impl From<Idea> for Lesson {
    fn from(idea: Idea) -> Self {
        match idea {
            Idea::ThirdSides => Self::ThirdSides,
            Idea::SmallestGift => Self::SmallestGift,
            Idea::DoubleCross => Self::DoubleCross,
            Idea::Loops => Self::Loops,
            Idea::LongChainRule => Self::LongChainRule,
            Idea::Sacrifice => Self::Sacrifice,
        }
    }
}

fn exercise(text: &str) -> Result<Exercise> {
    let marked = |mark: &str| joined(text.lines().filter_map(|line| line.strip_prefix(mark)), " ");
    let (position, _) =
        text.split_once("\n? ").context("a position of a lesson has no question")?;
    let (first_line, rest) = position.split_once('\n').unwrap_or_default();
    let task = match first_line
        .split_once(' ')
        .and_then(|(style, turns)| Some((Style::find(style)?, turns.parse().ok()?)))
    {
        Some((style, turns)) => {
            Task::EvenOdd(EvenOddPuzzle { board: file::read(rest.as_bytes())?, turns, style })
        }
        None => {
            let game = notation::read(
                position,
                Setting { size: None, first: Player::A, to_move: Player::A },
            )?;
            Task::Dots(DotsPuzzle::of(game).context(OutOfMemory)?)
        }
    };
    Ok(Exercise { task, question: marked("? "), afterword: marked("! ") })
}

#[cfg(test)]
mod tests;

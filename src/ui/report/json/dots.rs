//! `dots solve`, and `show` of one game of dots and boxes.

use serde::Serialize;

use super::history::Listed;
use crate::dots::engine::BestMove;
use crate::dots::engine::review::DotsReview;
use crate::dots::{DotPair, Game, Grid, PerPlayer, Player};
use crate::history::LoggedMove;

/// `dots solve`
#[derive(Serialize)]
pub struct Solved {
    size: Grid,
    to_move: Option<Player>,
    score: PerPlayer<u32>,
    #[serde(rename = "move")]
    best: Option<DotPair>,
    margin: Option<i32>,
    exact: bool,
    nodes: u64,
    seconds: f64,
}

/// `show`, of a game that a person played.
#[derive(Serialize)]
pub struct Shown<'a> {
    #[serde(flatten)]
    pub game: Listed<'a>,
    #[serde(flatten)]
    pub course: Course,
    pub hints: u32,
    pub undone: Vec<LoggedMove>,
}

/// `show --round`
#[derive(Serialize)]
pub struct Round<'a> {
    #[serde(flatten)]
    pub game: Listed<'a>,
    #[serde(flatten)]
    pub course: Course,
    pub round: u64,
}

/// How one game went.
#[derive(Serialize)]
pub struct Course {
    first: Player,
    score: PerPlayer<u32>,
    moves: Vec<Drawn>,
}

#[derive(Serialize)]
struct Drawn {
    #[serde(flatten)]
    logged: LoggedMove,
    /// Only with `--review`.
    #[serde(flatten)]
    judgement: Option<Judgement>,
}

#[derive(Serialize)]
struct Judgement {
    outlook: Option<i32>,
    boxes_lost: Option<i32>,
    better: Option<DotPair>,
}

impl Solved {
    /// `best` is `None` once the game is over.
    pub fn of(game: &Game, best: Option<BestMove>, nodes: u64, seconds: f64) -> Self {
        let margin = best.map_or(Some(0), |best| best.margin);
        Self {
            size: game.grid(),
            to_move: best.map(|_| game.to_move()),
            score: game.score(),
            best: best.map(|best| game.name(best.line)),
            margin,
            exact: margin.is_some(),
            nodes,
            seconds,
        }
    }
}

impl Course {
    /// `moves` are those that stand in `game`.
    pub fn of(game: &Game, moves: &[LoggedMove], review: Option<&DotsReview>) -> Self {
        let drawn = |(index, &logged)| Drawn {
            logged,
            judgement: review.map(|review| Judgement::of(game, review, index)),
        };
        Self {
            first: game.first(),
            score: game.score(),
            moves: moves.iter().enumerate().map(drawn).collect(),
        }
    }
}

impl Judgement {
    fn of(game: &Game, review: &DotsReview, index: usize) -> Self {
        let mistake = review.mistakes[index];
        let is_judged = review.outlook[index].is_some();
        Self {
            outlook: review.outlook[index + 1],
            boxes_lost: is_judged.then(|| mistake.map_or(0, |mistake| mistake.boxes_lost)),
            better: mistake.map(|mistake| game.name(mistake.better)),
        }
    }
}

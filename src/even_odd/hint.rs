//! One next step and its reason.

use std::fmt;

use super::{Game, Move, solver};

#[derive(Debug, PartialEq, Eq)]
pub enum Hint {
    Play { step: Move, reason: Reason, points: i64 },
    Stop { points: i64 },
    OutOfReach { turns_needed: usize, turns_left: usize },
    OddSide,
}

/// What a move does, the plainest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    MendsBoth,
    MendsRow,
    MendsColumn,
    Raises,
    PreparesOthers,
    CountsAsTurn,
}

pub fn hint(game: &Game) -> Hint {
    let board = game.board();
    let Some(turns_needed) = board.min_turns() else { return Hint::OddSide };
    let Some(solution) = solver::solve(board, game.turns().len()) else {
        return Hint::OutOfReach { turns_needed, turns_left: game.turns_left() };
    };
    let wrong = board.wrong();
    let reason_for = |step: Move| {
        let old = board.cell(step.row, step.col);
        let flips = old % 2 != step.value % 2;
        match (flips, wrong.rows.contains(&step.row), wrong.cols.contains(&step.col)) {
            (true, true, true) => Reason::MendsBoth,
            (true, true, false) => Reason::MendsRow,
            (true, false, true) => Reason::MendsColumn,
            (true, false, false) => Reason::PreparesOthers,
            (false, ..) if old.is_multiple_of(2) && step.value > old => Reason::Raises,
            (false, ..) => Reason::CountsAsTurn,
        }
    };
    let points = solution.points;
    match solution.moves.into_iter().min_by_key(|&step| reason_for(step)) {
        Some(step) => Hint::Play { step, reason: reason_for(step), points },
        None => Hint::Stop { points },
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Play { step, reason, points } => {
                write!(f, "Write {step}: {}. Best within reach: {points}.", reason.explain(step))
            }
            Self::Stop { points } => {
                write!(
                    f,
                    "Stop now (row 99): you win with {points}, and no further turn adds to it."
                )
            }
            Self::OutOfReach { turns_needed, turns_left } => write!(
                f,
                "This game can no longer be won by your own moves. \
                 Turns needed: {turns_needed}. Turns left: {turns_left}."
            ),
            Self::OddSide => write!(f, "A board with an odd side cannot be won."),
        }
    }
}

impl Reason {
    fn explain(self, Move { row, col, .. }: Move) -> String {
        match self {
            Self::MendsBoth => {
                format!("row {row} is odd and column {col} is even, and this cell mends both")
            }
            Self::MendsRow => {
                format!("it mends odd row {row}; another turn puts column {col} back")
            }
            Self::MendsColumn => {
                format!("it mends even column {col}; another turn puts row {row} back")
            }
            Self::Raises => "it leaves every sum as even or odd as it is, and adds points".into(),
            Self::PreparesOthers => {
                format!("it upsets row {row} and column {col}, but mending them gains more")
            }
            Self::CountsAsTurn => "a game needs one turn to score, and this one costs least".into(),
        }
    }
}

//! One next step and its reason.

use super::ai::{Advice, Adviser};
use super::{Board, Game, Move, Style, solver};

#[derive(Debug, PartialEq)]
pub enum Hint {
    Play { step: Move, reason: Reason, points: i64 },
    Stop { points: i64 },
    OutOfReach { turns_needed: usize, turns_left: usize },
    OddSide,
    AgainstTheAi { advice: Advice, reason: Option<Reason> },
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
    if game.style() == Style::Ai {
        let advice = Adviser::new(board, game.turns().len()).best();
        return Hint::AgainstTheAi {
            advice,
            reason: advice.step.map(|step| Reason::of(board, step)),
        };
    }
    let Some(solution) = solver::solve(board, game.turns().len()) else {
        return Hint::OutOfReach { turns_needed, turns_left: game.turns_left() };
    };
    let points = solution.points;
    match solution.moves.into_iter().min_by_key(|&step| Reason::of(board, step)) {
        Some(step) => Hint::Play { step, reason: Reason::of(board, step), points },
        None => Hint::Stop { points },
    }
}

impl Hint {
    pub fn step(&self) -> Option<Move> {
        match *self {
            Self::Play { step, .. } => Some(step),
            Self::AgainstTheAi { advice, .. } => advice.step,
            Self::Stop { .. } | Self::OutOfReach { .. } | Self::OddSide => None,
        }
    }
}

impl Reason {
    pub fn of(board: &Board, step: Move) -> Self {
        let (old, wrong) = (board.cell(step.row, step.col), board.wrong());
        let flips = old % 2 != step.value % 2;
        match (flips, wrong.rows.contains(&step.row), wrong.cols.contains(&step.col)) {
            (true, true, true) => Self::MendsBoth,
            (true, true, false) => Self::MendsRow,
            (true, false, true) => Self::MendsColumn,
            (true, false, false) => Self::PreparesOthers,
            (false, ..) if old.is_multiple_of(2) && step.value > old => Self::Raises,
            (false, ..) => Self::CountsAsTurn,
        }
    }
}

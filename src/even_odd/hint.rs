//! One next step and its reason.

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

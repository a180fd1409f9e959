//! Positions with few right answers. A choice of `None` is to stop.

use super::ai::Adviser;
use super::board::flip_of;
use super::generator::{Difficulty, EvenSize, generate};
use super::hint::Reason;
use super::method::richest_crossings;
use super::solver::{self, Solution};
use super::{Board, Move, Style};
use crate::random::{Purpose, Seed};

/// For each level from 1: the index of a size, a difficulty, and the best moves left to make.
const LEVELS: [(usize, Difficulty, usize); 12] = [
    (1, Difficulty::Easy, 1),
    (1, Difficulty::Medium, 1),
    (1, Difficulty::Medium, 2),
    (2, Difficulty::Medium, 2),
    (1, Difficulty::Hard, 2),
    (1, Difficulty::Hard, 3),
    (2, Difficulty::Hard, 2),
    (2, Difficulty::Medium, 3),
    (2, Difficulty::Hard, 3),
    (3, Difficulty::Medium, 3),
    (3, Difficulty::Hard, 3),
    (3, Difficulty::Hard, 4),
];
/// From this level on, the richest crossing is a wrong answer, if such a position turns up in time.
const TRAPS_FROM: (u8, u64) = (5, 150);
/// In AI style expected points are estimates, so a choice this near the best is right too.
const AS_GOOD: f64 = 1.0;

pub struct EvenOddPuzzle {
    pub board: Board,
    /// Already spent. At least one is left.
    pub turns: usize,
    pub style: Style,
}

impl EvenOddPuzzle {
    pub fn solo(board: Board, turns: usize) -> Self {
        Self { board, turns, style: Style::Solo }
    }

    /// A new board, played well until only its last few moves are left. A level is from 1 to 12.
    pub fn generate(level: u8, seed: Seed) -> Self {
        let (size, difficulty, left) = LEVELS[usize::from(level.clamp(1, LEVELS.len() as u8)) - 1];
        let mut index = 0;
        loop {
            index += 1;
            let start =
                generate(EvenSize::ALL[size], difficulty, seed.derive(Purpose::Puzzle, index));
            let moves = solver::solve(&start, 0).map(|best| best.moves).unwrap_or_default();
            let turns = moves.len().saturating_sub(left);
            let puzzle = Self::solo(
                moves[..turns].iter().fold(start, |board, &step| board.after(step)),
                turns,
            );
            let is_a_trap = || {
                !richest_crossings(&puzzle.board)
                    .into_iter()
                    .any(|step| puzzle.is_right(Some(step)))
            };
            if (level < TRAPS_FROM.0 || index > TRAPS_FROM.1 || is_a_trap())
                && !puzzle.is_right(None)
                && puzzle.right_cells() <= left + 1
            {
                return puzzle;
            }
        }
    }

    /// The best way on in SOLO style after a choice; `None` if there is no win.
    pub fn after(&self, choice: Option<Move>) -> Option<Solution> {
        match choice {
            Some(step) => solver::solve(&self.board.after(step), self.turns + 1),
            None => self
                .board
                .is_winning()
                .then(|| Solution { points: self.board.points(self.turns), moves: Vec::new() }),
        }
    }

    pub fn is_right(&self, choice: Option<Move>) -> bool {
        if self.style == Style::Ai {
            let adviser = Adviser::new(&self.board, self.turns);
            return adviser.judge(choice).points + AS_GOOD >= adviser.best().points;
        }
        let points = match choice {
            Some(step) => solver::best_points(&self.board.after(step), self.turns + 1),
            None => self.after(None).map(|stop| stop.points),
        };
        points == solver::best_points(&self.board, self.turns)
    }

    /// The plainest of the best choices.
    pub fn answer(&self) -> Option<Move> {
        match self.style {
            Style::Ai => Adviser::new(&self.board, self.turns).best().step,
            Style::Solo => solver::solve(&self.board, self.turns)?
                .moves
                .into_iter()
                .min_by_key(|&step| Reason::of(&self.board, step)),
        }
    }

    /// Values that differ only a little may score the same, so it is the cells that are counted.
    pub fn has_few_answers(&self) -> bool {
        self.right_cells() <= self.board.max_turns().min(2 * self.board.size())
    }

    fn right_cells(&self) -> usize {
        let side = self.board.size();
        let is_right = |&(row, col): &(usize, usize)| {
            let flip = flip_of(self.board.cell(row, col));
            [flip, flip_of(flip)].iter().any(|&value| self.is_right(Some(Move { row, col, value })))
        };
        (0..side).flat_map(|row| (0..side).map(move |col| (row, col))).filter(is_right).count()
    }
}

//! What each turn did to the best score within reach, and in AI style to the odds.

use super::ai::JudgedChoice;
use super::solver::{self, Solution};
use super::{Game, Move, Style};
use crate::mistake::Mistake;

/// The most points of any win still possible, if the AI did nothing more.
pub type Reach = Option<i64>;

#[derive(Debug)]
pub struct TurnReview {
    pub fall: Option<Cost>,
    pub after_player: Reach,
    /// The same as `after_player` in SOLO style.
    pub after_ai: Reach,
}

/// A choice that lowered the reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cost {
    pub before: i64,
    pub after: Reach,
    /// What would have kept the reach; `None` means stopping.
    pub better: Option<Move>,
}

#[derive(Debug)]
pub struct EvenOddReview {
    pub turns: Vec<TurnReview>,
    /// Set when the player ended the game with more to be had.
    pub early_stop: Option<Cost>,
    /// In AI style, where the reach is no fair measure: each turn, and then any early stop.
    pub choices: Vec<JudgedChoice>,
}

impl Cost {
    /// Points given up. A win put out of reach counts as a fall to 0.
    pub fn cost(&self) -> i64 {
        self.before - self.after.unwrap_or(0)
    }

    fn between(best: Option<&Solution>, after: Reach) -> Option<Self> {
        let best = best.filter(|best| after < Some(best.points))?;
        Some(Self { before: best.points, after, better: best.moves.first().copied() })
    }
}

impl TurnReview {
    /// How far the AI's answer moved the reach, up or down.
    pub fn luck(&self) -> i64 {
        self.after_ai.unwrap_or(0) - self.after_player.unwrap_or(0)
    }
}

impl EvenOddReview {
    pub fn of(game: &Game) -> Self {
        let mut board = game.start().clone();
        let mut best = solver::solve(&board, 0);
        let mut turns = Vec::new();
        for (turn, spent) in game.turns().iter().zip(1..) {
            board.write(turn.player);
            let before_ai = turn.ai.map(|answer| {
                let reach = solver::best_points(&board, spent);
                board.write(answer);
                reach
            });
            let next = solver::solve(&board, spent);
            let after_ai = next.as_ref().map(|solution| solution.points);
            let after_player = before_ai.unwrap_or(after_ai);
            let fall = Cost::between(best.as_ref(), after_player);
            turns.push(TurnReview { fall, after_player, after_ai });
            best = next;
        }
        let scored = board.is_winning().then(|| game.points());
        Self {
            choices: if game.style() == Style::Ai {
                JudgedChoice::all_of(game)
            } else {
                Vec::new()
            },
            turns,
            early_stop: Cost::between(best.as_ref().filter(|_| game.is_over()), scored),
        }
    }

    /// The fall of a turn counted from 1. Stopping counts as the turn after the last.
    pub fn fall(&self, number: usize) -> Option<Cost> {
        self.turns.get(number - 1).map_or(self.early_stop, |turn| turn.fall)
    }

    /// In the order made. A better move of `None` is to stop.
    pub fn mistakes(&self) -> Vec<Mistake<Option<Move>>> {
        if !self.choices.is_empty() {
            return self
                .choices
                .iter()
                .zip(1..)
                .filter_map(|(choice, number)| choice.mistake(number))
                .collect();
        }
        let mistake = |number| {
            let fall = self.fall(number)?;
            Some(Mistake {
                number,
                cost: fall.cost(),
                changed_the_result: fall.after.is_none(),
                better: fall.better,
            })
        };
        (1..=self.turns.len() + 1).filter_map(mistake).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::super::board::samples::{board, figure_1};
    use super::*;
    use crate::random::Seed;

    #[test]
    fn a_small_value_in_the_right_cell_costs_the_difference() {
        let mut game = Game::new(board([[3, 4], [3, 3]]), Style::Solo, Seed::from_bits(0));
        game.play(Move { row: 0, col: 0, value: 40 }).unwrap();
        game.stop();
        let review = EvenOddReview::of(&game);
        // Stopping gives 40 + 4; a second turn could make at most (40 + 50) / 2.
        let better = Some(Move { row: 0, col: 0, value: 50 });
        assert_eq!(review.fall(1), Some(Cost { before: 54, after: Some(45), better }));
        assert_eq!(review.early_stop.map(|stop| stop.cost()), Some(1));
    }

    #[test]
    fn best_play_is_never_blamed_for_what_the_ai_does() {
        let mut game = Game::new(figure_1(), Style::Ai, Seed::from_bits(3));
        while let Some(&step) = solver::solve(game.board(), game.turns().len())
            .as_ref()
            .and_then(|best| best.moves.first())
        {
            game.play(step).unwrap();
        }
        game.stop();
        let review = EvenOddReview::of(&game);
        assert!(review.turns.iter().all(|turn| turn.fall.is_none()));
        assert!(review.turns.iter().any(|turn| turn.luck() != 0));
    }
}

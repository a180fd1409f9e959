//! `show`, of an Even/Odd game.

use serde::Serialize;

use super::history::Listed;
use crate::even_odd::ai::Choice;
use crate::even_odd::review::{EvenOddReview, Fall, Reach};
use crate::even_odd::{Board, Game, Move};
use crate::history::{EvenOddLog, LoggedTurn, Seconds, Summary};

#[derive(Serialize)]
pub struct Shown<'a> {
    #[serde(flatten)]
    game: Listed<'a>,
    initial_board: &'a Board,
    final_board: &'a Board,
    moves: Vec<Written>,
    early_stop: Option<Judgement>,
    /// In AI style.
    stop: Option<Odds>,
    hints: u32,
    given: usize,
    undone: Vec<&'a LoggedTurn>,
}

/// Half a turn.
#[derive(Serialize)]
struct Written {
    turn: usize,
    #[serde(flatten)]
    by: Writer,
}

#[derive(Serialize)]
#[serde(tag = "by", rename_all = "lowercase")]
enum Writer {
    Player {
        #[serde(flatten)]
        step: Move,
        seconds: Seconds,
        reach: Reach,
        #[serde(flatten)]
        judgement: Judgement,
        /// Only in AI style.
        #[serde(flatten)]
        odds: Option<Odds>,
    },
    Ai {
        #[serde(flatten)]
        step: Move,
        /// Always `null`.
        seconds: (),
        reach: Reach,
        luck: i64,
        win_chance: f64,
        expected_points: f64,
    },
}

#[derive(Default, Serialize)]
struct Judgement {
    cost: i64,
    better: Option<Move>,
}

#[derive(Serialize)]
struct Odds {
    win_chance: f64,
    expected_points: f64,
    chance_lost: f64,
    points_lost: f64,
    mistake: bool,
    best_move: Option<Move>,
}

impl<'a> Shown<'a> {
    pub fn of(
        summary: &'a Summary,
        log: &'a EvenOddLog,
        game: &'a Game,
        review: &EvenOddReview,
    ) -> Self {
        let (mut moves, turns) = (Vec::new(), game.turns().len());
        for ((logged, judged), turn) in log.turns().zip(&review.turns).zip(1..) {
            let choice = review.choices.get(turn - 1);
            let by = Writer::Player {
                odds: choice.map(|choice| Odds::of(choice, turn)),
                step: logged.player,
                seconds: logged.seconds,
                reach: judged.after_player,
                judgement: judged.fall.map(Judgement::of).unwrap_or_default(),
            };
            moves.push(Written { turn, by });
            if let Some((step, choice)) = logged.ai.zip(choice) {
                let (win_chance, expected_points) =
                    (choice.chance_after.value, choice.points_after);
                let by = Writer::Ai {
                    step,
                    seconds: (),
                    reach: judged.after_ai,
                    luck: judged.luck(),
                    win_chance,
                    expected_points,
                };
                moves.push(Written { turn, by });
            }
        }
        Self {
            game: Listed::of(summary),
            initial_board: &log.board,
            final_board: game.board(),
            moves,
            early_stop: review.early_stop.map(Judgement::of),
            stop: review.choices.get(turns).map(|choice| Odds::of(choice, turns + 1)),
            hints: log.hints,
            given: log.given,
            undone: log.moves.iter().filter(|turn| turn.undone).collect(),
        }
    }
}

impl Judgement {
    fn of(fall: Fall) -> Self {
        Self { cost: fall.cost(), better: fall.better }
    }
}

impl Odds {
    fn of(choice: &Choice, turn: usize) -> Self {
        Self {
            win_chance: choice.made.chance.value,
            expected_points: choice.made.points,
            chance_lost: choice.chance_lost(),
            points_lost: choice.points_lost(),
            mistake: choice.mistake(turn).is_some(),
            best_move: choice.best.step,
        }
    }
}

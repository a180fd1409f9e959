//! `show`, of an Even/Odd game.

use serde::Serialize;

use super::history::Listed;
use crate::even_odd::review::{EvenOddReview, Mistake, Reach};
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
    hints: u32,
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
    },
    Ai {
        #[serde(flatten)]
        step: Move,
        /// Always `null`.
        seconds: (),
        reach: Reach,
        luck: i64,
    },
}

#[derive(Default, Serialize)]
struct Judgement {
    cost: i64,
    better: Option<Move>,
}

impl<'a> Shown<'a> {
    pub fn of(
        summary: &'a Summary,
        log: &'a EvenOddLog,
        game: &'a Game,
        review: &EvenOddReview,
    ) -> Self {
        let mut moves = Vec::new();
        for ((logged, judged), turn) in log.turns().zip(&review.turns).zip(1..) {
            let by = Writer::Player {
                step: logged.player,
                seconds: logged.seconds,
                reach: judged.after_player,
                judgement: judged.mistake.map(Judgement::of).unwrap_or_default(),
            };
            moves.push(Written { turn, by });
            if let Some(step) = logged.ai {
                let by =
                    Writer::Ai { step, seconds: (), reach: judged.after_ai, luck: judged.luck() };
                moves.push(Written { turn, by });
            }
        }
        Self {
            game: Listed::of(summary),
            initial_board: &log.board,
            final_board: game.board(),
            moves,
            early_stop: review.early_stop.map(Judgement::of),
            hints: log.hints,
            undone: log.moves.iter().filter(|turn| turn.undone).collect(),
        }
    }
}

impl Judgement {
    fn of(mistake: Mistake) -> Self {
        Self { cost: mistake.cost(), better: mistake.better }
    }
}

//! A hint, in words.

use super::board::placed;
use crate::even_odd::Move;
use crate::even_odd::hint::{Hint, Reason};

pub fn hint(hint: &Hint) -> String {
    match *hint {
        Hint::Play { step, reason, points } => {
            format!("Write {}: {}. Best within reach: {points}.", placed(step), why(reason, step))
        }
        Hint::Stop { points } => {
            format!("Stop now (row 99): you win with {points}, and no further turn adds to it.")
        }
        Hint::OutOfReach { turns_needed, turns_left } => format!(
            "This game can no longer be won by your own moves. \
             Turns needed: {turns_needed}. Turns left: {turns_left}."
        ),
        Hint::OddSide => "A board with an odd side cannot be won.".to_owned(),
    }
}

fn why(reason: Reason, Move { row, col, .. }: Move) -> String {
    match reason {
        Reason::MendsBoth => {
            format!("row {row} is odd and column {col} is even, and this cell mends both")
        }
        Reason::MendsRow => {
            format!("it mends odd row {row}; another turn puts column {col} back")
        }
        Reason::MendsColumn => {
            format!("it mends even column {col}; another turn puts row {row} back")
        }
        Reason::Raises => "it leaves every sum as even or odd as it is, and adds points".into(),
        Reason::PreparesOthers => {
            format!("it upsets row {row} and column {col}, but mending them gains more")
        }
        Reason::CountsAsTurn => "a game needs one turn to score, and this one costs least".into(),
    }
}

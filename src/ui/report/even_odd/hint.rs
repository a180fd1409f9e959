//! A hint, in words.

use super::board::placed;
use crate::even_odd::Move;
use crate::even_odd::ai::{Advice, Chance};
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
        Hint::AgainstTheAi { advice, reason } => match advice.step.zip(reason) {
            Some((step, reason)) => format!(
                "Write {}: {}. {}",
                placed(step),
                why_against_the_ai(reason, step),
                odds(advice)
            ),
            None if advice.chance.value == 1.0 => format!(
                "Stop now (row 99): you win with {}, and a further turn risks more than it adds.",
                advice.points
            ),
            None => format!(
                "Stop now (row 99): you lose {}, and playing on is likely to lose more.",
                advice.points.abs()
            ),
        },
    }
}

pub fn solved_against_the_ai(best: Chance, advice: Advice) -> String {
    let how = if best.error == 0.0 { ", exactly" } else { "" };
    let choice = match advice.step {
        Some(step) => {
            format!("write {}. {} The points are an estimate.", placed(step), odds(advice))
        }
        None => format!("stop, and score {}.", advice.points),
    };
    format!(
        "The best chance of winning against the AI is {}{how}.\nFor the most points to expect, {choice}",
        chance(best)
    )
}

pub fn odds(advice: Advice) -> String {
    format!(
        "Chance of winning: {}. Expected points: about {:.0}.",
        chance(advice.chance),
        advice.points
    )
}

/// Never rounded to a certainty that it is not.
pub fn chance(Chance { value, error }: Chance) -> String {
    let percent =
        if value > 0.0 && value < 1.0 { (value * 100.0).clamp(0.1, 99.9) } else { value * 100.0 };
    let error = if error > 0.0 {
        format!(" (within {:.1})", (error * 1000.0).ceil() / 10.0)
    } else {
        String::new()
    };
    format!("{percent:.1}%{error}")
}

/// The AI may change anything, so no reason promises what a later turn will do.
fn why_against_the_ai(reason: Reason, step @ Move { row, col, value }: Move) -> String {
    match reason {
        Reason::MendsBoth | Reason::Raises => why(reason, step),
        Reason::MendsRow => format!("it mends row {row}, at the price of column {col}"),
        Reason::MendsColumn => format!("it mends column {col}, at the price of row {row}"),
        Reason::PreparesOthers if value == Move::MAX_VALUE => {
            "it upsets a row and a column, but adds 50".into()
        }
        Reason::PreparesOthers => {
            "it upsets a row and a column, but is worth the most on average".into()
        }
        Reason::CountsAsTurn => {
            "it changes no sum from even to odd or back, and lets the AI move".into()
        }
    }
}

pub fn why(reason: Reason, Move { row, col, .. }: Move) -> String {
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

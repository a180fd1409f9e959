//! What is said before, during and after an Even/Odd game.

use console::style;

use super::board;
use crate::even_odd::{Board, Game, Move, Style};
use crate::history::stats::Record;
use crate::history::{EvenOddLog, Status, Streak, Summary};
use crate::text::{counted, grouped, joined, listed, signed};
use crate::ui::report::sketch::Plot;

pub const GOAL: &str = "Even/Odd: change cells until every row's sum is even and every column's sum is odd. \
    Points are the sum of the even values divided by your turns, so use few turns and big even values.";

pub const HOW_TO_MOVE: &str = "Type a row, a column and a value (0-50), like 1 2 50. Row 99 ends the game.\n\
    You can also type help, hint, undo or quit.";

pub const ODD_SIDE: &str = "an odd side cannot be won: rows make the total even, columns odd.";

pub fn par(board: &Board, par: Option<i64>, style: Style) -> Option<String> {
    let fewest = match board.min_turns()? {
        0 => "the board is winning as it is, but it takes a turn to score".to_owned(),
        turns => format!("a win takes at least {}", counted(turns, "turn")),
    };
    let caveat = if style == Style::Ai { " Par assumes no interference from the AI." } else { "" };
    Some(format!("Par is {}; {fewest}.{caveat}", grouped(par?)))
}

/// The board, with the last turn above it.
pub fn position(game: &Game) -> String {
    let last = game.turns().last().copied();
    let mut text = String::from("\n");
    if let Some(turn) = last {
        let place = |step: Move| format!("in row {}, column {}.", step.row, step.col);
        text += &format!("You wrote [{}] {}", turn.player.value, place(turn.player));
        text.extend(turn.ai.map(|ai| format!(" The AI wrote <{}> {}", ai.value, place(ai))));
        text.push('\n');
    }
    text + &board::draw(game.board(), last)
}

pub fn standing(game: &Game) -> String {
    let turn = format!(
        "Turn {} of {}, {} left.",
        game.turns().len() + 1,
        game.board().max_turns(),
        game.turns_left()
    );
    match game.board().is_winning() {
        true => format!(
            "{turn} {} 99 ends it with {}.",
            style("Winning!").green().bold(),
            counted(game.points(), "point")
        ),
        false => turn,
    }
}

/// Won or lost and why, and how the points came about.
pub fn result(game: &Game) -> String {
    let wrong = game.board().wrong();
    let faults = [("row", wrong.rows, "odd"), ("column", wrong.cols, "even")];
    let faults =
        faults.iter().filter(|(_, lines, _)| !lines.is_empty()).map(|(name, lines, parity)| {
            match lines.len() {
                1 => format!("{name} {} is {parity}", lines[0]),
                _ => format!("{name}s {} are {parity}", listed(lines, "and")),
            }
        });
    let (verdict, fate) = match game.board().is_winning() {
        true => (
            format!(
                "{} Every row is even and every column is odd.",
                style("You won!").green().bold()
            ),
            "added",
        ),
        false => {
            (format!("{} {}.", style("You lost:").red().bold(), joined(faults, "; ")), "subtracted")
        }
    };
    let (sum, turns) = (game.board().even_sum(), game.turns().len());
    let working = match turns {
        0 => "a game of no turns scores 0".to_owned(),
        _ => format!(
            "even values {} / {} = {}{}, {fate}",
            grouped(sum),
            counted(turns, "turn"),
            grouped(game.points().abs()),
            if sum % turns as i64 == 0 { "" } else { " (rounded down)" },
        ),
    };
    format!("{verdict}\nPoints: {working}.")
}

/// "41 of par 45", and whether that is a personal best.
pub fn against_par(game: &Summary, best_before: Option<i64>) -> Option<String> {
    let (points, par) = (game.outcome.points?, game.par()?);
    let mut text = format!("You scored {} of par {}.", grouped(points), grouped(par));
    match best_before {
        _ if game.outcome.assisted => text += " Assisted, so it sets no best or streak.",
        _ if game.outcome.status != Status::Won || game.outcome.turns == Some(0) => {}
        None => text += " That is a new personal best on this board.",
        Some(best) if points > best => {
            text += &format!(" That is a new personal best on this board (was {best}).")
        }
        Some(best) => text += &format!(" Your best on this board is {}.", grouped(best)),
    }
    Some(text)
}

/// The values of the game's chart, as lists.
pub fn lists(log: &EvenOddLog) -> String {
    let mut text = format!(
        "Seconds per turn: [{}]\nYour values: [{}]",
        joined(log.turns().map(|turn| turn.seconds), ", "),
        joined(log.turns().map(|turn| turn.player.value), ", "),
    );
    if log.style == Style::Ai {
        text += &format!(
            "\nAI's values: [{}]",
            joined(log.turns().filter_map(|turn| Some(turn.ai?.value)), ", ")
        );
    }
    text
}

/// The game's chart in characters; `None` without turns.
pub fn sketch(log: &EvenOddLog) -> Option<String> {
    let own: Vec<u32> = log.turns().map(|turn| turn.player.value).collect();
    let ai: Vec<u32> = log.turns().filter_map(|turn| Some(turn.ai?.value)).collect();
    let seconds: Vec<f64> = log.turns().map(|turn| turn.seconds.get()).collect();
    let key = if ai.is_empty() { "o is your value" } else { "o is your value, x the AI's, * both" };
    let plot = Plot { series: [('o', &own), ('x', &ai)], top: Move::MAX_VALUE, step: "turn", key };
    (!own.is_empty()).then(|| plot.draw(&seconds))
}

pub fn session_totals(record: &Record) -> String {
    format!(
        "This session: {}, {} won, {} lost. Total points: {}.",
        counted(record.games, "game"),
        record.won,
        record.lost,
        signed(record.points)
    )
}

/// A line to share. It holds no cell and no value, so it spoils nothing.
pub fn share_line(game: &Summary, streak: Streak) -> Option<String> {
    let share = game.share_of_par()?;
    let filled = (share * 10.0) as usize;
    let result = match game.outcome.status {
        Status::Won => format!("{}% of par", (share * 100.0 + 1e-9).floor()),
        _ => "lost".to_owned(),
    };
    Some(format!(
        "evenodd daily {} {}{} {result}{}, streak {}",
        game.daily()?,
        "■".repeat(filled),
        "□".repeat(10_usize.saturating_sub(filled)),
        if game.outcome.assisted { " (assisted)" } else { "" },
        streak.current,
    ))
}

/// As it is written in a sentence.
pub fn style_name(style: Style) -> &'static str {
    match style {
        Style::Solo => "SOLO",
        Style::Ai => "AI",
    }
}

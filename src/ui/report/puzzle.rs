//! What is said about a puzzle, before its answer and after.

use anyhow::Result;
use chrono::NaiveDate;
use console::style;

use super::dots::why::{self, Control};
use super::dots::{self, grid};
use super::even_odd::{board, hint, review};
use crate::dots::engine::analysis::effect::Effect;
use crate::dots::engine::analysis::puzzle::DotsPuzzle;
use crate::dots::{Line, Side};
use crate::even_odd::ai::Adviser;
use crate::even_odd::hint::Reason;
use crate::even_odd::puzzle::EvenOddPuzzle;
use crate::even_odd::{Move, Style};
use crate::history::{Answer, Attempt, GameId, Origin, Streak};
use crate::play::training::Task;
use crate::text::{counted, joined, listed, minutes};
use crate::ui::output::Output;

/// Of a refutation. More would not be followed.
const MOST_LINES_TOLD: usize = 8;

/// A puzzle as it is put to the player.
pub struct Question<'a> {
    pub task: &'a Task,
    pub heading: String,
    pub text: String,
}

impl Question<'_> {
    pub fn posed(&self) -> Output {
        let mut output = Output::default();
        output.say(format!("\n{} {}", self.heading, self.text));
        output.show(match self.task {
            Task::Dots(puzzle) => {
                format!("{}\n{}", grid::coloured(&puzzle.game), dots::score(&puzzle.game))
            }
            Task::EvenOdd(puzzle) => board::draw(&puzzle.board, None),
        });
        output
    }
}

pub fn verdict(task: &Task, answer: Answer) -> Result<String> {
    Ok(match (task, answer) {
        (Task::Dots(puzzle), Answer::Line(pair)) => {
            dots_verdict(puzzle, pair.line(puzzle.game.grid())?)
        }
        (Task::Dots(_), _) => wrong_word(),
        (Task::EvenOdd(puzzle), answer) => even_odd_verdict(puzzle, answer.step()),
    })
}

pub fn origin(origin: Origin, game: Option<GameId>) -> String {
    match (origin.level, game) {
        (Some(level), _) => format!("level {level}"),
        (None, Some(id)) => format!("from your game {id}"),
        (None, None) => "one that you missed before".to_owned(),
    }
}

pub fn task(task: &Task) -> String {
    match task {
        Task::Dots(puzzle) => format!("You are {}. Find a best line.", puzzle.game.to_move()),
        Task::EvenOdd(EvenOddPuzzle { board, turns, .. }) => {
            format!(
                "{} of {} spent. Find a best move; 99 if that is to stop.",
                counted(turns, "turn"),
                board.max_turns()
            )
        }
    }
}

pub fn dots_verdict(puzzle: &DotsPuzzle, line: Line) -> String {
    let (game, right) = (&puzzle.game, puzzle.right());
    let best = result(puzzle.best_lead());
    if right.contains(&line) {
        return format!(
            "{} {} {}. With best play {best}.",
            right_word(),
            game.name(line),
            why::does(Effect::of(game.position(), line))
        );
    }
    let (Some(continuation), Some(better)) =
        (puzzle.continuation(line), puzzle.continuation(right[0]))
    else {
        return wrong_word();
    };
    let control =
        if [better.controller, continuation.controller] == [Some(Side::Mover), Some(Side::Other)] {
            Control::Lost
        } else {
            Control::NotAtIssue
        };
    let refutation =
        joined(continuation.lines.iter().take(MOST_LINES_TOLD).map(|&line| game.name(line)), " ");
    let more = if continuation.lines.len() > MOST_LINES_TOLD { " …" } else { "," };
    let right_names: Vec<_> = right.iter().map(|&line| game.name(line)).collect();
    format!(
        "{} Best play then goes {refutation}{more} and {}. {} After {}, {best}.",
        wrong_word(),
        result(continuation.final_lead),
        why::compare(game, [line, right[0]], control),
        listed(&right_names, "or"),
    )
}

pub fn even_odd_verdict(puzzle: &EvenOddPuzzle, choice: Option<Move>) -> String {
    let (is_right, answer) = (puzzle.is_right(choice), puzzle.answer());
    let outlook = |choice| match (puzzle.style, puzzle.after(choice)) {
        (Style::Ai, _) => hint::odds(Adviser::new(&puzzle.board, puzzle.turns).judge(choice)),
        (Style::Solo, None) if choice.is_none() => {
            "Not every sum is right yet, so that loses.".to_owned()
        }
        (Style::Solo, None) => "Too few turns are then left to win.".to_owned(),
        (Style::Solo, Some(best)) if best.moves.is_empty() => {
            format!("Stopping then scores {}.", best.points)
        }
        (Style::Solo, Some(best)) => format!(
            "The best is then {}, with {} more.",
            best.points,
            counted(best.moves.len(), "turn")
        ),
    };
    if is_right {
        return format!("{} {}", right_word(), outlook(choice));
    }
    let reason = answer.map_or("a further turn does not pay".to_owned(), |step| {
        hint::why(Reason::of(&puzzle.board, step), step)
    });
    format!(
        "{} {} Better is {}: {reason}. {}",
        wrong_word(),
        outlook(choice),
        review::choice(answer),
        outlook(answer)
    )
}

/// It names no line, so it spoils nothing.
pub fn share_line(date: NaiveDate, attempt: &Attempt, streak: Streak) -> String {
    let result = if attempt.is_solved { "■ solved" } else { "□ missed" };
    format!(
        "evenodd daily dots {date} {result}, streak {}, time {}",
        streak.current,
        minutes(attempt.seconds.get())
    )
}

fn result(lead: i32) -> String {
    match lead {
        0 => "it is a draw".to_owned(),
        1.. => format!("you win by {}", counted(lead, "box")),
        _ => format!("you lose by {}", counted(-lead, "box")),
    }
}

fn right_word() -> String {
    style("Right!").green().bold().to_string()
}

fn wrong_word() -> String {
    style("Not quite.").red().bold().to_string()
}

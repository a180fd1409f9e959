//! An Even/Odd game turn by turn, with what each turn cost.

use super::board::placed;
use crate::even_odd::review::{EvenOddReview, Mistake, Reach};
use crate::even_odd::{Move, Style};
use crate::history::EvenOddLog;
use crate::text::{counted, grouped, joined, signed};
use crate::ui::report::table::{Table, or_dash};

pub fn table(log: &EvenOddLog, review: &EvenOddReview) -> String {
    let headings = [">Turn", "Move", ">Seconds", ">In reach", ">Cost", "AI's move", ">Luck"];
    let columns = if log.style == Style::Ai { 7 } else { 5 };
    let mut table = Table::new(&headings[..columns]);
    let brief = |step: Move| format!("{:>2} at {},{}", step.value, step.row, step.col);
    let reach = |reach: Reach| reach.map_or("no win".to_owned(), grouped);
    for ((turn, judged), number) in log.turns().zip(&review.turns).zip(1..) {
        let row = [
            format!("{number}"),
            brief(turn.player),
            turn.seconds.to_string(),
            reach(judged.after_player),
            or_dash(judged.mistake.map(|mistake| grouped(mistake.cost()))),
            or_dash(turn.ai.map(brief)),
            signed(judged.luck()),
        ];
        table.add(row.into_iter().take(columns));
    }
    table.render()
}

/// Every mistake, then the player's errors and the AI's luck as separate sums.
pub fn findings(log: &EvenOddLog, review: &EvenOddReview) -> String {
    let mistakes =
        || review.turns.iter().zip(1..).filter_map(|(turn, number)| Some((number, turn.mistake?)));
    let mut lines: Vec<String> =
        mistakes().map(|(number, mistake)| explain(&format!("Turn {number}"), mistake)).collect();
    lines.extend(review.early_stop.map(|mistake| explain("Stopping", mistake)));
    if lines.is_empty() && log.par.is_some() {
        lines.push("No turn lowered the best score within reach.".to_owned());
    }
    if log.style == Style::Ai && log.par.is_some() {
        let errors: i64 = mistakes()
            .map(|(_, mistake)| mistake)
            .chain(review.early_stop)
            .map(|mistake| mistake.cost())
            .sum();
        let luck = review.turns.iter().map(|turn| turn.luck()).sum();
        lines.push(format!(
            "Your errors cost {}. The AI's luck was worth {} to you.",
            grouped(errors),
            signed(luck)
        ));
    }
    joined(lines, "\n")
}

/// The costliest turn, and stopping if that cost more.
pub fn lessons(review: &EvenOddReview) -> impl Iterator<Item = String> {
    let turn = review.costliest();
    let stop =
        review.early_stop.filter(|stop| turn.is_none_or(|(_, turn)| stop.cost() > turn.cost()));
    let turn = turn.map(|(number, mistake)| explain(&format!("Costliest: turn {number}"), mistake));
    turn.into_iter().chain(stop.map(|mistake| explain("Stopping", mistake)))
}

fn explain(subject: &str, mistake: Mistake) -> String {
    let cost = mistake.after.map_or("the win".to_owned(), |_| counted(mistake.cost(), "point"));
    let better = mistake.better.map_or("stopping".to_owned(), placed);
    format!("{subject} cost {cost}; {better} kept {} in reach.", grouped(mistake.before))
}

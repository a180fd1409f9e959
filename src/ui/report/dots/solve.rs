//! What the solver found.

use super::game::score;
use super::{grid, why};
use crate::dots::engine::BestMove;
use crate::dots::{Game, Line};
use crate::text::{counted, joined, signed};

pub fn best_play(game: &Game, lines: &[Line]) -> String {
    format!("Best play: {}", joined(lines.iter().map(|&line| game.name(line)), " "))
}

pub fn layout(game: &Game) -> Option<String> {
    why::layout(game.position()).map(|layout| format!("The grid has {layout}."))
}

/// The grid, with each open line's margin in its place.
pub fn margins(game: &Game, margins: &[(Line, Option<i32>)]) -> String {
    let label = |&(line, margin): &(Line, Option<i32>)| {
        (line, margin.map_or("?".to_owned(), |margin| format!("{margin:+}")))
    };
    let labels: Vec<_> = margins.iter().map(label).collect();
    format!(
        "{}'s margin on the open boxes after each line:\n{}",
        game.to_move(),
        grid::labelled(game, &labels)
    )
}

pub fn best_move(game: &Game, BestMove { line, margin }: BestMove) -> String {
    let mover = game.to_move();
    let opening = format!("{} {mover} to move. Best move: {}", score(game), game.name(line));
    let Some(margin) = margin else {
        return format!("{opening}, as far as there was time to see (not exact).");
    };
    let ending = match game.lead(mover) + margin {
        0 => "the game is drawn".to_owned(),
        lead => format!(
            "{} wins by {}",
            if lead > 0 { mover } else { mover.other() },
            counted(lead.abs(), "box")
        ),
    };
    format!(
        "{opening}.\nMargin: {} on the open boxes (exact). With best play {ending}.",
        signed(margin.into())
    )
}

//! One game of the history, in a few words.

use super::dots::grid;
use super::even_odd::style_name;
use crate::chart::Caption;
use crate::dots::PerPlayer;
use crate::history::{Details, EvenOddDetails, Opponent, Status, Summary};
use crate::text::{counted, grouped};

/// "Even/Odd on board1 (4×4, SOLO)".
pub fn describe(game: &Summary) -> String {
    match game.details {
        Details::EvenOdd(EvenOddDetails { ref board_name, side, style, .. }) => {
            format!("Even/Odd on {} ({side}×{side}, {})", board_name.short(30), style_name(style))
        }
        Details::Dots { grid, opponent: Opponent::Human } => {
            format!("Dots and boxes for two people ({})", grid::size(grid))
        }
        Details::Dots { grid, opponent } => {
            format!("Dots and boxes against {opponent:#} ({})", grid::size(grid))
        }
        Details::Simulation { grid } => {
            format!("Dots and boxes, random play ({})", grid::size(grid))
        }
        Details::Match { grid, levels: PerPlayer([a, b]) } => {
            format!("Dots and boxes, {a:#} against {b:#} ({})", grid::size(grid))
        }
    }
}

/// "solo 4x4 board1", for a narrow column.
pub fn brief(game: &Summary) -> String {
    match &game.details {
        Details::EvenOdd(EvenOddDetails { style, board_name, .. }) => {
            format!("{style} {} {board_name}", game.size())
        }
        Details::Dots { grid, opponent } => format!("dots {grid} v {opponent}"),
        Details::Simulation { grid } => format!("dots {grid} simulation"),
        Details::Match { grid, levels: PerPlayer([a, b]) } => format!("match {grid} {a} v {b}"),
    }
}

/// "Won: 41 of par 45, assisted".
pub fn verdict(game: &Summary) -> String {
    let points = game.outcome.points.unwrap_or(0);
    let verdict = match (game.outcome.status, &game.details) {
        (Status::Won, &Details::EvenOdd(EvenOddDetails { par: Some(par), .. })) => {
            format!("Won: {} of par {}", grouped(points), grouped(par))
        }
        (Status::Lost, &Details::EvenOdd(EvenOddDetails { par: Some(par), .. })) => {
            format!("Lost: {}, par {}", counted(points, "point"), grouped(par))
        }
        (Status::Won, Details::Dots { .. }) => format!("Won by {}", counted(points, "box")),
        (Status::Lost, Details::Dots { .. }) => format!("Lost by {}", counted(-points, "box")),
        (Status::Won, _) => format!("Won: {}", counted(points, "point")),
        (Status::Lost, _) => format!("Lost: {}", counted(points, "point")),
        (Status::Drawn, _) => "Drawn".to_owned(),
        (Status::Unfinished, _) => "Unfinished".to_owned(),
        (Status::Finished, _) => "Finished".to_owned(),
    };
    if game.outcome.assisted { verdict + ", assisted" } else { verdict }
}

pub fn caption(game: &Summary) -> Caption {
    Caption { what: describe(game), verdict: verdict(game) }
}

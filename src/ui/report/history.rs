//! The list of past games, as a table or as CSV.

use super::table::{Table, or_dash};
use crate::history::{Kind, Seconds, Summary};
use crate::text::{printable, signed};

pub const HOW_TO_START: &str =
    "No games yet. Run `evenodd` to play one, or `evenodd dots play` for dots and boxes.";

pub const CSV_COLUMNS: [&str; 17] = [
    "id",
    "uuid",
    "game",
    "player",
    "session",
    "started_at",
    "status",
    "points",
    "turns",
    "seconds",
    "style",
    "board",
    "size",
    "opponent",
    "seed",
    "par",
    "assisted",
];

pub fn table(games: &[Summary]) -> String {
    let mut table = Table::new(&[">ID", "Started", "Player", "Game", "Result", ">Par", ">Time"]);
    for game in games {
        let outcome = game.outcome;
        let points =
            outcome.points.map(|points| format!(" {}", signed(points))).unwrap_or_default();
        table.add([
            game.id.to_string(),
            game.started_at.format("%Y-%m-%d %H:%M").to_string(),
            game.player.short(10),
            brief(game),
            format!("{}{points}{}", outcome.status, if outcome.assisted { "*" } else { "" }),
            or_dash(game.par),
            clock(outcome.seconds),
        ]);
    }
    let key = if games.iter().any(|game| game.outcome.assisted) {
        "\n* with a hint or an undo"
    } else {
        ""
    };
    table.render_fitting(3) + key
}

/// The values of [`CSV_COLUMNS`], as the JSON has them.
pub fn csv_row(game: &Summary) -> [String; 17] {
    use serde_json::Value;
    let json = serde_json::json!(game);
    CSV_COLUMNS.map(|column| match &json[column] {
        Value::Null => String::new(),
        // A spreadsheet would run text that starts like a formula.
        Value::String(text) if text.starts_with(['=', '+', '-', '@']) => {
            format!("'{}", printable(text))
        }
        Value::String(text) => printable(text),
        other => other.to_string(),
    })
}

fn brief(game: &Summary) -> String {
    let size = game.size;
    match game.game {
        Kind::EvenOdd => format!("{} {size} {}", or_dash(game.style), or_dash(game.board.as_ref())),
        Kind::Dots => format!("dots {size} v {}", or_dash(game.opponent)),
        Kind::Simulation => format!("dots {size} simulation"),
        Kind::Match => format!("match {size} {} v {}", or_dash(game.level), or_dash(game.opponent)),
    }
}

fn clock(time: Seconds) -> String {
    let seconds = time.get().round() as u64;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

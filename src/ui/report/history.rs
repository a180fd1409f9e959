//! The list of past games, as a table or as CSV.

use anyhow::Result;

use super::json::history::ListedGame;
use super::summary::brief;
use super::table::{Columns, or_dash};
use crate::history::{Filter, Summary};
use crate::store::{Order, Store};
use crate::text::{counted, joined, minutes, signed};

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

pub const USUAL_ROWS: u64 = 20;
pub const HEADINGS: [&str; 7] = [">ID", "Started", "Player", "Game", "Result", ">Par", ">Time"];
/// The one that is cut short to fit.
pub const GAME_COLUMN: usize = 3;
pub const ASSISTED_KEY: &str = "* with a hint or an undo";

/// Hands `put` the lines of a table of the latest games. It reads them twice, to measure and then
/// to lay out, so as never to hold them all.
pub fn table(
    store: &Store,
    filter: &Filter,
    limit: u64,
    mut put: impl FnMut(&str) -> Result<()>,
) -> Result<()> {
    store.snapshot(|| {
        let mut columns = Columns::new(&HEADINGS);
        let mut any_assisted = false;
        store.each(filter, Order::Latest(limit), |game| {
            columns.measure(&row(&game));
            any_assisted |= game.outcome.assisted;
            Ok(())
        })?;
        columns.fit(GAME_COLUMN, 80);

        put(&columns.heading())?;
        store.each(filter, Order::Latest(limit), |game| put(&columns.line(&row(&game))))?;
        if any_assisted {
            put(ASSISTED_KEY)?;
        }
        let total = store.count(filter)?;
        if total > limit {
            put(&format!(
                "{}; --limit {total} lists them all.",
                counted(total - limit, "more game")
            ))?;
        }
        Ok(())
    })
}

pub fn row(game: &Summary) -> [String; 7] {
    let outcome = game.outcome;
    let points = outcome.points.map(|points| format!(" {}", signed(points))).unwrap_or_default();
    [
        game.id.to_string(),
        game.started_at.format("%Y-%m-%d %H:%M").to_string(),
        game.player.short(10),
        brief(game),
        format!("{}{points}{}", outcome.status, if outcome.assisted { "*" } else { "" }),
        or_dash(game.par()),
        minutes(outcome.seconds.get()),
    ]
}

pub fn csv_row(game: &Summary) -> [String; 17] {
    super::csv::row(ListedGame::of(game), CSV_COLUMNS)
}

/// "player ann, style solo, since 2026-12-01".
pub fn filter(filter: &Filter) -> String {
    let parts = [
        filter.player.as_ref().map(|player| format!("player {}", player.short(24))),
        filter.game.map(|game| format!("game {game}")),
        filter.status.map(|status| format!("status {status}")),
        filter.style.map(|style| format!("style {style}")),
        filter.board.as_ref().map(|board| format!("board {}", board.name.short(24))),
        filter.session.map(|session| format!("session {session}")),
        filter.since.map(|day| format!("since {day}")),
        filter.until.map(|day| format!("until {day}")),
    ];
    joined(parts.into_iter().flatten(), ", ")
}

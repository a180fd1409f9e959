//! What the charts of many games keep of each.

use chrono::NaiveDate;

use super::figure::MOST_LINES;
use crate::history::{GameId, Name, Status};

/// A finished game.
pub struct Scored {
    pub id: GameId,
    pub player: Name,
    pub day: NaiveDate,
    pub status: Status,
    pub is_assisted: bool,
    pub points: i64,
    pub par: Option<i64>,
    pub seconds: f64,
    pub share_of_par: Option<f64>,
}

/// Those who get a line each, and a note for the subtitle if not all of them do.
pub fn players<'a>(games: impl Iterator<Item = &'a Scored>) -> (Vec<&'a Name>, String) {
    let mut counts = std::collections::BTreeMap::<&Name, usize>::new();
    games.for_each(|game| *counts.entry(&game.player).or_default() += 1);
    let mut names: Vec<&Name> = counts.keys().copied().collect();
    names.sort_by_key(|name| std::cmp::Reverse(counts[name]));
    names.truncate(MOST_LINES);
    names.sort();
    let note = if counts.len() > MOST_LINES {
        format!("  ·  lines for the {MOST_LINES} who played most")
    } else {
        String::new()
    };
    (names, note)
}

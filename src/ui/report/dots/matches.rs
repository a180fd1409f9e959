//! The result of a match between two levels.

use crate::dots::Player;
use crate::history::MatchLog;
use crate::text::{counted, grouped, with_interval};

pub fn match_result(log: &MatchLog) -> String {
    let line = |player: Player| {
        let wins = log.wins(player);
        format!(
            "{player} ({:#}) won {}: {}.",
            log.levels[player],
            grouped(wins.part),
            with_interval(wins)
        )
    };
    let (games, draws) = (counted(log.games.len(), "game"), counted(log.draws(), "draw"));
    format!(
        "{games} on {}, with {draws}.\n{}\n{}",
        log.size.in_words(),
        line(Player::A),
        line(Player::B)
    )
}

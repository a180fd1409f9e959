//! The JSON reports. Keys are a promise to scripts: add, but never rename or remove.

use std::collections::BTreeMap;
use std::fmt::Display;

use chrono::NaiveDate;
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::dots::simulation::{Spread, Tally};
use crate::dots::{
    Grid, Player, {self},
};
use crate::even_odd::review::{EvenOddReview, Mistake};
use crate::even_odd::{
    Board, {self},
};
use crate::history::stats::{Best, Record, Stats};
use crate::history::{EvenOddLog, LoggedMove, MatchLog, Size, Streak};
use crate::random::Seed;
use crate::text::is_unprintable;

/// One line of JSON, with every character that could steer a terminal escaped.
pub fn line(value: &impl Serialize) -> serde_json::Result<String> {
    let text = serde_json::to_string(value)?;
    if !text.contains(is_unprintable) {
        return Ok(text);
    }
    let escaped =
        |c: char| if is_unprintable(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    Ok(text.chars().map(escaped).collect())
}

/// The keys of both objects.
pub fn merged(mut object: Value, more: Value) -> Value {
    if let (Value::Object(object), Value::Object(more)) = (&mut object, more) {
        object.extend(more);
    }
    object
}

pub fn board(board: &Board, par: Option<i64>) -> Value {
    json!({
        "size": board.size(),
        "cells": board,
        "winnable": board.is_winnable(),
        "max_turns": board.max_turns(),
        "min_turns": board.min_turns(),
        "par": par,
    })
}

pub fn even_odd(log: &EvenOddLog, game: &even_odd::Game, review: &EvenOddReview) -> Value {
    let judgement = |mistake: Option<Mistake>| json!({ "cost": mistake.map_or(0, |mistake| mistake.cost()), "better": mistake.and_then(|mistake| mistake.better) });
    let mut moves = Vec::new();
    for ((turn, judged), number) in log.turns().zip(&review.turns).zip(1..) {
        let step = |by: &str, step, more| {
            merged(merged(json!({ "turn": number, "by": by }), json!(step)), more)
        };
        let own = json!({ "seconds": turn.seconds, "reach": judged.after_player });
        moves.push(step("player", turn.player, merged(own, judgement(judged.mistake))));
        let ai = json!({ "seconds": null, "reach": judged.after_ai, "luck": judged.luck() });
        moves.extend(turn.ai.map(|answer| step("ai", answer, ai)));
    }
    json!({
        "initial_board": log.board,
        "final_board": game.board(),
        "moves": moves,
        "early_stop": review.early_stop.map(|mistake| judgement(Some(mistake))),
        "hints": log.hints,
        "undone": log.moves.iter().filter(|turn| turn.undone).collect::<Vec<_>>(),
    })
}

/// `moves` are those that stand in `game`.
pub fn dots_game(
    game: &dots::Game,
    moves: &[LoggedMove],
    review: Option<&dots::engine::review::DotsReview>,
) -> Value {
    let moves = moves.iter().enumerate().map(|(index, logged)| {
        let Some(review) = review else { return json!(logged) };
        let mistake = review.mistakes[index];
        let judgement = json!({
            "outlook": review.outlook[index + 1],
            "boxes_lost": review.outlook[index].map(|_| mistake.map_or(0, |mistake| mistake.boxes_lost)),
            "better": mistake.map(|mistake| game.name(mistake.better)),
        });
        merged(json!(logged), judgement)
    });
    json!({ "first": game.first(), "score": game.score(), "moves": moves.collect::<Vec<_>>() })
}

pub fn simulation(grid: Grid, seed: Seed, tally: &Tally) -> Value {
    let centre = |spread: &Spread| json!({ "mean": spread.mean(), "median": spread.median() });
    let player = |player| {
        let spread = tally.of(player);
        merged(
            centre(&spread),
            json!({ "min": spread.min(), "max": spread.max(), "wins": spread.wins() }),
        )
    };
    let wins = tally.first_mover_wins();
    json!({
        "size": grid,
        "seed": seed,
        "rounds": tally.rounds(),
        "draws": tally.draws(),
        "overall": centre(&tally.overall()),
        "a": player(Player::A),
        "b": player(Player::B),
        "first_mover": { "wins": wins.part, "interval": wins.interval(), "histogram": tally.first_mover().0 },
    })
}

pub fn match_result(log: &MatchLog) -> Value {
    let player = |player: Player| {
        let wins = log.wins(player);
        json!({ "level": log.levels[player], "wins": wins.part, "interval": wins.interval() })
    };
    json!({ "size": log.size, "games": log.games.len(), "draws": log.draws(), "a": player(Player::A), "b": player(Player::B) })
}

pub fn stats(stats: &Stats, today: NaiveDate) -> impl Serialize {
    /// There can be as many bests as games, too many to hold as a tree of values.
    #[derive(Serialize)]
    struct Report<'a> {
        #[serde(flatten)]
        totals: Value,
        bests: Vec<&'a Best>,
    }

    let sizes =
        |of_boards: bool| keyed(&stats.by_size, |size| matches!(size, Size::Board(_)) == of_boards);
    let players = stats.players.iter().map(|(name, player)| {
        let with_streak =
            |totals: &Record, streak: Streak| merged(record(totals), json!({ "streak": streak }));
        json!({
            "player": name,
            "even_odd": with_streak(&player.even_odd, player.even_odd_streak),
            "dots": with_streak(&player.dots, player.dots_streak),
            "share_of_par": player.share_of_par.compare(),
            "daily_streak": player.dailies.streak(today),
        })
    });
    let totals = json!({
        "even_odd": merged(record(&stats.even_odd), json!({
            "by_style": keyed(&stats.by_style, |_| true),
            "by_size": sizes(true),
            "share_of_par": stats.share_of_par.compare(),
            "seconds_per_turn": stats.seconds_per_turn.compare(),
        })),
        "dots": merged(record(&stats.dots), json!({
            "by_opponent": keyed(&stats.by_opponent, |_| true),
            "by_size": sizes(false),
        })),
        "unfinished": stats.unfinished,
        "days_played": stats.days.len(),
        "players": players.collect::<Vec<_>>(),
    });
    Report { totals, bests: stats.bests() }
}

fn record(record: &Record) -> Value {
    merged(json!(record), json!({ "win_rate": record.win_rate() }))
}

fn keyed<K: Display>(
    records: &BTreeMap<K, Record>,
    wanted: impl Fn(&K) -> bool,
) -> Map<String, Value> {
    records
        .iter()
        .filter(|(key, _)| wanted(key))
        .map(|(key, totals)| (key.to_string(), record(totals)))
        .collect()
}

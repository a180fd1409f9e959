//! Games of other days, written as `docs/formats.md` says an export has them.

use serde_json::{Value, json};
use uuid::Uuid;

use super::Sandbox;

pub struct Past(pub Value);

impl Past {
    /// One turn on the tiny board. An even value wins `value + 4`; an odd one loses 4.
    pub fn even_odd(started_at: &str, value: i64) -> Self {
        let (status, points) = if value % 2 == 0 { ("won", value + 4) } else { ("lost", -4) };
        Self(json!({
            "format": 1, "uuid": Uuid::new_v4(), "started_at": started_at, "player": "me",
            "session": Uuid::new_v4(), "seed": 1, "scheme": 1, "game": "even-odd", "style": "solo",
            "board": "tiny", "cells": [[3, 4], [3, 3]], "par": 54, "daily": null, "hints": 0,
            "finished": true, "moves": [{ "row": 0, "col": 0, "value": value, "seconds": 2.5 }],
            "status": status, "points": points,
        }))
    }

    /// A game a day, from the first of March 2021.
    pub fn one_a_day(values: impl IntoIterator<Item = i64>) -> impl Iterator<Item = Self> {
        let days = chrono::NaiveDate::from_ymd_opt(2021, 3, 1).unwrap().iter_days();
        days.zip(values).map(|(day, value)| Self::even_odd(&format!("{day}T12:00:00Z"), value))
    }

    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.0[key] = value.into();
        self
    }
}

impl Sandbox {
    pub fn remember(&self, games: impl IntoIterator<Item = Past>) {
        let lines: String = games.into_iter().map(|game| format!("{}\n", game.0)).collect();
        self.answer("import -", &lines);
    }
}

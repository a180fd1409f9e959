//! The charts of puzzles solved, and of the rung reached.

use std::collections::BTreeMap;

use super::axis::Axis;
use super::canvas::Heading;
use super::figure::{Figure, MOST_LINES, Panel, Scale, Series, line_number, numbered, thinned};
use crate::dots::Grid;
use crate::dots::engine::opponents::rung::Rung;
use crate::history::ladder::Ladder;
use crate::history::training::{HIGHEST_LEVEL, Training};
use crate::history::{Attempt, Kind, Name, Summary};
use crate::text::{counted, grouped};

const LATEST_ATTEMPTS: usize = 10;

/// A player's ladder on one grid, as it stood after each game.
#[derive(Default)]
pub struct RungHistory {
    ladder: Ladder,
    games: usize,
    /// Of a long history, only every so many are kept.
    rungs: Vec<(f64, f64)>,
    every: usize,
}

impl RungHistory {
    const MOST_KEPT: usize = 128;

    pub fn add(&mut self, game: &Summary) {
        self.ladder.add(game);
        self.games += 1;
        if self.games.is_multiple_of(self.every.max(1)) {
            self.rungs.push(self.now());
        }
        if self.rungs.len() == Self::MOST_KEPT {
            self.rungs = self.rungs.iter().copied().skip(1).step_by(2).collect();
            self.every = 2 * self.every.max(1);
        }
    }

    fn now(&self) -> (f64, f64) {
        (self.games as f64, self.ladder.rung().get().into())
    }
}

/// `None` if no game counted for a rung.
pub fn rungs(scope: &str, rung_histories: &BTreeMap<(Name, Grid), RungHistory>) -> Option<Figure> {
    let mut longest: Vec<_> = rung_histories.iter().collect();
    longest.sort_by_key(|(_, rung_history)| std::cmp::Reverse(rung_history.games));
    let most_games = longest.first()?.1.games;
    let line =
        |(index, ((player, grid), rung_history)): (usize, &(&(Name, Grid), &RungHistory))| {
            let (colour, style) = line_number(index);
            let last =
                Some(rung_history.now()).filter(|now| rung_history.rungs.last() != Some(now));
            Series::new(
                format!("{}, {grid}", player.short(10)),
                colour,
                style,
                rung_history.rungs.iter().copied().chain(last),
            )
        };
    let series = longest.iter().take(MOST_LINES).enumerate().map(line).collect();
    Some(Figure {
        heading: Heading {
            title: "Dots and boxes: the rung reached".into(),
            subtitle: format!(
                "What auto would pick after each unassisted game, by size in dots  ·  {scope}"
            ),
        },
        x: Axis::steps("Games on that size", 1, most_games),
        panels: vec![Panel::of(Scale {
            axis: Axis::whole("Rung", 0.0, Rung::HIGHEST.get().into()),
            series,
        })],
        when_empty: "",
        side_panel: None,
    })
}

/// `None` without attempts.
pub fn puzzles(scope: &str, attempts: &[Attempt]) -> Option<Figure> {
    let mut by_player: BTreeMap<&Name, Training> = BTreeMap::new();
    for attempt in attempts {
        by_player.entry(&attempt.player).or_insert(Training(Vec::new())).0.push(attempt.clone());
    }
    let mut players: Vec<_> = by_player.into_iter().collect();
    players.sort_by_key(|(_, training)| std::cmp::Reverse(training.0.len()));
    let most_attempts = players.first()?.1.0.len();

    let (mut levels, mut shares) = (Vec::new(), Vec::new());
    for (player, training) in players.iter().take(MOST_LINES / 3) {
        for (kind, name) in [(Kind::EvenOdd, "Even/Odd"), (Kind::Dots, "dots")] {
            let (colour, style) = line_number(levels.len() + shares.len());
            let points =
                training.levels(kind).map(|(place, level)| (place as f64 + 1.0, level.into()));
            levels.push(Series::new(
                format!("{}, {name}", player.short(10)),
                colour,
                style,
                thinned(points.collect()),
            ));
        }
        let share = |last: usize| {
            let latest = &training.0[(last + 1).saturating_sub(LATEST_ATTEMPTS)..=last];
            100.0 * latest.iter().filter(|attempt| attempt.is_solved).count() as f64
                / latest.len() as f64
        };
        let (colour, style) = line_number(levels.len() + shares.len());
        shares.push(Series::new(
            format!("{}, solved", player.short(10)),
            colour,
            style,
            thinned(numbered((0..training.0.len()).map(share)).collect()),
        ));
    }
    let solved = attempts.iter().filter(|attempt| attempt.is_solved).count();
    let shown = if players.len() > shares.len() {
        format!("  ·  the {} most active are shown", shares.len())
    } else {
        String::new()
    };
    Some(Figure {
        heading: Heading {
            title: "Training".into(),
            subtitle: format!(
                "{}, {} solved  ·  {scope}{shown}",
                counted(attempts.len(), "attempt"),
                grouped(solved)
            ),
        },
        x: Axis::steps("Attempts", 1, most_attempts),
        panels: vec![
            Panel::of(Scale {
                axis: Axis::whole("Level of new puzzles", 0.0, HIGHEST_LEVEL.into()),
                series: levels,
            }),
            Panel::of(Scale {
                axis: Axis::whole(&format!("% of the last {LATEST_ATTEMPTS}"), 0.0, 100.0),
                series: shares,
            }),
        ],
        when_empty: "",
        side_panel: None,
    })
}

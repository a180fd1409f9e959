//! The charts that say whether a player is getting better.

use std::collections::BTreeMap;

use super::axis::Axis;
use super::canvas::{BLUE, GREY, Heading, MUTED, ORANGE};
use super::figure::{Figure, Fill, Look, Marker, Panel, Scale, Series, numbered};
use super::grouping::Groups;
use super::scored::Scored;
use crate::history::Opponent;
use crate::history::stats::Record;
use crate::text::{counted, grouped};

const MOVING_WINDOW: usize = 10;

/// `None` if no game has a share of par.
pub fn share_of_par(scope: &str, games: &[Scored]) -> Option<Figure> {
    let games: Vec<&Scored> = games.iter().filter(|game| game.share_of_par.is_some()).collect();
    let percent = |game: &Scored| game.share_of_par.unwrap_or(0.0) * 100.0;
    let overall = games.iter().map(|game| percent(game)).reduce(|a, b| a + b)? / games.len() as f64;
    let groups = Groups::of(&games);
    let shares: Vec<(f64, f64)> = groups.means(percent).collect();
    let moving = (0..shares.len()).map(|last| {
        let window = &shares[(last + 1).saturating_sub(MOVING_WINDOW)..=last];
        (shares[last].0, window.iter().map(|(_, share)| share).sum::<f64>() / window.len() as f64)
    });
    let each = if groups.note.is_some() { "Mean of a group" } else { "One game" };
    let series = vec![
        Series::new(each, MUTED, Look::Marks(Marker::Ring), shares.iter().copied()),
        Series::new(
            format!("Moving average of the last {MOVING_WINDOW}"),
            BLUE,
            Look::Line(Marker::None),
            moving,
        ),
    ];
    let subtitle = format!(
        "{overall:.0}% over {}, a loss as 0  ·  {scope}",
        counted(games.len(), "SOLO game")
    );
    Some(Figure {
        heading: Heading {
            title: "Even/Odd: share of par".into(),
            subtitle: groups.explain(subtitle),
        },
        x: groups.axis.clone(),
        panels: vec![Panel::of(Scale { axis: Axis::whole("Percent of par", 0.0, 100.0), series })],
        when_empty: "",
    })
}

pub fn by_opponent(scope: &str, records: &BTreeMap<Opponent, Record>) -> Figure {
    let bars = |label, ink, slot, fill, count: fn(&Record) -> u64| {
        let counts = numbered(records.values().map(|record| count(record) as f64))
            .filter(|&(_, count)| count > 0.0);
        Series::new(label, ink, Look::Bars { slot, of: 3, fill }, counts)
    };
    let series = vec![
        bars("Won", BLUE, 0, Fill::Solid, |record| record.won),
        bars("Drawn", GREY, 1, Fill::Solid, |record| record.drawn),
        bars("Lost", ORANGE, 2, Fill::Hollow, |record| record.lost),
    ];
    let names = records.iter().map(|(opponent, record)| {
        format!("{opponent:#} ({:.0}%)", record.win_rate().unwrap_or(0.0) * 100.0)
    });
    let [games, won] = [|record: &Record| record.games, |record: &Record| record.won]
        .map(|count| records.values().map(count).sum::<u64>());
    Figure {
        heading: Heading {
            title: "Dots and boxes: results by opponent".into(),
            subtitle: format!("{}, {} won  ·  {scope}", counted(games, "game"), grouped(won)),
        },
        x: Axis::named("Opponent (share of games won)", names.collect()),
        panels: vec![Panel::of(Scale::counting("Games", series))],
        when_empty: "",
    }
}

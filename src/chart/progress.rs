//! The charts that say whether a player is getting better.

use std::collections::BTreeMap;

use super::axis::Axis;
use super::canvas::{BLUE, GREY, Heading, MUTED, ORANGE};
use super::figure::{
    Figure, Fill, Marker, Panel, Scale, Series, SeriesStyle, line_number, numbered,
};
use super::grouping::Groups;
use super::scored::{self, Scored};
use crate::history::stats::Record;
use crate::history::{Name, Opponent};
use crate::text::{counted, grouped};

const MOVING_WINDOW: usize = 10;

/// A line for each player. `None` if no unassisted game has a share of par.
pub fn share_of_par(scope: &str, games: &[Scored]) -> Option<Figure> {
    let (assisted, games): (Vec<&Scored>, Vec<&Scored>) =
        games.iter().filter(|game| game.share_of_par.is_some()).partition(|game| game.is_assisted);
    let percent = |games: &[&Scored]| {
        100.0 * games.iter().filter_map(|game| game.share_of_par).sum::<f64>() / games.len() as f64
    };
    let (groups, (players, note)) = (Groups::of(&games), scored::players(games.iter().copied()));
    let shares_of = |player| {
        groups.of_player(player).map(|(x, games)| (x, percent(&games))).collect::<Vec<_>>()
    };
    let (series, summary) = match players[..] {
        [] => return None,
        [only] => {
            let each = if groups.note.is_some() { "Mean of a group" } else { "One game" };
            let average = Series::new(
                format!("Moving average of the last {MOVING_WINDOW}"),
                BLUE,
                SeriesStyle::Line(Marker::None),
                moving_average(&shares_of(only)),
            );
            (
                vec![
                    average,
                    Series::new(each, MUTED, SeriesStyle::Marks(Marker::Ring), shares_of(only)),
                ],
                format!("{:.0}% over", percent(&games)),
            )
        }
        _ => {
            let line = |(index, player)| {
                Series::new(
                    Name::short(player, 14),
                    line_number(index).0,
                    line_number(index).1,
                    moving_average(&shares_of(player)),
                )
            };
            (
                players.iter().copied().enumerate().map(line).collect(),
                "Each player's moving average, over".to_owned(),
            )
        }
    };
    let subtitle = format!(
        "{summary} {}, a loss as 0{}  ·  {scope}{note}",
        counted(games.len(), "SOLO game"),
        left_out(assisted.len() as u64)
    );
    Some(Figure {
        heading: Heading {
            title: "Even/Odd: share of par".into(),
            subtitle: groups.explain(subtitle),
        },
        x: groups.axis.clone(),
        panels: vec![Panel::of(Scale { axis: Axis::whole("Percent of par", 0.0, 100.0), series })],
        when_empty: "",
        side_panel: None,
    })
}

fn moving_average(points: &[(f64, f64)]) -> Vec<(f64, f64)> {
    let average = |last: usize| {
        let window = &points[(last + 1).saturating_sub(MOVING_WINDOW)..=last];
        (points[last].0, window.iter().map(|(_, share)| share).sum::<f64>() / window.len() as f64)
    };
    (0..points.len()).map(average).collect()
}

pub fn left_out(assisted: u64) -> String {
    if assisted == 0 { String::new() } else { format!("; {} assisted left out", grouped(assisted)) }
}

/// `records` are of the unassisted games.
pub fn by_opponent(scope: &str, records: &BTreeMap<Opponent, Record>, assisted: u64) -> Figure {
    let bars = |label, colour, slot, fill, count: fn(&Record) -> u64| {
        let counts = numbered(records.values().map(|record| count(record) as f64))
            .filter(|&(_, count)| count > 0.0);
        Series::new(label, colour, SeriesStyle::Bars { slot, of: 3, fill }, counts)
    };
    let series = vec![
        bars("Won", BLUE, 0, Fill::Solid, |record| record.won),
        bars("Drawn", GREY, 1, Fill::Solid, |record| record.drawn),
        bars("Lost", ORANGE, 2, Fill::Hollow, |record| record.lost),
    ];
    let names = records.iter().map(|(opponent, record)| match records.len() {
        ..=7 => format!("{opponent:#} ({:.0}%)", record.win_rate().unwrap_or(0.0) * 100.0),
        _ => opponent.to_string(),
    });
    let [games, won] = [|record: &Record| record.games, |record: &Record| record.won]
        .map(|count| records.values().map(count).sum::<u64>());
    Figure {
        heading: Heading {
            title: "Dots and boxes: results by opponent".into(),
            subtitle: format!(
                "{}, {} won{}  ·  {scope}",
                counted(games, "game"),
                grouped(won),
                left_out(assisted)
            ),
        },
        x: Axis::fully_named(
            if records.len() <= 7 { "Opponent (share of games won)" } else { "Opponent" },
            names.collect(),
        ),
        panels: vec![Panel::of(Scale::counting("Games", series))],
        when_empty: "No unassisted games",
        side_panel: None,
    }
}

//! The players, side by side.

use super::axis::Axis;
use super::canvas::{GREEN, Heading, PALE_BLUE};
use super::figure::{Figure, Panel, Scale, Series, SeriesStyle, numbered};
use super::picture::Chart;
use crate::history::stats::{RankBy, Ranking};
use crate::text::counted;

const MOST_SHOWN: usize = 40;

pub fn of_players(scope: &str, ranking: &Ranking) -> Chart {
    let rows = &ranking.rows[..ranking.rows.len().min(MOST_SHOWN)];
    let (name, order) = match ranking.order {
        RankBy::Name | RankBy::Points | RankBy::ShareOfPar => ("Even/Odd points", RankBy::Points),
        RankBy::Games => ("Even/Odd games", RankBy::Games),
        RankBy::Won => ("Unassisted Even/Odd wins", RankBy::Won),
        RankBy::Best => ("Best unassisted score", RankBy::Best),
        RankBy::Dots => ("Unassisted dots wins", RankBy::Dots),
        RankBy::Puzzles => ("Puzzles solved", RankBy::Puzzles),
    };
    let bars = |order: RankBy, scale: f64| {
        let places = numbered(
            rows.iter().map(|row| row.merit(order).map_or(f64::NAN, |merit| merit * scale)),
        );
        places.filter(|(_, merit)| !merit.is_nan()).collect::<Vec<_>>()
    };
    let shares = Series::new(
        "Share of par, unassisted",
        GREEN,
        SeriesStyle::BARS,
        bars(RankBy::ShareOfPar, 100.0),
    );
    let first = if rows.len() < ranking.rows.len() {
        format!(", the first {MOST_SHOWN} shown")
    } else {
        String::new()
    };
    let figure = Figure {
        heading: Heading {
            title: "Players".into(),
            subtitle: format!(
                "{} by {}{first}  ·  {scope}",
                counted(ranking.rows.len(), "player"),
                ranking.order
            ),
        },
        x: Axis::fully_named(
            "",
            rows.iter().map(|row| row.player.short(if rows.len() > 7 { 8 } else { 14 })).collect(),
        ),
        panels: vec![
            Panel::of(Scale::counting(
                name,
                vec![Series::new(name, PALE_BLUE, SeriesStyle::BARS, bars(order, 1.0))],
            )),
            Panel::of(Scale { axis: Axis::whole("% of par", 0.0, 100.0), series: vec![shares] }),
        ],
        when_empty: "No finished games",
        side_panel: None,
    };
    Chart::figure("players", figure)
}

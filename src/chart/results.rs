//! Points and seconds, game by game.

use super::canvas::{GREEN, GREY, Heading, MUTED, ORANGE, PALE_BLUE, TEXT};
use super::figure::{Figure, Fill, Marker, Panel, Scale, Series, SeriesStyle, line_number};
use super::grouping::Groups;
use super::scored::{self, Scored};
use crate::history::{Name, Status};
use crate::text::{counted, grouped, signed};

/// Beyond this, the marks for par would overlap.
const MOST_WITH_PAR: usize = 45;

/// A bar of signed points and a line of seconds. `unit` names the points.
pub fn by_game(title: String, scope: &str, unit: &str, games: &[Scored]) -> Figure {
    figure(title, scope, unit, games).0
}

/// The same, with the running total below.
pub fn with_running_total(title: String, scope: &str, unit: &str, games: &[Scored]) -> Figure {
    let (mut figure, groups) = figure(title, scope, unit, games);
    let (players, note) = scored::players(games.iter());
    let line = |(index, player): (usize, &&Name)| {
        let totals = groups.of_player(player).scan(0.0, |total, (x, games)| {
            *total += games.iter().map(|game| game.points as f64).sum::<f64>();
            Some((x, *total))
        });
        match players.len() {
            1 => Series::new("Running total", GREEN, SeriesStyle::Line(Marker::Disc), totals),
            _ => Series::new(player.short(14), line_number(index).0, line_number(index).1, totals),
        }
    };
    figure.panels.push(Panel::of(Scale::counting(
        "Running total",
        players.iter().enumerate().map(line).collect(),
    )));
    figure.heading.subtitle += &note;
    figure
}

fn figure<'a>(title: String, scope: &str, unit: &str, games: &'a [Scored]) -> (Figure, Groups<'a>) {
    let groups = Groups::of(&games.iter().collect::<Vec<_>>());
    let per_game = if groups.note.is_some() { ", mean per game" } else { "" };
    let (mut won, mut lost, mut drawn, mut assisted) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (point, (_, games)) in groups.means(|game| game.points as f64).zip(groups.placed()) {
        match games {
            [Scored { is_assisted: true, .. }] => assisted.push(point),
            [Scored { status: Status::Drawn, .. }] => drawn.push(point),
            [Scored { status: Status::Lost, .. }] => lost.push(point),
            _ if point.1 < 0.0 => lost.push(point),
            _ => won.push(point),
        }
    }
    let pars = groups.placed().filter_map(|(x, games)| Some((x, games[0].par? as f64)));
    let fill = if games.len() <= MOST_WITH_PAR { Fill::Hollow } else { Fill::Solid };
    let points = vec![
        Series::new("Won", PALE_BLUE, SeriesStyle::BARS, won),
        Series::new("Lost", ORANGE, SeriesStyle::Bars { slot: 0, of: 1, fill }, lost),
        Series::new("Drawn", MUTED, SeriesStyle::BARS, drawn),
        Series::new("Assisted", GREY, SeriesStyle::Bars { slot: 0, of: 1, fill }, assisted),
        Series::new(
            "Par",
            TEXT,
            SeriesStyle::Marks(Marker::Dash),
            pars.filter(|_| games.len() <= MOST_WITH_PAR),
        ),
    ];
    let seconds = Series::new(
        "Seconds (right axis)",
        MUTED,
        SeriesStyle::Dashed(Marker::Ring),
        groups.means(|game| game.seconds),
    );
    let panel = Panel::of(Scale::counting(&format!("{unit}{per_game}"), points));

    let subtitle = format!(
        "{}, {} won, {} in total{}  ·  {scope}",
        counted(games.len(), "game"),
        grouped(games.iter().filter(|game| game.status == Status::Won).count()),
        signed(games.iter().map(|game| game.points).sum()),
        match games.iter().filter(|game| game.is_assisted).count() {
            0 => String::new(),
            count => format!(", {} assisted", grouped(count)),
        },
    );
    let figure = Figure {
        heading: Heading { title, subtitle: groups.explain(subtitle) },
        x: groups.axis.clone(),
        panels: vec![panel.with_seconds(&format!("Seconds{per_game}"), seconds)],
        when_empty: "No finished games",
        side_panel: None,
    };
    (figure, groups)
}

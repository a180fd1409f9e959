//! Points and seconds, game by game.

use super::canvas::{GREEN, Heading, MUTED, ORANGE, PALE_BLUE, TEXT};
use super::figure::{Figure, Fill, Look, Marker, Panel, Scale, Series};
use super::grouping::Groups;
use super::scored::Scored;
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
    let totals = groups.placed().scan(0.0, |total, (x, games)| {
        *total += games.iter().map(|game| game.points as f64).sum::<f64>();
        Some((x, *total))
    });
    let series = Series::new("Running total", GREEN, Look::Line(Marker::Disc), totals);
    figure.panels.push(Panel::of(Scale::counting("Running total", vec![series])));
    figure
}

fn figure<'a>(title: String, scope: &str, unit: &str, games: &'a [Scored]) -> (Figure, Groups<'a>) {
    let groups = Groups::of(&games.iter().collect::<Vec<_>>());
    let per_game = if groups.note.is_some() { ", mean per game" } else { "" };
    let (gains, losses): (Vec<_>, Vec<_>) =
        groups.means(|game| game.points as f64).partition(|&(_, y)| y >= 0.0);
    let pars = groups.placed().filter_map(|(x, games)| Some((x, games[0].par? as f64)));
    let fill = if games.len() <= MOST_WITH_PAR { Fill::Hollow } else { Fill::Solid };
    let points = vec![
        Series::new(unit, PALE_BLUE, Look::BARS, gains),
        Series::new("Below zero", ORANGE, Look::Bars { slot: 0, of: 1, fill }, losses),
        Series::new(
            "Par",
            TEXT,
            Look::Marks(Marker::Dash),
            pars.filter(|_| games.len() <= MOST_WITH_PAR),
        ),
    ];
    let seconds = Series::new(
        "Seconds (right axis)",
        MUTED,
        Look::Dashed(Marker::Ring),
        groups.means(|game| game.seconds),
    );
    let panel = Panel::of(Scale::counting(&format!("{unit}{per_game}"), points));

    let subtitle = format!(
        "{}, {} won, {} in total  ·  {scope}",
        counted(games.len(), "game"),
        grouped(games.iter().filter(|game| game.won).count()),
        signed(games.iter().map(|game| game.points).sum()),
    );
    let figure = Figure {
        heading: Heading { title, subtitle: groups.explain(subtitle) },
        x: groups.axis.clone(),
        panels: vec![panel.with_seconds(&format!("Seconds{per_game}"), seconds)],
        when_empty: "No finished games",
    };
    (figure, groups)
}

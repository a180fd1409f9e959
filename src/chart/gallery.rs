//! `index.html`: the totals and the players, the all-time charts, and then the games by day.
//!
//! Months fold away and pictures load only when seen, so it stays quick with thousands of games.
//! Its one small script narrows it by player and game. It is written a month at a time, and so
//! leaves out the tags around the body, as HTML allows.

use std::io::{self, Write};

use chrono::{Datelike, NaiveDate};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::game::file_stem;
use super::picture::{Chart, PictureFormat};
use crate::history::stats::{RankBy, Ranking, Stats};
use crate::history::{Streak, Summary};
use crate::text::{grouped, signed};

pub const FILE_NAME: &str = "index.html";
/// Near the top of every gallery, which tells it from a page of the user's own.
pub const SIGNATURE: &str = r#"<meta name="generator" content="evenodd">"#;
/// Beside it, in every gallery but the first release's.
pub const OF_STAMPED_PICTURES: &str = r#"<meta name="pictures" content="stamped">"#;

pub struct Gallery<W> {
    out: W,
    format: PictureFormat,
    /// The games that are not written yet.
    month: Vec<Summary>,
    is_the_latest_month: bool,
}

impl<W: Write> Gallery<W> {
    pub fn start(
        mut out: W,
        format: PictureFormat,
        scope: &str,
        stats: &Stats,
        today: NaiveDate,
        all_time: &[Chart],
    ) -> io::Result<Self> {
        let start = html! {
            (DOCTYPE)
            (PreEscaped(r#"<html lang="en">"#))
            head {
                meta charset="utf-8";
                (PreEscaped(SIGNATURE))
                (PreEscaped(OF_STAMPED_PICTURES))
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "evenodd: your games" }
                style { (PreEscaped(include_str!("gallery.css"))) }
            }
            h1 { "Your games" }
            form hidden {
                label { "Player " select name="player" { option value="" { "All" } } }
                label { "Game " select name="game" { option value="" { "All" } } }
            }
            p { (scope) }
            (totals(stats, today))
            (players(stats, today))
            h2 { "All time" }
            div.cards.wide {
                @for chart in all_time {
                    @let file = chart.file_name(format);
                    figure { a href=(file) { img src=(file) alt=(chart.title()); } }
                }
            }
            h2 #games { "Games" }
            p #count {}
        };
        writeln!(out, "{}", start.0)?;
        Ok(Self { out, format, month: Vec::new(), is_the_latest_month: true })
    }

    /// Games have to come newest first.
    pub fn add(&mut self, game: Summary) -> io::Result<()> {
        if self.month.last().is_some_and(|last| last.day().with_day(1) != game.day().with_day(1)) {
            self.write_the_month()?;
        }
        self.month.push(game);
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.write_the_month()?;
        writeln!(self.out, "{}", html! { script { (PreEscaped(include_str!("gallery.js"))) } }.0)
    }

    fn write_the_month(&mut self) -> io::Result<()> {
        let games = std::mem::take(&mut self.month);
        let Some(first) = games.first() else { return Ok(()) };
        let month = html! {
            details open[self.is_the_latest_month] {
                summary { (first.day().format("%B %Y")) }
                @for day in games.chunk_by(|one, other| one.day() == other.day()) {
                    h3 { (day[0].day().format("%A %Y-%m-%d")) }
                    div.cards { @for game in day { (card(game, self.format)) } }
                }
            }
        };
        self.is_the_latest_month = false;
        writeln!(self.out, "{}", month.0)
    }
}

fn card(game: &Summary, format: PictureFormat) -> Markup {
    let file = format!("{}.{format}", file_stem(game.id));
    html! {
        figure data-player=(game.player) data-game=(game.kind()) {
            a href=(file) { img src=(file) loading="lazy" alt={ "Chart of game " (game.id) }; }
            figcaption {
                "Game " (game.id) ": " (game.description())
                span { (game.verdict()) " · " (game.player.short(30)) " · " (game.started_at.format("%H:%M")) }
            }
        }
    }
}

fn totals(stats: &Stats, today: NaiveDate) -> Markup {
    let (even_odd, dots) = (stats.even_odd.record, stats.dots.record);
    let longest_streak =
        stats.players.values().map(|player| player.dailies.streak(today).longest).max();
    let solved = stats.attempts.iter().filter(|attempt| attempt.is_solved).count();
    html! {
        ul.totals {
            li { b { (grouped(even_odd.games + dots.games)) } " games finished" }
            li { b { (grouped(stats.days.len())) } " days played" }
            li { b { (signed(even_odd.points)) } " Even/Odd points" }
            li { b { (grouped(even_odd.won_unassisted() + dots.won_unassisted())) } " unassisted wins" }
            li { b { (grouped(longest_streak.unwrap_or(0))) } " longest daily streak" }
            li { b { (grouped(solved)) } " puzzles solved" }
        }
    }
}

fn players(stats: &Stats, today: NaiveDate) -> Markup {
    let headings = [
        "Player",
        "Points",
        "Games",
        "Won",
        "Of par",
        "Even/Odd streak",
        "Daily streak",
        "Dots streak",
    ];
    let streak = |streak: Streak| format!("{} ({})", streak.current, streak.longest);
    html! {
        h2 { "Players" }
        div.scroll {
            table {
                tr { @for heading in headings { th { (heading) } } }
                @for row in Ranking::of(stats, RankBy::Points).rows {
                    @let (even_odd, dots) = (row.stats.even_odd, row.stats.dots);
                    tr data-player=(row.player) {
                        td { (row.player.short(30)) }
                        td { (signed(even_odd.points)) }
                        td { (grouped(even_odd.games + dots.games)) }
                        td { (grouped(even_odd.won_unassisted() + dots.won_unassisted())) }
                        td { (row.merit(RankBy::ShareOfPar).map_or("–".to_owned(), |share| format!("{:.0}%", 100.0 * share))) }
                        td { (streak(row.stats.even_odd_streak)) }
                        td { (streak(row.stats.dailies.streak(today))) }
                        td { (streak(row.stats.dots_streak)) }
                    }
                }
            }
        }
        p { "Assisted games are left out of wins, shares and streaks. In brackets is the longest streak." }
    }
}

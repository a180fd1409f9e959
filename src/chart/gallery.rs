//! `index.html`: the totals and the players, the all-time charts, and then the games by day.
//!
//! Months fold away and pictures load only when seen, so it stays quick with thousands of games.
//! Its one small script narrows it by player and game.

use std::io::{self, Write};

use chrono::{Datelike, NaiveDate};

use super::game::{Caption, file_stem};
use super::picture::{Chart, PictureFormat};
use crate::history::stats::{RankBy, Ranking, Stats};
use crate::history::{Streak, Summary};
use crate::text::{grouped, joined, signed};

pub const FILE_NAME: &str = "index.html";
/// Near the top of every gallery, which tells it from a page of the user's own.
pub const SIGNATURE: &str = r#"<meta name="generator" content="evenodd">"#;

/// Beside it, in every gallery but the first release's.
pub const OF_STAMPED_PICTURES: &str = r#"<meta name="pictures" content="stamped">"#;

pub struct Gallery<W> {
    out: W,
    format: PictureFormat,
    day: Option<NaiveDate>,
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
        out.write_all(include_bytes!("gallery.html"))?;
        writeln!(out, "<p>{}</p>", escaped(scope))?;
        write_totals(&mut out, stats, today)?;
        write_players(&mut out, stats, today)?;
        writeln!(out, "<h2>All time</h2>\n<div class=\"cards wide\">")?;
        for chart in all_time {
            let (file, title) = (chart.file_name(format), escaped(chart.title()));
            writeln!(
                out,
                r#"<figure><a href="{file}"><img src="{file}" alt="{title}"></a></figure>"#
            )?;
        }
        writeln!(out, "</div>\n<h2 id=\"games\">Games</h2>\n<p id=\"count\"></p>")?;
        Ok(Self { out, format, day: None })
    }

    /// Games have to come newest first.
    pub fn add(&mut self, game: &Summary, caption: &Caption) -> io::Result<()> {
        if self.day != Some(game.day()) {
            self.start_day(game.day())?;
        }
        let file = format!("{}.{}", file_stem(game.id), self.format);
        writeln!(
            self.out,
            "<figure data-player=\"{whose}\" data-game=\"{kind}\"><a href=\"{file}\"><img src=\"{file}\" loading=\"lazy\" alt=\"Chart of game {id}\"></a>\
             <figcaption>Game {id}: {what}<span>{verdict} · {player} · {time}</span></figcaption></figure>",
            id = game.id,
            whose = escaped(&game.player.to_string()),
            kind = game.kind(),
            what = escaped(&caption.what),
            verdict = caption.verdict,
            player = escaped(&game.player.short(30)),
            time = game.started_at.format("%H:%M"),
        )
    }

    pub fn finish(mut self) -> io::Result<()> {
        if self.day.is_some() {
            writeln!(self.out, "</div></details>")?;
        }
        writeln!(self.out, "<script>\n{}</script>\n</body>\n</html>", include_str!("gallery.js"))
    }

    fn start_day(&mut self, day: NaiveDate) -> io::Result<()> {
        let month = day.format("%B %Y");
        match self.day.replace(day) {
            None => writeln!(self.out, "<details open><summary>{month}</summary>")?,
            Some(last) if last.with_day(1) == day.with_day(1) => writeln!(self.out, "</div>")?,
            Some(_) => writeln!(self.out, "</div></details>\n<details><summary>{month}</summary>")?,
        }
        writeln!(self.out, "<h3>{}</h3>\n<div class=\"cards\">", day.format("%A %Y-%m-%d"))
    }
}

fn write_totals(out: &mut impl Write, stats: &Stats, today: NaiveDate) -> io::Result<()> {
    let (even_odd, dots) = (stats.even_odd.record, stats.dots.record);
    let daily = stats.players.values().map(|player| player.dailies.streak(today));
    let totals = [
        (grouped(even_odd.games + dots.games), "games finished"),
        (grouped(stats.days.len()), "days played"),
        (signed(even_odd.points), "Even/Odd points"),
        (grouped(even_odd.won_unassisted() + dots.won_unassisted()), "unassisted wins"),
        (grouped(daily.map(|streak| streak.longest).max().unwrap_or(0)), "longest daily streak"),
        (
            grouped(stats.attempts.iter().filter(|attempt| attempt.is_solved).count()),
            "puzzles solved",
        ),
    ];
    writeln!(
        out,
        "<ul class=\"totals\">{}</ul>",
        joined(totals.map(|(figure, what)| format!("<li><b>{figure}</b> {what}</li>")), "")
    )
}

fn write_players(out: &mut impl Write, stats: &Stats, today: NaiveDate) -> io::Result<()> {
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
    writeln!(
        out,
        "<h2>Players</h2>\n<div class=\"scroll\"><table>\n<tr><th>{}</th></tr>",
        headings.join("</th><th>")
    )?;
    let streak = |streak: Streak| format!("{} ({})", streak.current, streak.longest);
    for row in Ranking::of(stats, RankBy::Points).rows {
        let (even_odd, dots) = (row.stats.even_odd, row.stats.dots);
        let cells = [
            escaped(&row.player.short(30)),
            signed(even_odd.points),
            grouped(even_odd.games + dots.games),
            grouped(even_odd.won_unassisted() + dots.won_unassisted()),
            row.merit(RankBy::ShareOfPar)
                .map_or("–".to_owned(), |share| format!("{:.0}%", 100.0 * share)),
            streak(row.stats.even_odd_streak),
            streak(row.stats.dailies.streak(today)),
            streak(row.stats.dots_streak),
        ];
        writeln!(
            out,
            "<tr data-player=\"{}\"><td>{}</td></tr>",
            escaped(&row.player.to_string()),
            cells.join("</td><td>")
        )?;
    }
    writeln!(
        out,
        "</table></div>\n<p>Assisted games are left out of wins, shares and streaks. In brackets is the longest streak.</p>"
    )
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

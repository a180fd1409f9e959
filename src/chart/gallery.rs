//! `index.html`: the all-time charts, then the games by day.
//!
//! Months fold away and pictures load only when seen, so thousands of games need no script.

use std::io::{self, Write};

use chrono::{Datelike, NaiveDate};

use super::game::{Caption, file_stem};
use super::picture::{Chart, Format};
use crate::history::Summary;

pub const FILE_NAME: &str = "index.html";
/// Near the top of every gallery, which tells it from a page of the user's own.
pub const SIGNATURE: &str = r#"<meta name="generator" content="evenodd">"#;

pub struct Gallery<W> {
    out: W,
    format: Format,
    day: Option<NaiveDate>,
}

impl<W: Write> Gallery<W> {
    pub fn start(mut out: W, format: Format, scope: &str, all_time: &[Chart]) -> io::Result<Self> {
        out.write_all(include_bytes!("gallery.html"))?;
        writeln!(out, "<p>{}</p>\n<h2>All time</h2>\n<div class=\"cards wide\">", escaped(scope))?;
        for chart in all_time {
            let (file, title) = (chart.file_name(format), escaped(chart.title()));
            writeln!(
                out,
                r#"<figure><a href="{file}"><img src="{file}" alt="{title}"></a></figure>"#
            )?;
        }
        writeln!(out, "</div>\n<h2>Games</h2>")?;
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
            "<figure><a href=\"{file}\"><img src=\"{file}\" loading=\"lazy\" alt=\"Chart of game {id}\"></a>\
             <figcaption>Game {id}: {what}<span>{verdict} · {player} · {time}</span></figcaption></figure>",
            id = game.id,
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
        writeln!(self.out, "</body>\n</html>")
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

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

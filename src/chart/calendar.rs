//! The days played: a strip of weeks for each year, darker where more games were played.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use chrono::{Datelike, NaiveDate};
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::canvas::{self, GREEN, GRID, Heading, MARGIN, MUTED, Page, RED, TEXT, label};
use crate::history::daily::Standing;
use crate::history::stats::Stats;
use crate::text::{counted, grouped};

const MOST_YEARS: usize = 12;
const CELL: i32 = 19;
const TOP: i32 = 136;
const LEFT: i32 = 132;
const STRIP: i32 = 7 * CELL + 46;
/// From few games to many; they differ in lightness, not only in hue.
const SHADES: [RGBColor; 4] = [
    RGBColor(0xa9, 0xcb, 0xee),
    RGBColor(0x62, 0x9f, 0xdd),
    RGBColor(0x1f, 0x6f, 0xc4),
    RGBColor(0x0f, 0x3b, 0x6d),
];

#[derive(Clone, Debug)]
pub struct Calendar {
    pub heading: Heading,
    games_by_day: BTreeMap<NaiveDate, u32>,
    /// The latest first.
    years: Vec<i32>,
    games_per_shade: u32,
    /// The daily board's results. It counts as won if anybody in view won it.
    dailies: BTreeMap<NaiveDate, Standing>,
}

impl Calendar {
    /// `None` if no day was played.
    pub fn new(
        scope: &str,
        games_by_day: &BTreeMap<NaiveDate, u32>,
        stats: &Stats,
    ) -> Option<Self> {
        let most = *games_by_day.values().max()?;
        let years: BTreeSet<i32> = games_by_day.keys().map(Datelike::year).collect();
        let games: u32 = games_by_day.values().sum();
        let mut subtitle = format!(
            "{} on {}  ·  {scope}",
            counted(games, "game"),
            counted(games_by_day.len(), "day")
        );
        if years.len() > MOST_YEARS {
            subtitle += &format!("  ·  the latest {MOST_YEARS} years are shown");
        }
        let mut dailies = BTreeMap::new();
        for (day, standing) in stats.players.values().flat_map(|player| player.dailies.standings())
        {
            if standing != Standing::Open && dailies.get(&day) != Some(&Standing::Won) {
                dailies.insert(day, standing);
            }
        }
        Some(Self {
            dailies,
            heading: Heading { title: "Days played".into(), subtitle },
            games_by_day: games_by_day.clone(),
            years: years.into_iter().rev().take(MOST_YEARS).collect(),
            games_per_shade: most.div_ceil(SHADES.len() as u32),
        })
    }

    pub fn draw(&self) -> Result<String> {
        let height = TOP + STRIP * self.years.len() as i32 + 10;
        canvas::page(height as u32, &self.heading, |page| {
            self.draw_key(page)?;
            self.years
                .iter()
                .zip(0..)
                .try_for_each(|(&year, index)| self.draw_year(page, year, TOP + index * STRIP))
        })
    }

    fn draw_key(&self, page: &Page) -> Result<()> {
        let mut x = MARGIN;
        for (shade, index) in SHADES.into_iter().zip(0..) {
            let (fewest, most) =
                (index * self.games_per_shade + 1, (index + 1) * self.games_per_shade);
            let games = counted(most, "game");
            let text =
                if fewest == most { games } else { format!("{} to {games}", grouped(fewest)) };
            cell(page, (x, 100), shade)?;
            page.draw(&Text::new(
                text.as_str(),
                (x + CELL + 4, 108),
                label(15.0, &TEXT, HPos::Left),
            ))?;
            x += CELL + 30 + canvas::text_width(&text, 15.0) as i32;
        }
        for (standing, text) in
            [(Standing::Won, "Daily board won"), (Standing::Failed, "Lost or assisted")]
                .into_iter()
                .filter(|_| !self.dailies.is_empty())
        {
            cell(page, (x, 100), SHADES[1])?;
            daily_mark(page, (x, 100), standing)?;
            page.draw(&Text::new(text, (x + CELL + 4, 108), label(15.0, &TEXT, HPos::Left)))?;
            x += CELL + 30 + canvas::text_width(text, 15.0) as i32;
        }
        Ok(())
    }

    fn draw_year(&self, page: &Page, year: i32, top: i32) -> Result<()> {
        let row_y = |weekday: i32| top + 26 + weekday * CELL;
        page.draw(&Text::new(
            year.to_string(),
            (MARGIN, top + 12),
            label(18.0, &TEXT, HPos::Left),
        ))?;
        for (weekday, name) in [(0, "Mon"), (2, "Wed"), (4, "Fri"), (6, "Sun")] {
            page.draw(&Text::new(
                name,
                (LEFT - 10, row_y(weekday) + 8),
                label(13.0, &MUTED, HPos::Right),
            ))?;
        }
        for day in (1..=366).filter_map(|ordinal| NaiveDate::from_yo_opt(year, ordinal)) {
            let weekday = day.weekday().num_days_from_monday() as i32;
            let x = LEFT + (day.ordinal0() as i32 + 6 - weekday) / 7 * CELL;
            if day.day() == 1 {
                page.draw(&Text::new(
                    day.format("%b").to_string(),
                    (x, top + 13),
                    label(13.0, &MUTED, HPos::Left),
                ))?;
            }
            let games = self.games_by_day.get(&day);
            let shade =
                games.map_or(GRID, |games| SHADES[((games - 1) / self.games_per_shade) as usize]);
            cell(page, (x, row_y(weekday)), shade)?;
            if let Some(&standing) = self.dailies.get(&day) {
                daily_mark(page, (x, row_y(weekday)), standing)?;
            }
        }
        Ok(())
    }
}

fn cell(page: &Page, (x, y): (i32, i32), colour: RGBColor) -> Result<()> {
    Ok(page.draw(&Rectangle::new([(x, y), (x + CELL - 3, y + CELL - 3)], colour.filled()))?)
}

/// On a white disc, which shows on any shade: a green one for a win, and else a red stroke.
fn daily_mark(page: &Page, (x, y): (i32, i32), standing: Standing) -> Result<()> {
    let (x, y) = (x + CELL / 2 - 1, y + CELL / 2 - 1);
    page.draw(&Circle::new((x, y), 6, WHITE.filled()))?;
    Ok(match standing {
        Standing::Won => page.draw(&Circle::new((x, y), 4, GREEN.filled())),
        _ => page.draw(&PathElement::new([(x - 4, y), (x + 4, y)], RED.stroke_width(3))),
    }?)
}

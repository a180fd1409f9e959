//! Rows of history in, a picture out.
//!
//! `game`, `results` and `progress` say what to draw, as a [`figure::Figure`]. `plot` and
//! `calendar` draw it as SVG with plotters, and `raster` turns that into a PNG.

mod axis;
mod calendar;
mod canvas;
mod figure;
pub mod gallery;
mod game;
mod grouping;
mod overview;
mod plot;
mod progress;
mod raster;
mod results;

use anyhow::Result;

pub use game::{file_stem, of_game};
pub use overview::Overview;

use crate::words::keywords;

keywords! {
    #[derive(Default)]
    pub enum Format ("a picture format") {
        #[default]
        Png = "png",
        Svg = "svg",
    }
}

/// A picture that is ready to draw.
pub struct Chart {
    /// Made of fixed words and ids, never of a user's text.
    stem: String,
    drawing: Drawing,
}

enum Drawing {
    Figure(figure::Figure),
    Calendar(calendar::Calendar),
}

impl Chart {
    fn figure(stem: impl Into<String>, figure: figure::Figure) -> Self {
        Self { stem: stem.into(), drawing: Drawing::Figure(figure) }
    }

    pub fn file_name(&self, format: Format) -> String {
        format!("{}.{format}", self.stem)
    }

    pub fn title(&self) -> &str {
        match &self.drawing {
            Drawing::Figure(figure) => &figure.heading.title,
            Drawing::Calendar(calendar) => &calendar.heading.title,
        }
    }

    pub fn render(&self, format: Format) -> Result<Vec<u8>> {
        let svg = match &self.drawing {
            Drawing::Figure(figure) => plot::draw(figure)?,
            Drawing::Calendar(calendar) => calendar.draw()?,
        };
        match format {
            Format::Svg => Ok(svg.into_bytes()),
            Format::Png => raster::png(&svg),
        }
    }
}

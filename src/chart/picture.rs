//! A chart with its file name, ready to draw in either format.

use anyhow::Result;
use strum::{Display, IntoStaticStr, VariantArray};

use super::raster::Bitmap;
use super::{braille, calendar, figure, plot};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Format {
    #[default]
    Png,
    Svg,
}

/// A picture that is ready to draw.
pub struct Chart {
    /// Made of fixed words and ids, never of a user's text.
    pub(super) stem: String,
    pub(super) drawing: Drawing,
}

pub(super) enum Drawing {
    Figure(figure::Figure),
    Calendar(calendar::Calendar),
}

impl Chart {
    pub(super) fn figure(stem: impl Into<String>, figure: figure::Figure) -> Self {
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
        match format {
            Format::Svg => Ok(self.svg()?.into_bytes()),
            Format::Png => self.bitmap([usize::MAX; 2])?.png(),
        }
    }

    /// At most this wide and high.
    pub fn bitmap(&self, most: [usize; 2]) -> Result<Bitmap> {
        Bitmap::of(&self.svg()?, most)
    }

    /// In characters, at most so many to a row. `None` for the calendar.
    pub fn in_text(&self, width: usize) -> Option<String> {
        match &self.drawing {
            Drawing::Figure(figure) => Some(braille::draw(figure, width)),
            Drawing::Calendar(_) => None,
        }
    }

    fn svg(&self) -> Result<String> {
        match &self.drawing {
            Drawing::Figure(figure) => plot::draw(figure),
            Drawing::Calendar(calendar) => calendar.draw(),
        }
    }
}

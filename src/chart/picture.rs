//! A chart with its file name, ready to draw in either format.

use anyhow::Result;
use ratatui::text::Line;
use strum::{Display, IntoStaticStr, VariantArray};

use super::raster::Bitmap;
use super::stamp::Stamp;
use super::text::{self, Charset};
use super::{calendar, figure, plot};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum PictureFormat {
    #[default]
    Png,
    Svg,
}

/// A picture that is ready to draw.
#[derive(Clone)]
pub struct Chart {
    pub stamp: Stamp,
    pub(super) drawing: Drawing,
}

#[derive(Clone, Debug)]
pub(super) enum Drawing {
    Figure(figure::Figure),
    Calendar(calendar::Calendar),
}

pub struct Rendered {
    pub bytes: Vec<u8>,
    pub lacks_a_font: bool,
}

impl Chart {
    pub(super) fn figure(stem: impl Into<String>, figure: figure::Figure) -> Self {
        Self::of(stem.into(), Drawing::Figure(figure))
    }

    pub(super) fn of(stem: String, drawing: Drawing) -> Self {
        Self { stamp: Stamp::of(stem, &drawing), drawing }
    }

    pub fn file_name(&self, format: PictureFormat) -> String {
        format!("{}.{format}", self.stamp.stem)
    }

    pub fn title(&self) -> &str {
        match &self.drawing {
            Drawing::Figure(figure) => &figure.heading.title,
            Drawing::Calendar(calendar) => &calendar.heading.title,
        }
    }

    pub fn render(&self, format: PictureFormat) -> Result<Rendered> {
        if format == PictureFormat::Svg {
            return Ok(Rendered {
                bytes: format!("<!-- {} -->\n{}", self.stamp, self.svg()?).into_bytes(),
                lacks_a_font: false,
            });
        }
        let bitmap = self.bitmap([usize::MAX; 2])?;
        Ok(Rendered {
            bytes: bitmap.png_with(Some(self.stamp.to_string()))?,
            lacks_a_font: bitmap.lacks_a_font,
        })
    }

    /// At most this wide and high.
    pub fn bitmap(&self, most: [usize; 2]) -> Result<Bitmap> {
        Bitmap::of(self.svg()?, most)
    }

    /// In characters, at most so wide and about so high. The calendar has no such form.
    pub fn in_text(&self, width: usize, rows: usize, charset: Charset) -> Vec<Line<'static>> {
        match &self.drawing {
            Drawing::Figure(figure) => text::draw(figure, width, rows, charset),
            Drawing::Calendar(_) => Vec::new(),
        }
    }

    fn svg(&self) -> Result<String> {
        match &self.drawing {
            Drawing::Figure(figure) => plot::draw(figure),
            Drawing::Calendar(calendar) => calendar.draw(),
        }
    }
}

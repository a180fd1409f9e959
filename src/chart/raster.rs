//! SVG to PNG, smooth and with the program's own font.

use anyhow::{Context, Result};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Font, FontData, FontKey, FontResolver, Options, Resolvers, Tree};

/// Answers every request with DejaVu Sans, so that no font need be installed.
struct EmbeddedFont;

impl FontResolver for EmbeddedFont {
    fn select_font(&self, _: &Font) -> Option<FontKey> {
        Some(FontKey(0))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, _: FontKey) -> Option<FontData> {
        Some(FontData::new(dejavu::sans::regular(), 0))
    }
}

/// A page is opaque, so its premultiplied pixels are also its plain ones.
pub struct Bitmap(Pixmap);

impl Bitmap {
    /// Made smaller if that is what it takes to fit a width and a height.
    pub(super) fn of(svg: &str, [width, height]: [usize; 2]) -> Result<Self> {
        let resolvers = Resolvers { font: &EmbeddedFont, ..Resolvers::default() };
        let tree = Tree::from_str(svg, &Options::default(), &resolvers)?;
        let scale =
            (width as f32 / tree.size().width()).min(height as f32 / tree.size().height()).min(1.0);
        let [width, height] =
            [tree.size().width(), tree.size().height()].map(|side| ((side * scale) as u32).max(1));
        let mut pixmap = Pixmap::new(width, height).context("the picture has no size")?;
        resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
        Ok(Self(pixmap))
    }

    pub fn width(&self) -> usize {
        self.0.width() as usize
    }

    pub fn height(&self) -> usize {
        self.0.height() as usize
    }

    pub fn rgba(&self) -> &[u8] {
        self.0.data()
    }

    pub fn png(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.0.width(), self.0.height());
        encoder.set_color(png::ColorType::Rgba);
        // A chart is flat colour, so light compression and no filter get most of the gain.
        encoder.set_deflate_compression(png::DeflateCompression::Level(2));
        encoder.set_filter(png::Filter::NoFilter);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.rgba())?;
        writer.finish()?;
        Ok(bytes)
    }
}

//! Renders a chart's SVG as anti-aliased pixels, and encodes them as a PNG.

use anyhow::{Context, Result};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};

use super::fonts::{Fonts, with_fonts_named};

/// A rendered chart.
pub struct Bitmap {
    pixels: Pixmap,
    /// Whether some character is drawn as an empty box, because no font has it.
    pub lacks_a_font: bool,
}

impl Bitmap {
    /// Renders the SVG at `max_scale` times its own size, or smaller if that is needed to fit the
    /// given size.
    pub fn of(svg: String, max_scale: f32, [max_width, max_height]: [usize; 2]) -> Result<Self> {
        let (svg, lacks_a_font) = with_fonts_named(svg);
        // Only fills are ever translucent. Saying so spares resvg a layer for each cell of a board.
        let svg = svg.replace(r#" opacity="0."#, r#" fill-opacity="0."#);
        let resolvers = Resolvers { font: &Fonts, ..Resolvers::default() };
        let tree = Tree::from_str(&svg, &Options::default(), &resolvers)?;
        let size = tree.size();
        let scale_to_fit =
            f32::min(max_width as f32 / size.width(), max_height as f32 / size.height());
        let scale = scale_to_fit.min(max_scale);
        let width = ((size.width() * scale) as u32).max(1);
        let height = ((size.height() * scale) as u32).max(1);
        let mut pixmap = Pixmap::new(width, height).context("the picture has no size")?;
        resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
        Ok(Self { pixels: pixmap, lacks_a_font })
    }

    pub fn width(&self) -> usize {
        self.pixels.width() as usize
    }

    pub fn height(&self) -> usize {
        self.pixels.height() as usize
    }

    /// Returns four bytes for each pixel. They are premultiplied by alpha, which changes nothing
    /// because a page is opaque.
    pub fn rgba(&self) -> &[u8] {
        self.pixels.data()
    }

    pub fn png(&self) -> Result<Vec<u8>> {
        self.png_with_comment(None)
    }

    pub fn png_with_comment(&self, comment: Option<String>) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.pixels.width(), self.pixels.height());
        encoder.set_color(png::ColorType::Rgba);
        // A chart is flat colour, so light compression and no filter get most of the gain.
        encoder.set_deflate_compression(png::DeflateCompression::Level(2));
        encoder.set_filter(png::Filter::NoFilter);
        if let Some(comment) = comment {
            encoder.add_text_chunk("Comment".to_owned(), comment)?;
        }
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.rgba())?;
        writer.finish()?;
        Ok(bytes)
    }
}

//! The three ways in which terminals take a picture.

use anyhow::Result;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use icy_sixel::{EncodeOptions, SixelImage};
use strum::{Display, IntoStaticStr, VariantArray};

use super::abilities::setting;
use super::{size, survey, wishes};
use crate::chart::Bitmap;

/// For a terminal that does not say.
const USUAL_CELL: [usize; 2] = [8, 16];
/// Left free below a picture, for what is said about it.
const SPARE_ROWS: usize = 7;
const MOST_COLUMNS: usize = 110;
const KITTY_CHUNK: usize = 4096;

/// What `--pictures` asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Graphics {
    #[default]
    Auto,
    Off,
    Kitty,
    Iterm,
    Sixel,
}

#[derive(Clone, Copy)]
pub enum Protocol {
    Kitty,
    Iterm,
    Sixel,
}

/// The most that a picture may take up.
#[derive(Clone, Copy)]
pub struct Room {
    pub pixels: [usize; 2],
    cell: [usize; 2],
}

impl Room {
    pub fn now() -> Self {
        let (size, cell) = (size(), survey().cell_pixels.unwrap_or(USUAL_CELL));
        let rows = size.rows.saturating_sub(SPARE_ROWS).max(size.rows.div_ceil(2));
        Self { pixels: [size.cols.min(MOST_COLUMNS) * cell[0], rows * cell[1]], cell }
    }
}

impl Protocol {
    pub fn of_this_terminal() -> Option<Self> {
        match wishes().graphics {
            Graphics::Auto => Self::by_name().or_else(Self::by_asking),
            Graphics::Off => None,
            Graphics::Kitty => Some(Self::Kitty),
            Graphics::Iterm => Some(Self::Iterm),
            Graphics::Sixel => Some(Self::Sixel),
        }
    }

    /// A multiplexer inherits its terminal's variables, but does not pass its pictures on.
    fn by_name() -> Option<Self> {
        let name = |variable| setting(variable).unwrap_or_default().to_string_lossy().into_owned();
        if setting("TMUX").is_some()
            || name("TERM").starts_with("screen")
            || name("TERM").starts_with("tmux")
        {
            None
        } else if ["xterm-kitty", "xterm-ghostty"].contains(&name("TERM").as_str()) {
            Some(Self::Kitty)
        } else if ["iTerm.app", "WezTerm", "mintty"].contains(&name("TERM_PROGRAM").as_str())
            || name("LC_TERMINAL") == "iTerm2"
        {
            Some(Self::Iterm)
        } else {
            None
        }
    }

    fn by_asking() -> Option<Self> {
        let survey = survey();
        if survey.has_kitty {
            Some(Self::Kitty)
        } else {
            // tmux offers sixel whatever its own terminal is, and then knows no size in pixels.
            let is_doubtful = setting("TMUX").is_some() && survey.cell_pixels.is_none();
            (survey.has_sixel && !is_doubtful).then_some(Self::Sixel)
        }
    }

    /// What to print, to show a picture that fits `room`.
    pub fn encode(self, bitmap: &Bitmap, room: Room) -> Result<String> {
        let columns = (bitmap.width() / room.cell[0]).max(1);
        Ok(match self {
            Self::Kitty => kitty(&BASE64_STANDARD.encode(bitmap.png()?), columns),
            Self::Iterm => {
                let png = bitmap.png()?;
                let (size, data) = (png.len(), BASE64_STANDARD.encode(png));
                format!("\x1b]1337;File=inline=1;size={size};width={columns}:{data}\x07")
            }
            // A chart is flat colour, which dithering would only speckle.
            Self::Sixel => {
                SixelImage::from_rgba(bitmap.rgba().to_vec(), bitmap.width(), bitmap.height())
                    .encode_with(&EncodeOptions { diffusion: 0.0, ..EncodeOptions::default() })?
            }
        })
    }
}

/// `q=2` asks for no reply, and `m=1` says that more chunks follow.
fn kitty(data: &str, columns: usize) -> String {
    let mut text = String::new();
    for start in (0..data.len()).step_by(KITTY_CHUNK) {
        let end = data.len().min(start + KITTY_CHUNK);
        let keys = if start == 0 { format!("a=T,f=100,q=2,c={columns},") } else { String::new() };
        text +=
            &format!("\x1b_G{keys}m={};{}\x1b\\", u8::from(end < data.len()), &data[start..end]);
    }
    text
}

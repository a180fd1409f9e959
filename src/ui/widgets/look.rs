//! The inks of the live screens. They are mid-tones, which read on light and on dark, and none
//! carries a meaning that a sign does not carry too.

use console::Style;

use crate::dots::Player;
use crate::ui::terminal::Background;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    /// Of the 256 colours.
    ink: Option<u8>,
    ground: Option<u8>,
    is_bold: bool,
    is_reversed: bool,
}

const WHITE: u8 = 231;

impl Look {
    pub const PLAIN: Self = Self { ink: None, ground: None, is_bold: false, is_reversed: false };
    pub const MUTED: Self = Self::in_ink(244);
    pub const GOOD: Self = Self::in_ink(29);
    pub const BAD: Self = Self::in_ink(167);
    pub const ODD: Self = Self::in_ink(134);
    pub const ADVICE: Self = Self::in_ink(29).bold();

    pub const fn in_ink(ink: u8) -> Self {
        Self { ink: Some(ink), ..Self::PLAIN }
    }

    /// Blue and orange, as in the charts.
    pub fn of(player: Player) -> Self {
        Self::in_ink(match player {
            Player::A => 32,
            Player::B => 166,
        })
    }

    pub const fn bold(self) -> Self {
        Self { is_bold: true, ..self }
    }

    pub const fn reversed(self) -> Self {
        Self { is_reversed: true, ..self }
    }

    /// White on this ink.
    pub fn filled(self) -> Self {
        Self { ink: Some(WHITE), ground: self.ink, ..self }
    }

    /// On a ground just off the terminal's own, if that is known.
    pub fn shaded(self, background: Option<Background>) -> Self {
        let ground = background.map(|background| match background {
            Background::Light => 254,
            Background::Dark => 236,
        });
        Self { ground, ..self }
    }

    /// Bold and reverse are not colours, so they stay where colour is off.
    pub fn paint(self, text: &str) -> String {
        let mut style = Style::new().force_styling(true);
        let has_colour = console::colors_enabled_stderr();
        if let (Some(ink), true) = (self.ink, has_colour) {
            style = style.color256(ink);
        }
        if let (Some(ground), true) = (self.ground, has_colour) {
            style = style.on_color256(ground);
        }
        if self.is_bold {
            style = style.bold();
        }
        if self.is_reversed {
            style = style.reverse();
        }
        style.apply_to(text).to_string()
    }
}

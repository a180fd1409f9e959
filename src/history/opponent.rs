//! Who plays B in a game of dots and boxes.

use std::fmt;
use std::str::FromStr;

use serde_with::{DeserializeFromStr, SerializeDisplay};
use strum::VariantArray;

use crate::dots::engine::Level;
use crate::text::{Keyword, joined};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[derive(SerializeDisplay, DeserializeFromStr)]
pub enum Opponent {
    Computer(Level),
    Human,
}

#[derive(Debug, thiserror::Error)]
#[error("that is not an opponent: use {} or human", joined(Level::VARIANTS, ", "))]
pub struct BadOpponent;

impl FromStr for Opponent {
    type Err = BadOpponent;

    fn from_str(text: &str) -> Result<Self, BadOpponent> {
        match text.trim().eq_ignore_ascii_case("human") {
            true => Ok(Self::Human),
            false => Level::find(text).map(Self::Computer).ok_or(BadOpponent),
        }
    }
}

impl fmt::Display for Opponent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Computer(level) => level.fmt(f),
            Self::Human => f.pad("human"),
        }
    }
}

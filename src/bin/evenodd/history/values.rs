//! Defines the names and the lengths of time that every kind of entry uses.

use std::fmt;
use std::iter::Sum;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::text::{printable, shortened};

/// The name of a player or a board. It is kept in Unicode's composed form, so that "Zoë" is one
/// name however it was typed, and shown without control characters.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Name(String);

#[derive(Debug, thiserror::Error)]
#[error("a name has from 1 to 255 characters")]
pub struct BadName;

impl Name {
    const LONGEST: usize = 255;

    /// Makes a name from any text, such as a file's name, without failing. A long text is cut, and
    /// an empty one becomes "unnamed".
    pub fn fitted(text: &str) -> Self {
        let text: String = text.trim().chars().take(Self::LONGEST).collect();
        text.parse().unwrap_or_else(|_| Self("unnamed".to_owned()))
    }

    /// Returns the name of a player who has not chosen one.
    pub fn of_default_player() -> Self {
        Self("me".to_owned())
    }

    /// Whether this is the default player, whom a sentence calls "you".
    pub fn is_default_player(&self) -> bool {
        *self == Self::of_default_player()
    }

    /// Returns the name as it is stored, which may not be safe to show.
    pub fn raw(&self) -> &str {
        &self.0
    }

    /// Returns the name for display, cut to `max_chars` characters.
    ///
    /// A name in a right-to-left script also gets an invisible mark at its end, so that a terminal
    /// does not reorder the text that follows it.
    pub fn short(&self, max_chars: usize) -> String {
        const LEFT_TO_RIGHT_MARK: char = '\u{200e}';
        let is_right_to_left =
            self.0.contains(|c| matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fefc}'));
        let mut text = shortened(&self.0, max_chars);
        if is_right_to_left {
            text.push(LEFT_TO_RIGHT_MARK);
        }
        text
    }
}

impl FromStr for Name {
    type Err = BadName;

    fn from_str(text: &str) -> Result<Self, BadName> {
        let text = text.trim();
        // Normalising makes a few rare characters longer. A name that is too long only for that
        // reason is cut rather than refused.
        let is_too_long =
            text.chars().count() > Self::LONGEST && text.nfc().nth(Self::LONGEST).is_some();
        if text.is_empty() || is_too_long {
            return Err(BadName);
        }
        let composed: String = text.nfc().take(Self::LONGEST).collect();
        Ok(Self(composed.trim_end().to_owned()))
    }
}

impl TryFrom<String> for Name {
    type Error = BadName;

    fn try_from(text: String) -> Result<Self, BadName> {
        text.parse()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&printable(&self.0))
    }
}

/// A length of time, in whole microseconds so that sums and round trips are exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub struct Seconds(u64);

#[derive(Debug, thiserror::Error)]
#[error("a time is from 0 to 1,000,000,000 seconds")]
pub struct BadSeconds;

impl Seconds {
    const MAX: f64 = 1e9;
    const MICROS_PER_SECOND: f64 = 1e6;

    pub fn micros(self) -> u64 {
        self.0
    }

    pub fn get(self) -> f64 {
        self.0 as f64 / Self::MICROS_PER_SECOND
    }
}

impl TryFrom<f64> for Seconds {
    type Error = BadSeconds;

    fn try_from(seconds: f64) -> Result<Self, BadSeconds> {
        if !(0.0..=Self::MAX).contains(&seconds) {
            return Err(BadSeconds);
        }
        Ok(Self((seconds * Self::MICROS_PER_SECOND).round() as u64))
    }
}

impl From<Seconds> for f64 {
    fn from(seconds: Seconds) -> Self {
        seconds.get()
    }
}

impl From<Duration> for Seconds {
    fn from(duration: Duration) -> Self {
        Self(duration.as_micros() as u64)
    }
}

impl Sum for Seconds {
    /// The total is capped at the longest valid time, so that it can always be read back.
    fn sum<I: Iterator<Item = Self>>(times: I) -> Self {
        let max_micros = (Self::MAX * Self::MICROS_PER_SECOND) as u64;
        Self(times.fold(0, |sum, time| (sum + time.0).min(max_micros)))
    }
}

impl fmt::Display for Seconds {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:.1}", self.get())
    }
}

/// Lets serde leave a count of 0 out of an export.
pub(super) fn is_zero<T: Default + PartialEq>(count: &T) -> bool {
    *count == T::default()
}

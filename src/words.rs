//! Keywords and phrases that every part of the program spells the same way.

use std::fmt::Display;

/// A word that is not one of an enum's keywords.
#[derive(Debug, thiserror::Error)]
#[error("that is not {what}: use {}", listed(choices, "or"))]
pub struct UnknownKeyword {
    pub what: &'static str,
    pub choices: &'static [&'static str],
}

/// Declares an enum whose variants have one spelling in flags, answers, JSON and SQL.
/// Parsing forgives case and surrounding spaces.
macro_rules! keywords {
    ($(#[$meta:meta])* pub enum $name:ident ($what:literal) {
        $($(#[$variant_meta:meta])* $variant:ident = $word:literal,)+
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[derive(serde::Serialize, serde::Deserialize)]
        pub enum $name {
            $($(#[$variant_meta])* #[serde(rename = $word)] $variant,)+
        }

        impl $crate::words::Keyword for $name {
            const ALL: &[Self] = &[$(Self::$variant),+];

            fn word(self) -> &'static str {
                match self { $(Self::$variant => $word),+ }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.pad($crate::words::Keyword::word(*self))
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::words::UnknownKeyword;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                $crate::words::Keyword::find(text)
                    .ok_or(Self::Err { what: $what, choices: &[$($word),+] })
            }
        }
    };
}
pub(crate) use keywords;

/// Gives a type with `FromStr` and `Display` the conversions that serde's `try_from = "String"`
/// and `into = "String"` call.
macro_rules! stored_as_text {
    ($name:ident) => {
        impl TryFrom<String> for $name {
            type Error = <Self as std::str::FromStr>::Err;

            fn try_from(text: String) -> Result<Self, Self::Error> {
                text.parse()
            }
        }

        impl From<$name> for String {
            fn from(value: $name) -> Self {
                value.to_string()
            }
        }
    };
}
pub(crate) use stored_as_text;

pub trait Keyword: Copy + 'static {
    const ALL: &[Self];

    fn word(self) -> &'static str;

    fn find(text: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|keyword| keyword.word().eq_ignore_ascii_case(text.trim()))
    }
}

/// "1 turn", "2 turns", "1,000 boxes".
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = grouped(count);
    let ending = match (count.trim_start_matches(['-', '+']), noun) {
        ("1", _) => "",
        (_, "box" | "match" | "loss") => "es",
        _ => "s",
    };
    format!("{count} {noun}{ending}")
}

/// A whole number with commas between its thousands.
pub fn grouped(number: impl Display) -> String {
    let mut text = number.to_string();
    let first_digit = text.find(|c: char| c.is_ascii_digit()).unwrap_or(text.len());
    for position in (first_digit + 1..text.len().saturating_sub(2)).rev().step_by(3) {
        text.insert(position, ',');
    }
    text
}

/// "+45", "-1,200", "0".
pub fn signed(number: i64) -> String {
    format!("{}{}", if number > 0 { "+" } else { "" }, grouped(number))
}

/// "1, 2 and 3".
pub fn listed(items: &[impl Display], conjunction: &str) -> String {
    match items {
        [] => String::new(),
        [only] => only.to_string(),
        [rest @ .., last] => format!("{} {conjunction} {last}", joined(rest, ", ")),
    }
}

pub fn joined(items: impl IntoIterator<Item = impl Display>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

/// Whether a character would steer a terminal or break XML instead of being shown.
pub fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// Somebody's text, safe to show.
pub fn printable(text: &str) -> String {
    text.replace(is_unprintable, "\u{fffd}")
}

/// Somebody's text, safe to show and at most `most` characters long.
pub fn shortened(text: &str, most: usize) -> String {
    match text.chars().nth(most) {
        None => printable(text),
        Some(_) => printable(&text.chars().take(most - 1).chain(['…']).collect::<String>()),
    }
}

/// Somebody's text as an error message cites it.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", shortened(text, 30))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_are_grouped_from_the_right() {
        let numbers = [0, 999, 1000, -100, -123_456, 1_234_567].map(grouped);
        assert_eq!(numbers, ["0", "999", "1,000", "-100", "-123,456", "1,234,567"]);
    }

    #[test]
    fn only_one_of_a_thing_is_singular() {
        let phrases = [counted(1, "box"), counted(0, "box"), counted(-1, "point")];
        assert_eq!(phrases, ["1 box", "0 boxes", "-1 point"]);
    }
}

//! Words with one spelling in flags, answers, JSON and SQL.

use super::phrases::listed;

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

        impl $crate::text::Keyword for $name {
            const ALL: &[Self] = &[$(Self::$variant),+];

            fn word(self) -> &'static str {
                match self { $(Self::$variant => $word),+ }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.pad($crate::text::Keyword::word(*self))
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::text::UnknownKeyword;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                $crate::text::Keyword::find(text)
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

//! Small pieces of text that every layer needs, if only for its error messages.

mod json;
mod keyword;
mod phrases;
mod sanitize;

pub use json::{ascii_json, safe_json};
pub use keyword::{Keyword, UnknownKeyword};
pub use phrases::{
    counted, grouped, joined, listed, minutes, or_dash, percent, signed, with_interval,
};
pub use sanitize::{is_unprintable, narrowed, printable, quoted, shortened};

//! Small pieces of text that every layer needs, if only for its error messages.

mod keyword;
mod phrases;
mod sanitize;

pub use keyword::{Keyword, UnknownKeyword};
pub use phrases::{counted, grouped, joined, listed, minutes, signed, with_interval};
pub use sanitize::{is_unprintable, narrowed, printable, quoted, shortened};

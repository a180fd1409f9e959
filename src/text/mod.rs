//! Small pieces of text that every layer needs, if only for its error messages.

mod foreign;
mod keyword;
mod phrases;

pub use foreign::{is_unprintable, narrowed, printable, quoted, shortened};
pub use keyword::{Keyword, UnknownKeyword};
pub use phrases::{counted, grouped, joined, listed, minutes, signed, with_interval};

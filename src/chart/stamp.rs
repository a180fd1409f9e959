//! A note near the start of every picture: which chart it is, and of what.
//!
//! It lets `chart --all` skip a picture that is up to date, and tell its own files from anybody
//! else's, with no list on the side that could go stale.

use std::fmt::{self, Debug};
use std::hash::{DefaultHasher, Hasher};

/// Raise it when a change alters how the same facts are drawn.
const LOOK: u32 = 1;
const OPENING: &str = "[evenodd ";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stamp {
    /// Made of fixed words and ids, never of a user's text.
    pub stem: String,
    digest: u64,
}

impl Stamp {
    /// How much of a file holds it.
    pub const WITHIN_BYTES: u64 = 256;

    /// `facts` are all that the picture depends on.
    pub fn of(stem: String, facts: &impl Debug) -> Self {
        let mut hasher = DefaultHasher::new();
        hasher.write(format!("{} {LOOK} {facts:?}", env!("CARGO_PKG_VERSION")).as_bytes());
        Self { stem, digest: hasher.finish() }
    }

    pub fn found_in(start: &[u8]) -> Option<Self> {
        let text = String::from_utf8_lossy(start);
        let (stem, digest) = text.split_once(OPENING)?.1.split_once(']')?.0.split_once(' ')?;
        Some(Self { stem: stem.to_owned(), digest: u64::from_str_radix(digest, 16).ok()? })
    }
}

impl fmt::Display for Stamp {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{OPENING}{} {:016x}]", self.stem, self.digest)
    }
}

//! Bytes to text.
//!
//! A board's digits and separators are ASCII. So whatever the encoding, all that can come between
//! them is NULs, which are invisible, and a no-break space that does not decode.

use super::error::Problem;
use crate::text::narrowed;

pub const MAX_BYTES: u64 = 10_000_000;
/// Stands for a byte that does not decode. It is a no-break space, though not the usual one.
pub const UNDECODED: &str = "\u{2007}";

const WORKBOOK_SIGNATURES: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];
const INVISIBLE: [char; 6] = ['\0', '\x1a', '\u{feff}', '\u{200b}', '\u{200e}', '\u{200f}'];

/// The text, with every line end as `\n` and no invisible marks.
pub fn decode(bytes: &[u8]) -> Result<String, Problem> {
    if bytes.len() as u64 > MAX_BYTES {
        return Err(Problem::TooLarge);
    }
    if WORKBOOK_SIGNATURES.iter().any(|signature| bytes.starts_with(signature)) {
        return Err(Problem::Workbook);
    }
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    Ok(narrowed(&text)
        .replace(INVISIBLE, "")
        .replace(char::REPLACEMENT_CHARACTER, UNDECODED)
        .replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .replace(['\r', '\u{85}', '\u{2028}', '\u{2029}'], "\n"))
}

/// Of a file that is no board. `text` is what its `bytes` gave.
pub fn is_binary(bytes: &[u8], text: &str) -> bool {
    let has_controls = text.contains(|sign: char| sign.is_ascii_control() && !sign.is_whitespace());
    bytes.contains(&0) && (has_controls || text.is_empty() && bytes.starts_with(&[0]))
}

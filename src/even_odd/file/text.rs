//! Bytes to text, in whichever encoding the file was saved.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::error::Problem;

pub const MAX_BYTES: u64 = 10_000_000;

const WORKBOOK_SIGNATURES: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];
/// In Windows and ISO 8859, in Mac Roman, in the DOS code pages, and in KOI8.
const NO_BREAK_SPACES: [u8; 4] = [0xa0, 0xca, 0xff, 0x9a];
const DOS_END_OF_FILE: char = '\x1a';

/// The text, with every line end as `\n` and no invisible marks.
pub fn decode(bytes: &[u8]) -> Result<String, Problem> {
    if bytes.len() as u64 > MAX_BYTES {
        return Err(Problem::TooLarge);
    }
    if WORKBOOK_SIGNATURES.iter().any(|signature| bytes.starts_with(signature)) {
        return Err(Problem::Workbook);
    }
    let text = match bytes {
        [0xff, 0xfe, 0, 0, rest @ ..] => utf_32(rest, u32::from_le_bytes),
        [0, 0, 0xfe, 0xff, rest @ ..] => utf_32(rest, u32::from_be_bytes),
        _ => match guess_encoding(bytes) {
            Some(encoding) => encoding.decode(bytes).0.into_owned(),
            None => single_bytes(bytes),
        },
    };
    if text.contains('\0') {
        return Err(Problem::Binary);
    }
    Ok(text
        .trim_end_matches(DOS_END_OF_FILE)
        .chars()
        .map(narrowed)
        .collect::<String>()
        .replace(['\u{feff}', '\u{200b}', '\u{200e}', '\u{200f}'], "")
        .replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .replace(['\r', '\u{85}', '\u{2028}', '\u{2029}'], "\n"))
}

/// `None` for a single-byte encoding.
fn guess_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return Some(encoding);
    }
    match bytes {
        [1..=255, 0, ..] => Some(UTF_16LE),
        [0, 1..=255, ..] => Some(UTF_16BE),
        _ => str::from_utf8(bytes).is_ok().then_some(encoding_rs::UTF_8),
    }
}

/// Digits and separators are ASCII in all of these, so only the no-break space needs a guess. It
/// is one of a few bytes, and is told from a letter by standing in no word.
fn single_bytes(bytes: &[u8]) -> String {
    let is_letter = |byte: &u8| {
        byte.is_ascii_alphabetic() || (!byte.is_ascii() && !NO_BREAK_SPACES.contains(byte))
    };
    let mut plain = bytes.to_vec();
    for (index, byte) in plain.iter_mut().enumerate() {
        let around = &bytes[index.saturating_sub(1)..bytes.len().min(index + 2)];
        if NO_BREAK_SPACES.contains(byte) && !around.iter().any(is_letter) {
            *byte = NO_BREAK_SPACES[0];
        }
    }
    WINDOWS_1252.decode(&plain).0.into_owned()
}

/// East Asian keyboards type digits and commas in full-width forms.
fn narrowed(c: char) -> char {
    match c {
        '！'..='～' => char::from((u32::from(c) - u32::from('！')) as u8 + b'!'),
        _ => c,
    }
}

fn utf_32(bytes: &[u8], word: fn([u8; 4]) -> u32) -> String {
    let (units, _) = bytes.as_chunks();
    units.iter().map(|&unit| char::from_u32(word(unit)).unwrap_or('\u{fffd}')).collect()
}

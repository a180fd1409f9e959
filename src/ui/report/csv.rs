//! Values as a CSV file has them.

use std::io;

use serde::Serialize;
use serde_json::Value;

use crate::text::printable;

const FORMULA_SIGNS: [char; 4] = ['=', '+', '-', '@'];

/// The values of these keys, as the JSON has them.
pub fn row<const N: usize>(object: impl Serialize, keys: [&str; N]) -> [String; N] {
    let json = serde_json::json!(object);
    keys.map(|key| match &json[key] {
        Value::Null => String::new(),
        Value::String(text) => guarded(text),
        other => other.to_string(),
    })
}

/// A spreadsheet would run text that starts like a formula. Where its separator is the semicolon,
/// a cell also starts after each of those.
pub fn guarded(text: &str) -> String {
    let guard = |(index, part): (usize, &str)| {
        let start = if index == 0 { part } else { part.trim_start_matches([' ', '"']) };
        if start.starts_with(FORMULA_SIGNS) { format!("'{part}") } else { part.to_owned() }
    };
    printable(text).split(';').enumerate().map(guard).collect::<Vec<_>>().join(";")
}

/// Unwrapped, so that a closed pipe is seen as one.
pub fn plain(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}

//! JSON as text.

use serde::Serialize;

use crate::text::is_unprintable;

/// One line of JSON, with every character that could steer a terminal escaped.
pub fn line(value: &impl Serialize) -> serde_json::Result<String> {
    let text = serde_json::to_string(value)?;
    if !text.contains(is_unprintable) {
        return Ok(text);
    }
    let escaped =
        |c: char| if is_unprintable(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    Ok(text.chars().map(escaped).collect())
}

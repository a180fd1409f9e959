//! Somebody's text, such as a name, made safe to show.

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

/// What was typed, with the full-width forms of an East Asian keyboard as their ASCII twins.
/// Unicode's compatibility forms would do more, and read `1²` as 12.
pub fn narrowed(text: &str) -> String {
    let narrow = |letter: char| match letter {
        '！'..='～' => char::from((letter as u32 - '！' as u32) as u8 + b'!'),
        '\u{3000}' => ' ',
        _ => letter,
    };
    text.chars().map(narrow).collect()
}

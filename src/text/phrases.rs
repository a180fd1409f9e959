//! Numbers and lists, written the same way everywhere.

use std::fmt::Display;

use crate::proportion::Proportion;

/// "1 turn", "2 turns", "1,000 boxes".
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = grouped(count);
    let ending = match (count.trim_start_matches(['-', '+']), noun) {
        ("1", _) => "",
        (_, "box" | "match" | "loss") => "es",
        _ => "s",
    };
    format!("{count} {noun}{ending}")
}

/// A whole number with commas between its thousands.
pub fn grouped(number: impl Display) -> String {
    let mut text = number.to_string();
    let first_digit = text.find(|c: char| c.is_ascii_digit()).unwrap_or(text.len());
    for position in (first_digit + 1..text.len().saturating_sub(2)).rev().step_by(3) {
        text.insert(position, ',');
    }
    text
}

/// "+45", "-1,200", "0".
pub fn signed(number: i64) -> String {
    format!("{}{}", if number > 0 { "+" } else { "" }, grouped(number))
}

/// "49.94% (95% confidence interval 49.63% to 50.25%)", with decimals to suit the count.
pub fn with_interval(share: Proportion) -> String {
    let decimals = (share.whole.max(100).ilog10() as usize / 2).min(3);
    let percent = |value: f64| format!("{:.decimals$}%", value * 100.0);
    let [low, high] = share.interval().map(percent);
    format!("{} (95% confidence interval {low} to {high})", percent(share.value().unwrap_or(0.0)))
}

/// A figure, or a dash where there is none.
pub fn or_dash(value: Option<impl ToString>) -> String {
    value.map_or_else(|| "-".to_owned(), |value| value.to_string())
}

pub fn percent(share: Option<f64>) -> String {
    or_dash(share.map(|share| format!("{:.0}%", share * 100.0)))
}

/// "2:05".
pub fn minutes(seconds: f64) -> String {
    let seconds = seconds.round() as u64;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// "1, 2 and 3".
pub fn listed(items: &[impl Display], conjunction: &str) -> String {
    match items {
        [] => String::new(),
        [only] => only.to_string(),
        [rest @ .., last] => format!("{} {conjunction} {last}", joined(rest, ", ")),
    }
}

pub fn joined(items: impl IntoIterator<Item = impl Display>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_are_grouped_from_the_right() {
        let numbers = [0, 999, 1000, -100, -123_456, 1_234_567].map(grouped);
        assert_eq!(numbers, ["0", "999", "1,000", "-100", "-123,456", "1,234,567"]);
    }

    #[test]
    fn only_one_of_a_thing_is_singular() {
        let phrases = [counted(1, "box"), counted(0, "box"), counted(-1, "point")];
        assert_eq!(phrases, ["1 box", "0 boxes", "-1 point"]);
    }
}

//! One field to a whole number, with decimals and thousands written any common way.

use super::error::Problem;
use crate::even_odd::Board;

/// What one comma before three digits means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Comma {
    GroupsThousands,
    Unknown,
}

pub fn parse(field: &str, comma: Comma) -> Result<u32, Problem> {
    let refuse = |problem: fn(String) -> Problem| problem(field.to_owned());
    // Spreadsheets keep a number as text with a leading apostrophe or as ="12".
    let text = field.trim_start_matches(['\'', '=']).trim_matches(['"', '\'']).trim();
    let unsigned = text.strip_prefix(['-', '−', '+']).unwrap_or(text);
    let is_negative = unsigned.len() < text.len() && !text.starts_with('+');
    let (mantissa, exponent) = match unsigned.split_once(['e', 'E']) {
        Some((mantissa, exponent)) => {
            (mantissa, Some(exponent.parse::<i8>().map_err(|_| refuse(Problem::NotANumber))?))
        }
        None => (unsigned, None),
    };

    let (whole, decimals) = match exponent {
        Some(_) => mantissa.split_once(['.', ',']).unwrap_or((mantissa, "")),
        None => split_decimals(mantissa, comma).ok_or_else(|| refuse(Problem::Ambiguous))?,
    };
    let whole = ungroup(whole).filter(|_| all_digits(decimals));
    let whole = whole.ok_or_else(|| refuse(Problem::NotANumber))?;

    // The exponent moves the decimal point along the digits.
    let point = whole.len().saturating_add_signed(exponent.unwrap_or(0).into());
    let mut digits = whole + decimals;
    let unwritten = point.saturating_sub(digits.len());
    digits.extend(std::iter::repeat_n('0', unwritten));
    let (whole, decimals) = digits.split_at(point);
    let is_zero = |digits: &str| digits.bytes().all(|digit| digit == b'0');
    match whole.parse() {
        _ if is_zero(&digits) => Ok(0),
        _ if is_negative => Err(refuse(Problem::Negative)),
        _ if !is_zero(decimals) => Err(refuse(Problem::Fraction)),
        Ok(..=Board::MAX_CELL) if unwritten > 0 => Err(refuse(Problem::Rounded)),
        Ok(value @ ..=Board::MAX_CELL) => Ok(value),
        _ => Err(refuse(Problem::Huge)),
    }
}

/// Whether it is a number at all, even one that no cell may hold.
pub fn is_number(field: &str) -> bool {
    !matches!(parse(field, Comma::Unknown), Err(Problem::NotANumber(_)))
}

/// The digits before and after the decimal mark; `None` if the mark could also group thousands.
fn split_decimals(text: &str, comma: Comma) -> Option<(&str, &str)> {
    let Some(position) = text.rfind(['.', ',']) else { return Some((text, "")) };
    let (before, mark, after) =
        (&text[..position], &text[position..=position], &text[position + 1..]);
    let could_group = after.len() == 3
        && all_digits(after)
        && (1..=3).contains(&before.len())
        && all_digits(before)
        && !before.starts_with('0');
    match (could_group, mark, comma) {
        _ if before.contains(mark) || text.ends_with(',') => Some((text, "")),
        (true, ",", Comma::GroupsThousands) => Some((text, "")),
        (true, ..) => None,
        (false, ..) => Some((before, after)),
    }
}

/// The digits of `1234567`, `1,234,567`, `1 234 567` or the Indian `12,34,567`.
fn ungroup(text: &str) -> Option<String> {
    let Some(mark) = text.chars().find(|c| !c.is_ascii_digit()) else {
        return (!text.is_empty()).then(|| text.to_owned());
    };
    let groups: Vec<&str> = text.splitn(9, mark).collect();
    let [first, middle @ .., last] = groups.as_slice() else { return None };
    let well_formed = (mark.is_whitespace() || ".,'’_".contains(mark))
        && groups.iter().all(|group| all_digits(group))
        && (1..=3).contains(&first.len())
        && last.len() == 3
        && [2, 3].iter().any(|&length| middle.iter().all(|group| group.len() == length));
    well_formed.then(|| groups.concat())
}

fn all_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

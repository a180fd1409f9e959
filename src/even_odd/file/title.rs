//! Which lines of a file are not part of the board.

use super::number;
use super::row::FileRow;
use super::text::UNDECODED;

pub fn has_content(line: &str) -> bool {
    // Backticks are the fence around a board that was pasted from a chat.
    !line.chars().all(|c| is_filler(c) || c == '`')
}

/// A line of numbers with one mistyped is no title: it is a row, to be refused in its place.
pub fn is_title(line: &str) -> bool {
    starts_with_a_label(line)
        || words(line).any(is_prose)
        || words(line).any(is_date)
        || is_a_size(line)
        || is_in_another_script(line)
}

/// Letters that did not decode, with at most a number: "Доска 7" from Windows.
fn is_in_another_script(line: &str) -> bool {
    line.contains(&UNDECODED.repeat(3)) && words(line).count() <= 1
}

/// However much like words its one bad cell is. "Board,7" is a label and its value.
pub fn could_be_a_row(line: &FileRow, board_width: usize) -> bool {
    let is_bad: Vec<bool> =
        line.fields.iter().map(|field| !number::is_number(&field.text)).collect();
    is_bad.len() >= board_width.max(2)
        && is_bad.iter().filter(|&&is_bad| is_bad).count() == 1
        && is_bad != [true, false]
}

/// "Board 7" does, but "O,1,2" is a row whose first value is mistyped.
fn starts_with_a_label(line: &str) -> bool {
    let Some(first) = words(line).next() else { return false };
    let goes_on_as_a_row = words(line).count() > 2 && words(line).skip(1).all(looks_numeric);
    !looks_numeric(first) && !goes_on_as_a_row
}

/// Too many letters for a slip of the finger: "week".
fn is_prose(word: &str) -> bool {
    !has_digit(word) && word.chars().filter(|c| c.is_alphabetic()).count() > 2
}

/// "2026-12-25" or "25/12/26".
fn is_date(word: &str) -> bool {
    has_digit(word) && word.matches(['-', '/']).count() == 2
}

/// "4x4".
fn is_a_size(line: &str) -> bool {
    let Some((rows, cols)) = line.trim_matches(is_filler).split_once(['x', 'X', '×']) else {
        return false;
    };
    rows.trim().parse::<u8>().is_ok() && cols.trim().parse::<u8>().is_ok()
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_filler).filter(|word| !word.is_empty())
}

fn has_digit(word: &str) -> bool {
    word.contains(|c: char| c.is_ascii_digit())
}

fn is_filler(c: char) -> bool {
    c.is_whitespace() || ",;|\"".contains(c)
}

fn looks_numeric(word: &str) -> bool {
    word.trim_start_matches(['-', '−', '+', '\'', '=']).starts_with(|c: char| c.is_ascii_digit())
}

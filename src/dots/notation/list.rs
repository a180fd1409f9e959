//! Lists of moves: dot numbers (`4-5`), dot names (`b1-c1`) or midpoints (`g6`).

use super::{BadNotation, DotPair, IllegalMove};
use crate::dots::{Game, Grid, Line};

const FORMS: &str =
    "a move is two neighbouring dots, like 0-1 or b1-c1, or a line's middle, like g6";

/// Plays the moves on in `game`.
pub fn read(text: &str, mut game: Game) -> Result<Game, BadNotation> {
    let mut rest = text;
    loop {
        rest = past_the_filler(rest);
        if rest.is_empty() {
            return Ok(game);
        }
        let place = format!("move {}", game.moves().len() + 1);
        let Some((line, after)) = numbers(rest, game.grid()).or_else(|| names(rest, game.grid()))
        else {
            return Err(BadNotation::at(
                place,
                rest.split_whitespace().next().unwrap_or_default(),
                FORMS,
            ));
        };
        let token = &rest[..rest.len() - after.len()];
        match line
            .and_then(|line| game.open_line(game.name(line)).map_err(|cause| cause.to_string()))
        {
            Ok(line) => game.play(line),
            Err(cause) => return Err(BadNotation::at(place, token, cause)),
        };
        rest = after;
    }
}

/// A line or why it is none, and the text after it. `None` if the text is not in this form.
type Found<'a> = Option<(Result<Line, String>, &'a str)>;

fn numbers(text: &str, grid: Grid) -> Found<'_> {
    let (one, rest) = number(text)?;
    let (other, rest) = number(rest.trim_start_matches(|sign| is_a_gap(sign) || sign == '-'))?;
    let line =
        DotPair(one.min(other), one.max(other)).line(grid).map_err(|cause| cause.to_string());
    Some((line, rest.strip_prefix('-').unwrap_or(rest)))
}

fn names(text: &str, grid: Grid) -> Found<'_> {
    let (one, rest) = place(text)?;
    let Some(rest) = rest.trim_start().strip_prefix('-') else {
        return Some((midpoint(one, grid), rest));
    };
    let (other, rest) = place(rest.trim_start())?;
    Some((between(one, other, grid), rest))
}

/// A column from 0 at the left, and a row from 1 at the bottom.
type Place = (usize, usize);

fn midpoint((col, row): Place, grid: Grid) -> Result<Line, String> {
    let rows = 2 * grid.rows() - 1;
    let line = rows.checked_sub(row).and_then(|from_the_top| grid.line_at(from_the_top, col));
    line.ok_or_else(|| format!("that is not the middle of a line on {grid} dots, whose rows are 1 to {rows}. Check --size, which counts dots"))
}

fn between(one: Place, other: Place, grid: Grid) -> Result<Line, String> {
    let dot = |(col, row): Place| {
        let is_there = col < grid.cols() && (1..=grid.rows()).contains(&row);
        is_there.then(|| ((grid.rows() - row) * grid.cols() + col) as u32)
    };
    let (one, other) = dot(one).zip(dot(other)).ok_or_else(|| {
        format!("there is no such dot on {grid} dots. Check --size, which counts dots")
    })?;
    DotPair(one.min(other), one.max(other)).line(grid).map_err(|cause| match cause {
        IllegalMove::SameDot => cause.to_string(),
        _ => "those dots are not neighbours: lines go across or down".to_owned(),
    })
}

fn place(text: &str) -> Option<(Place, &str)> {
    let letter = text.bytes().next().filter(u8::is_ascii_alphabetic)?.to_ascii_lowercase();
    let (mut row, mut rest) = number(text[1..].trim_start_matches('\n'))?;
    // A long row of midpoints may be wrapped anywhere, even within a number.
    if let Some((digit @ ..10, after)) = rest.strip_prefix('\n').and_then(number)
        && !after.starts_with(['.', ')'])
    {
        (row, rest) = (row.checked_mul(10)?.checked_add(digit)?, after);
    }
    Some(((usize::from(letter - b'a'), row as usize), rest))
}

fn number(text: &str) -> Option<(u32, &str)> {
    let rest = text.trim_start_matches(|sign: char| sign.is_ascii_digit());
    Some((text[..text.len() - rest.len()].parse().ok()?, rest))
}

/// Gaps, and move numbers like `12.` or `12)`.
fn past_the_filler(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(is_a_gap);
        match number(text).and_then(|(_, rest)| rest.strip_prefix(['.', ')'])) {
            Some(rest) => text = rest.trim_start_matches('.'),
            None => return text,
        }
    }
}

fn is_a_gap(sign: char) -> bool {
    sign.is_whitespace() || ",;".contains(sign)
}

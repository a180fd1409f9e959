//! Lists of moves: dot numbers (`4-5`), dot names (`b1-c1`) or midpoints (`g6`).

use super::{BadNotation, DotPair, IllegalMove};
use crate::dots::{Game, Grid, Line};

const RESIGNATIONS: [&str; 3] = ["resigned", "resigns", "resign"];

/// A column from 0 at the left, and a row from 1 at the bottom.
pub type Place = (usize, usize);

/// A line as somebody names it. Whether there is one depends on the grid.
#[derive(Clone, Copy)]
pub enum Named {
    Numbers(DotPair),
    Between(Place, Place),
    Midpoint(Place),
}

pub struct List<'a> {
    /// Each with its own text.
    pub moves: Vec<(&'a str, Named)>,
    /// From the first thing that is no move.
    pub rest: &'a str,
}

impl<'a> List<'a> {
    pub fn split(text: &'a str) -> Self {
        let (mut moves, mut rest) = (Vec::new(), past_the_filler(text));
        while let Some((named, after)) = numbers(rest).or_else(|| names(rest)) {
            moves.push((rest[..rest.len() - after.len()].trim_end(), named));
            rest = past_the_filler(after);
        }
        Self { moves, rest }
    }

    /// One game, which may end in `resign`.
    pub fn of_a_game(text: &'a str) -> Result<Self, BadNotation> {
        let mut list = Self::split(text);
        let (mut games, mut rest) = (1, list.rest);
        while let Some(after) = past_a_resignation(rest) {
            let next = Self::split(after);
            games += usize::from(!next.moves.is_empty());
            rest = next.rest;
        }
        list.rest = rest;
        if games > 1 { Err(BadNotation::Several(games)) } else { Ok(list) }
    }

    /// Plays the moves on in `game`.
    pub fn play(&self, mut game: Game) -> Result<Game, BadNotation> {
        let place = |game: &Game| format!("move {}", game.moves().len() + 1);
        for &(token, named) in &self.moves {
            let line = named
                .open_line(&game)
                .map_err(|cause| BadNotation::at(place(&game), token, cause))?;
            game.play(line);
        }
        match self.rest.split_whitespace().next() {
            Some(token) => Err(BadNotation::at(place(&game), token, IllegalMove::Unreadable)),
            None => Ok(game),
        }
    }
}

impl Named {
    pub fn open_line(self, game: &Game) -> Result<Line, IllegalMove> {
        game.open_line(game.name(self.line(game.grid())?))
    }

    pub fn line(self, grid: Grid) -> Result<Line, IllegalMove> {
        match self {
            Self::Numbers(pair) => pair.line(grid),
            Self::Between(one, other) => between(one, other, grid),
            Self::Midpoint((col, row)) => {
                let from_the_top = (2 * grid.rows() - 1).checked_sub(row);
                from_the_top
                    .and_then(|row| grid.line_at(row, col))
                    .ok_or(IllegalMove::NoMidpoint(grid))
            }
        }
    }
}

fn between(one: Place, other: Place, grid: Grid) -> Result<Line, IllegalMove> {
    let dot = |(col, row): Place| {
        let is_there = col < grid.cols() && (1..=grid.rows()).contains(&row);
        is_there.then(|| ((grid.rows() - row) * grid.cols() + col) as u32)
    };
    let (one, other) = dot(one).zip(dot(other)).ok_or(IllegalMove::NoSuchDot(grid))?;
    DotPair(one.min(other), one.max(other)).line(grid).map_err(|cause| match cause {
        IllegalMove::SameDot => cause,
        _ => IllegalMove::NamesApart,
    })
}

/// The move, and the text after it.
fn numbers(text: &str) -> Option<(Named, &str)> {
    let (one, rest) = number(text)?;
    let (other, rest) = number(rest.trim_start_matches(|sign| is_a_gap(sign) || sign == '-'))?;
    let pair = DotPair(one.min(other), one.max(other));
    Some((Named::Numbers(pair), rest.trim_start_matches(' ').strip_prefix('-').unwrap_or(rest)))
}

fn names(text: &str) -> Option<(Named, &str)> {
    let (one, rest) = place(text)?;
    let Some(rest) = rest.trim_start().strip_prefix('-') else {
        return Some((Named::Midpoint(one), rest));
    };
    let (other, rest) = place(rest.trim_start())?;
    Some((Named::Between(one, other), rest))
}

pub fn place(text: &str) -> Option<(Place, &str)> {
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

pub fn number(text: &str) -> Option<(u32, &str)> {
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

fn past_a_resignation(text: &str) -> Option<&str> {
    let past = |word: &&str| {
        text.split_at_checked(word.len()).filter(|(start, _)| start.eq_ignore_ascii_case(word))
    };
    RESIGNATIONS.iter().find_map(past).map(|(_, after)| after.trim_start_matches('.'))
}

fn is_a_gap(sign: char) -> bool {
    sign.is_whitespace() || ",;".contains(sign)
}

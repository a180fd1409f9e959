//! Games and positions as players write them. `docs/formats.md` describes each notation.

mod diagram;
mod list;
mod pair;
mod record;
#[cfg(test)]
mod tests;

pub use pair::{DotPair, IllegalMove};

use super::{Game, Grid, Player};
use crate::text::quoted;

/// What the text itself may not say.
#[derive(Clone, Copy)]
pub struct Setting {
    pub size: Option<Grid>,
    /// Who made the first move of a list.
    pub first: Player,
    /// In a diagram.
    pub to_move: Player,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadNotation {
    #[error("{place}, {}: {cause}", quoted(token))]
    Token { place: String, token: String, cause: String },
    #[error(
        "a list of moves does not say how large the grid is: give --size, in dots (6 for 5×5 boxes)"
    )]
    NoSize,
    #[error("this is on {found} dots, but --size is {asked}: leave --size out")]
    OtherSize { found: Grid, asked: Grid },
    #[error(
        "this is a diagram, which has no moves: give it to `dots solve` or `dots analyse` with --position"
    )]
    Diagram,
}

impl BadNotation {
    fn at(place: impl ToString, token: &str, cause: impl ToString) -> Self {
        Self::Token { place: place.to_string(), token: token.to_owned(), cause: cause.to_string() }
    }
}

/// Any notation.
pub fn read(text: &str, setting: Setting) -> Result<Game, BadNotation> {
    let text = tidied(text);
    if !diagram::is_one(&text) {
        return read_moves(&text, setting);
    }
    let game = diagram::read(&text, setting.to_move)?;
    settled(Some(game.grid()), setting.size).map(|_| game)
}

/// Any notation but a diagram.
pub fn read_moves(text: &str, setting: Setting) -> Result<Game, BadNotation> {
    let text = tidied(text);
    if diagram::is_one(&text) {
        Err(BadNotation::Diagram)
    } else if text.contains('[') {
        record::read(&text, setting)
    } else {
        list::read(&text, Game::new(settled(None, setting.size)?, setting.first))
    }
}

fn settled(found: Option<Grid>, asked: Option<Grid>) -> Result<Grid, BadNotation> {
    match (found, asked) {
        (Some(found), Some(asked)) if found != asked => {
            Err(BadNotation::OtherSize { found, asked })
        }
        _ => found.or(asked).ok_or(BadNotation::NoSize),
    }
}

/// Undoes what editors, web pages and word processors do to text.
fn tidied(text: &str) -> String {
    let plain = |sign: char| match sign {
        '\u{feff}' | '\u{200b}' | '\x1a' => None,
        '\r' => Some('\n'),
        '\u{a0}' | '\u{202f}' => Some(' '),
        '‐'..='―' | '−' => Some('-'),
        other => Some(other),
    };
    text.replace("\r\n", "\n").chars().filter_map(plain).collect()
}

//! Little Golem's records: tags like `[Size "5"]`, and then turns like `;b[hdb]`.

use super::{BadNotation, Setting, settled};
use crate::dots::{Game, Grid, Line};

pub fn read(text: &str, setting: Setting) -> Result<Game, BadNotation> {
    let (size, turns) = tags(text)?;
    let mut game = Game::new(settled(size, setting.size)?, setting.first);
    let turns: String =
        turns.chars().filter(|sign| !sign.is_whitespace() && !"()".contains(*sign)).collect();
    let mut first_colour = None;
    for (turn, number) in
        turns.split_inclusive(']').map(|turn| turn.trim_start_matches([';', ','])).zip(1..)
    {
        let refuse = |token: &str, cause: &dyn ToString| {
            BadNotation::at(format!("turn {number}"), token, cause.to_string())
        };
        let lowered = turn.to_ascii_lowercase();
        let (colour, lines) = match lowered.strip_suffix(']').and_then(|turn| turn.split_once('['))
        {
            Some((_, "resign" | "draw")) => break,
            Some((colour @ ("b" | "r" | "w"), lines)) if lines.is_ascii() => {
                (colour.to_owned(), lines)
            }
            None if turn.is_empty() => break,
            _ => return Err(refuse(turn, &"a turn is a colour and its lines, like ;b[hdb]")),
        };
        let by = if *first_colour.get_or_insert(colour.clone()) == colour {
            setting.first
        } else {
            setting.first.other()
        };
        for start in (0..lines.len()).step_by(3) {
            let token = &lines[start..lines.len().min(start + 3)];
            let cause = format!(
                "a line is h or v, and then the row and the column of a dot of {} dots, as letters",
                game.grid()
            );
            let line = line(token, game.grid()).ok_or_else(|| refuse(token, &cause))?;
            let line = game.open_line(game.name(line)).map_err(|cause| refuse(token, &cause))?;
            if game.play(line).by != by {
                return Err(refuse(token, &"by the rules it is the other colour's move"));
            }
        }
    }
    Ok(game)
}

/// The size in dots if a tag gives it, and the text after the tags.
fn tags(text: &str) -> Result<(Option<Grid>, &str), BadNotation> {
    let (mut size, mut rest) = (None, text.trim_start());
    while let Some(tag) = rest.strip_prefix('[') {
        let end = tag
            .lines()
            .next()
            .and_then(|line| line.find("\"]").map(|end| end + 1).or(line.find(']')));
        let (tag, after) =
            tag.split_at(end.ok_or_else(|| BadNotation::at("a tag", rest, "it has no closing ]"))?);
        let (name, value) = tag.split_once([' ', '"']).unwrap_or((tag, ""));
        if name.eq_ignore_ascii_case("size") {
            let cause = "it counts boxes, from 1 to 11 rows of 1 to 15";
            size = Some(
                in_dots(value.trim_matches([' ', '"']))
                    .ok_or_else(|| BadNotation::at("the Size tag", value, cause))?,
            );
        }
        rest = after[1..].trim_start();
    }
    Ok((size, rest))
}

fn in_dots(boxes: &str) -> Option<Grid> {
    let (rows, cols) = boxes.split_once(['x', 'X', '×']).unwrap_or((boxes, boxes));
    let [rows, cols] =
        [rows, cols].map(|side| side.trim().parse::<u8>().ok().map(|boxes| usize::from(boxes) + 1));
    Grid::new(rows?, cols?).and_then(Grid::playable).ok()
}

fn line(token: &str, grid: Grid) -> Option<Line> {
    let &[way, row @ b'a'..=b'z', col @ b'a'..=b'z'] = token.as_bytes() else { return None };
    let [row, col] = [row, col].map(|letter| 2 * usize::from(letter - b'a'));
    match way {
        b'h' => grid.line_at(row, col + 1),
        b'v' => grid.line_at(row + 1, col),
        _ => None,
    }
}

//! Pictures of a position, in cells of any size. A dot is a `+`, or its number as this program
//! prints it. Words above and below are passed over.

use super::BadNotation;
use crate::dots::{Game, Grid, Player, Position};
use crate::text::Keyword;

const LEVEL: &str = "-=_─━═";
const UPRIGHT: &str = "|#│┃║";

/// A line of the text that is a row of dots.
struct Dots {
    /// From 0.
    line: usize,
    /// Where each dot's last character is.
    columns: Vec<usize>,
    /// Whether each dot but the last is joined to the next.
    joined: Vec<bool>,
}

pub fn is_one(text: &str) -> bool {
    text.lines().any(|line| line.matches('+').count() >= 2 && Dots::of(0, line, 0).is_some())
        || rows_of(text).len() >= 2
}

pub fn read(text: &str, to_move: Player) -> Result<Game, BadNotation> {
    let (lines, rows): (Vec<&str>, _) = (text.lines().collect(), rows_of(text));
    let refuse = |line: usize, cause: &str| {
        BadNotation::at(format!("line {}", line + 1), lines[line].trim(), cause)
    };
    let [first, .., last] = &rows[..] else {
        return Err(refuse(
            rows.first().map_or(0, |row| row.line),
            "a diagram has at least two rows of dots",
        ));
    };
    if let Some(penalty) = lines[..first.line]
        .iter()
        .position(|line| line.trim().parse::<i64>().is_ok_and(|number| number != 0))
    {
        return Err(refuse(penalty, "this is a penalty, and only 0 is understood"));
    }
    if let Some(stray) = (last.line + 1..lines.len()).find(|&line| {
        lines[line].trim_start().starts_with(|sign| sign == '+' || UPRIGHT.contains(sign))
    }) {
        return Err(refuse(stray, "this is no row of dots, and none follows it"));
    }
    // A paste often loses the spaces before its first line, so only the others have to line up.
    let is_odd = |row: &&Dots| {
        row.columns.len() != last.columns.len()
            || (row.line > first.line && row.columns != last.columns)
    };
    if let Some(odd) = rows.iter().find(is_odd) {
        return Err(refuse(odd.line, "its dots are not above those of the last row"));
    }
    let grid = Grid::new(rows.len(), last.columns.len())
        .and_then(Grid::playable)
        .map_err(|_| refuse(first.line, "a grid has at most 12 rows of 16 dots"))?;

    let (mut position, mut letters) = (Position::empty(grid), Vec::new());
    for (row, dots) in rows.iter().enumerate() {
        for col in (0..dots.joined.len()).filter(|&col| dots.joined[col]) {
            position.draw(grid.line_right_of(row, col));
        }
        let next_row = rows.get(row + 1).map_or(0, |below| below.line);
        for (line, text) in lines.iter().enumerate().take(next_row).skip(dots.line + 1) {
            for (column, sign) in
                signs(text).into_iter().enumerate().filter(|&(_, sign)| sign != ' ')
            {
                let refuse = move |cause| {
                    BadNotation::at(
                        format!("line {}, column {}", line + 1, column + 1),
                        &sign.to_string(),
                        cause,
                    )
                };
                match (last.columns.binary_search(&column), Player::find(&sign.to_string())) {
                    (Ok(col), _)
                        if UPRIGHT.contains(sign)
                            && position.is_drawn(grid.line_below(row, col)) => {}
                    (Ok(col), _) if UPRIGHT.contains(sign) => {
                        position = position.after(grid.line_below(row, col));
                    }
                    (Err(next @ 1..), Some(owner)) if next < grid.cols() => {
                        letters.push((grid.box_at(row, next - 1), owner, refuse))
                    }
                    _ => {
                        return Err(refuse(
                            "under a dot there is a | or nothing, and in a box A, B or nothing",
                        ));
                    }
                }
            }
        }
    }

    let mut owners = vec![None; grid.box_count()];
    for (index, owner, refuse) in letters {
        let index = index
            .filter(|&index| position.missing_sides(index) == 0)
            .ok_or_else(|| refuse("this box has an owner, but is not closed"))?;
        if owners[index].replace(owner).is_some_and(|other| other != owner) {
            return Err(refuse("this box has two owners"));
        }
    }
    Ok(Game::set_up(position, owners, to_move))
}

/// Numbered dots count up from 0, which a list of moves hardly does with the gaps of a diagram.
fn rows_of(text: &str) -> Vec<Dots> {
    let (mut rows, mut dots_so_far) = (Vec::new(), 0);
    for (index, line) in text.lines().enumerate() {
        if let Some(row) = Dots::of(index, line, dots_so_far) {
            dots_so_far += row.columns.len();
            rows.push(row);
        }
    }
    rows
}

impl Dots {
    fn of(line: usize, text: &str, first_number: usize) -> Option<Self> {
        let signs = signs(text);
        let (mut row, mut column) = (Self { line, columns: Vec::new(), joined: Vec::new() }, 0);
        let is_gap = |sign: char| sign == ' ' || LEVEL.contains(sign);
        while let Some(gap) = signs[column..].iter().position(|&sign| !is_gap(sign)) {
            let start = column + gap;
            let length = signs[start..].iter().take_while(|&&sign| !is_gap(sign)).count();
            let dot: String = signs[start..start + length].iter().collect();
            let is_next_number =
                dot == (first_number + row.columns.len()).to_string() && (gap >= 2 || column == 0);
            if dot != "+" && !is_next_number {
                return None;
            }
            if column > 0 {
                row.joined.push(signs[column..start].iter().any(|&sign| sign != ' '));
            }
            column = start + length;
            row.columns.push(column - 1);
        }
        (row.columns.len() >= 2).then_some(row)
    }
}

/// By column, with tabs as a terminal shows them.
fn signs(line: &str) -> Vec<char> {
    let mut signs = Vec::new();
    for sign in line.chars() {
        match sign {
            '\t' => signs.resize((signs.len() + 1).next_multiple_of(8), ' '),
            _ => signs.push(sign),
        }
    }
    signs
}

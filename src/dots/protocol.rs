//! How a program is told a position and names its move: the protocol of CodinGame's Dots and Boxes
//! arena. `docs/bots.md` describes it. The grid is square, and its side is counted in boxes.

use super::{Game, Grid, Line, Player, Position};

/// In the order of [`Grid::sides`].
const SIDES: [char; 4] = ['T', 'B', 'L', 'R'];
/// The order in which a box's open sides are listed.
const LISTED: [usize; 4] = [2, 0, 3, 1];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadMove {
    Unreadable,
    /// Off the grid, or drawn already.
    Illegal,
}

/// What a program reads first.
pub fn opening(game: &Game, player: Player) -> String {
    let letter = if player == game.first() { Player::A } else { Player::B };
    format!("{}\n{letter}\n", side_of(game.grid()))
}

/// What the player to move reads.
pub fn turn(game: &Game) -> String {
    let (grid, position, mover) = (game.grid(), game.position(), game.to_move());
    let mut text = format!(
        "{} {}\n{}\n",
        game.score()[mover],
        game.score()[mover.other()],
        position.open_boxes()
    );
    for index in (0..grid.box_count()).filter(|&index| position.missing_sides(index) > 0) {
        let open = LISTED.iter().filter(|&&side| !position.is_drawn(grid.sides(index)[side]));
        text += &format!(
            "{} {}\n",
            name_of_box(grid, index),
            open.map(|&side| SIDES[side]).collect::<String>()
        );
    }
    text
}

/// The game of a [`turn`], with A to move. `boxes` are its lines like `B1 LTR`.
pub fn read_turn(grid: Grid, scores: [usize; 2], boxes: &[String]) -> Option<Game> {
    let mut open = Vec::new();
    for text in boxes {
        let [name, sides] = text.split_whitespace().collect::<Vec<_>>()[..] else { return None };
        for side in sides.chars() {
            open.push(line_named(grid, name, side).ok()?);
        }
    }
    let mut position = Position::empty(grid);
    for line in grid.lines().filter(|line| !open.contains(line)) {
        position.draw(line);
    }
    // Only how many boxes each has matters, not which.
    let mut owners =
        std::iter::repeat_n(Player::A, scores[0]).chain(std::iter::repeat_n(Player::B, scores[1]));
    let owner = |index| (position.missing_sides(index) == 0).then(|| owners.next()).flatten();
    let owners = (0..grid.box_count()).map(owner).collect();
    Some(Game::set_up(position, owners, Player::A))
}

/// Like `B1 T`.
pub fn name_of_move(grid: Grid, line: Line) -> String {
    let index = grid.beside(line).into_iter().flatten().next().expect("every line is beside a box");
    let side = grid.sides(index).iter().position(|&side| side == line).unwrap_or_default();
    format!("{} {}", name_of_box(grid, index), SIDES[side])
}

/// A box and a side, and then anything after `MSG`.
pub fn read_move(position: &Position, text: &str) -> Result<Line, BadMove> {
    let words: Vec<&str> = text.split_whitespace().take_while(|&word| word != "MSG").collect();
    let [name, side] = words[..] else { return Err(BadMove::Unreadable) };
    let line = line_named(position.grid(), name, side.parse().map_err(|_| BadMove::Unreadable)?)?;
    if position.is_drawn(line) { Err(BadMove::Illegal) } else { Ok(line) }
}

fn side_of(grid: Grid) -> usize {
    grid.cols() - 1
}

/// A letter for its column from the left, and a number for its row from the bottom.
fn name_of_box(grid: Grid, index: usize) -> String {
    let side = side_of(grid);
    format!("{}{}", char::from(b'A' + (index % side) as u8), side - index / side)
}

fn line_named(grid: Grid, name: &str, side: char) -> Result<Line, BadMove> {
    let letter = name.bytes().next().filter(u8::is_ascii_alphabetic).ok_or(BadMove::Unreadable)?;
    let from_the_bottom: usize = name[1..].parse().map_err(|_| BadMove::Unreadable)?;
    let side = SIDES
        .iter()
        .position(|known| known.eq_ignore_ascii_case(&side))
        .ok_or(BadMove::Unreadable)?;
    let col = usize::from(letter.to_ascii_uppercase() - b'A');
    let index = side_of(grid).checked_sub(from_the_bottom).and_then(|row| grid.box_at(row, col));
    Ok(grid.sides(index.ok_or(BadMove::Illegal)?)[side])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dots::DotPair;

    /// B has closed the top left box of 2×2, and moves again.
    fn game() -> Game {
        Game::replay(Grid::new(3, 3).unwrap(), Player::A, DotPair::list("0-1 0-3 1-4 3-4").unwrap())
            .unwrap()
    }

    #[test]
    fn rows_count_from_the_bottom_and_the_movers_score_comes_first() {
        assert_eq!(
            opening(&game(), Player::B) + &turn(&game()),
            "2\nB\n1 0\n3\nB2 TRB\nA1 LRB\nB1 LTRB\n"
        );
        let boxes = ["B2 TRB", "A1 LRB", "B1 LTRB"].map(String::from);
        assert_eq!(turn(&read_turn(game().grid(), [1, 0], &boxes).unwrap()), turn(&game()));
    }

    #[test]
    fn a_move_is_read_from_either_of_its_boxes() {
        let game = game();
        let read = |text| read_move(game.position(), text).map(|line| game.name(line));
        for text in ["B1 T", "B2 B MSG hello there", "  b1\tt \r"] {
            assert_eq!(read(text), Ok(DotPair(4, 5)), "{text}");
        }
        for text in ["A2 T", "C1 T", "A3 T", "A0 T"] {
            assert_eq!(read(text), Err(BadMove::Illegal), "{text}");
        }
        for text in ["B1", "B1 X", "B1 TR", "4 5", "B1 T now", "é1 T"] {
            assert_eq!(read(text), Err(BadMove::Unreadable), "{text}");
        }
        for line in game.position().open_lines() {
            assert_eq!(read_move(game.position(), &name_of_move(game.grid(), line)), Ok(line));
        }
    }
}

//! One game: who moves, who owns which box, and the moves so far.

use super::{DotPair, Grid, IllegalMove, Line, PerPlayer, Player, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Played {
    pub by: Player,
    pub line: Line,
    pub boxes: u8,
}

#[derive(Debug, thiserror::Error)]
#[error("move {number}: {cause}")]
pub struct IllegalGame {
    number: usize,
    cause: IllegalMove,
}

#[derive(Clone, Debug)]
pub struct Game {
    position: Position,
    first: Player,
    to_move: Player,
    owners: Vec<Option<Player>>,
    score: PerPlayer<u32>,
    moves: Vec<Played>,
    /// Where it began, if that was a diagram.
    start: Option<Box<Game>>,
}

impl Game {
    pub fn new(grid: Grid, first: Player) -> Self {
        Self {
            position: Position::empty(grid),
            first,
            to_move: first,
            owners: vec![None; grid.box_count()],
            score: PerPlayer::default(),
            moves: Vec::new(),
            start: None,
        }
    }

    /// A game that begins with lines drawn. A closed box may have no owner, and then counts for nobody.
    pub fn set_up(position: Position, owners: Vec<Option<Player>>, to_move: Player) -> Self {
        let score =
            PerPlayer(Player::BOTH.map(|player| {
                owners.iter().filter(|&&owner| owner == Some(player)).count() as u32
            }));
        let start = Self { owners, score, ..Self::new(position.grid(), to_move) };
        let start = Self { position, ..start };
        Self { start: Some(Box::new(start.clone())), ..start }
    }

    /// Whether its moves alone give its position.
    pub fn began_empty(&self) -> bool {
        self.start.is_none()
    }

    pub fn replay(
        grid: Grid,
        first: Player,
        moves: impl IntoIterator<Item = DotPair>,
    ) -> Result<Self, IllegalGame> {
        let mut game = Self::new(grid, first);
        for (pair, number) in moves.into_iter().zip(1..) {
            game.play(game.open_line(pair).map_err(|cause| IllegalGame { number, cause })?);
        }
        Ok(game)
    }

    pub fn grid(&self) -> Grid {
        self.position.grid()
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn first(&self) -> Player {
        self.first
    }

    pub fn to_move(&self) -> Player {
        self.to_move
    }

    pub fn owner(&self, box_index: usize) -> Option<Player> {
        self.owners[box_index]
    }

    pub fn score(&self) -> PerPlayer<u32> {
        self.score
    }

    /// A player's boxes less the other's.
    pub fn lead(&self, player: Player) -> i32 {
        self.score.lead(player)
    }

    pub fn leader(&self) -> Option<Player> {
        self.score.leader()
    }

    pub fn moves(&self) -> &[Played] {
        &self.moves
    }

    /// The moves at the end that one player made in a row.
    pub fn last_turn(&self) -> &[Played] {
        self.moves.chunk_by(|one, next| one.by == next.by).next_back().unwrap_or_default()
    }

    pub fn pairs(&self) -> impl Iterator<Item = DotPair> {
        self.moves.iter().map(|played| self.name(played.line))
    }

    pub fn name(&self, line: Line) -> DotPair {
        DotPair::of(line, self.grid())
    }

    pub fn is_over(&self) -> bool {
        self.position.open_count() == 0
    }

    /// The line between two dots, if it may be drawn now.
    pub fn open_line(&self, pair: DotPair) -> Result<Line, IllegalMove> {
        let line = pair.line(self.grid())?;
        if self.position.is_drawn(line) { Err(IllegalMove::AlreadyDrawn(pair)) } else { Ok(line) }
    }

    /// Draws an open line. Closing a box scores and keeps the turn.
    pub fn play(&mut self, line: Line) -> Played {
        let played = Played { by: self.to_move, line, boxes: self.position.draw(line) };
        for box_index in self.grid().beside(line).into_iter().flatten() {
            if self.position.missing_sides(box_index) == 0 {
                self.owners[box_index] = Some(played.by);
            }
        }
        self.score[played.by] += u32::from(played.boxes);
        if played.boxes == 0 {
            self.to_move = played.by.other();
        }
        self.moves.push(played);
        played
    }

    /// At the start, and after each move.
    pub fn positions(&self) -> Vec<Position> {
        let mut positions = vec![self.rewound_to(0).position];
        for (played, before) in self.moves.iter().zip(0..) {
            positions.push(positions[before].after(played.line));
        }
        positions
    }

    /// The game as it stood after its first `count` moves.
    pub fn rewound_to(&self, count: usize) -> Self {
        let mut game = match &self.start {
            Some(start) => Self { start: Some(start.clone()), ..Self::clone(start) },
            None => Self::new(self.grid(), self.first),
        };
        for played in &self.moves[..count] {
            game.play(played.line);
        }
        game
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(size: &str, moves: &str) -> Game {
        Game::replay(size.parse().unwrap(), Player::A, DotPair::list(moves).unwrap()).unwrap()
    }

    #[test]
    fn one_line_can_close_two_boxes() {
        let game = after("2x3", "0-1 1-2 3-4 4-5 0-3 2-5 4-1");
        assert_eq!((game.score().0, game.is_over()), ([2, 0], true));
    }

    #[test]
    fn closing_a_box_keeps_the_turn() {
        let game = after("3", "0-1 0-3 1-4 3-4");
        assert_eq!(
            (game.score().0, game.to_move(), game.owner(0)),
            ([0, 1], Player::B, Some(Player::B))
        );
    }

    #[test]
    fn each_kind_of_illegal_move_has_its_own_reason() {
        let game = after("4", "2-6");
        let reason = |text: &str| text.parse().and_then(|pair| game.open_line(pair)).unwrap_err();
        assert_eq!(reason("6 2"), IllegalMove::AlreadyDrawn(DotPair(2, 6)));
        assert_eq!(reason("0 5"), IllegalMove::Diagonal(DotPair(0, 5)));
        assert_eq!(reason("3 4"), IllegalMove::NotNeighbours(DotPair(3, 4)));
        assert_eq!(reason("15 16"), IllegalMove::OffGrid { dot: 16, last: 15 });
        assert_eq!(reason("7 7"), IllegalMove::SameDot);
        assert_eq!(reason("-1 0"), IllegalMove::Unreadable);
    }
}

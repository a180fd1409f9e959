//! Which lines are drawn. That is all that matters to the rest of a game.

use super::{Grid, Line};

#[derive(Clone, Debug)]
pub struct Position {
    grid: Grid,
    drawn: Vec<bool>,
    open_count: usize,
    /// By box.
    missing_sides: Vec<u8>,
}

impl Position {
    pub fn empty(grid: Grid) -> Self {
        Self {
            grid,
            drawn: vec![false; grid.line_count()],
            open_count: grid.line_count(),
            missing_sides: vec![4; grid.box_count()],
        }
    }

    pub fn grid(&self) -> Grid {
        self.grid
    }

    pub fn is_drawn(&self, line: Line) -> bool {
        self.drawn[line.index()]
    }

    pub fn open_lines(&self) -> impl Iterator<Item = Line> {
        self.grid.lines().filter(|&line| !self.is_drawn(line))
    }

    pub fn open_count(&self) -> usize {
        self.open_count
    }

    pub fn open_boxes(&self) -> usize {
        self.missing_sides.iter().filter(|&&missing| missing > 0).count()
    }

    /// The open lines, with those of a chain counted as one: how much there is left to decide.
    pub fn choices(&self) -> usize {
        self.open_count.saturating_sub(
            self.missing_sides.iter().filter(|&&missing| matches!(missing, 1 | 2)).count(),
        )
    }

    pub fn safe_lines(&self) -> impl Iterator<Item = Line> {
        self.open_lines().filter(|&line| self.is_safe(line))
    }

    pub fn missing_sides(&self, box_index: usize) -> u8 {
        self.missing_sides[box_index]
    }

    pub fn open_sides(&self, box_index: usize) -> impl Iterator<Item = Line> {
        self.grid.sides(box_index).into_iter().filter(|&line| !self.is_drawn(line))
    }

    pub fn closes_a_box(&self, line: Line) -> bool {
        self.fewest_missing_beside(line) == 1
    }

    /// Whether an open line gives no box its third side, or its fourth.
    pub fn is_safe(&self, line: Line) -> bool {
        self.fewest_missing_beside(line) > 2
    }

    /// Draws an open line and returns how many boxes it closed.
    pub fn draw(&mut self, line: Line) -> u8 {
        debug_assert!(!self.is_drawn(line));
        self.drawn[line.index()] = true;
        self.open_count -= 1;
        let mut closed = 0;
        for box_index in self.grid.beside(line).into_iter().flatten() {
            self.missing_sides[box_index] -= 1;
            closed += u8::from(self.missing_sides[box_index] == 0);
        }
        closed
    }

    pub fn after(&self, line: Line) -> Self {
        let mut next = self.clone();
        next.draw(line);
        next
    }

    fn fewest_missing_beside(&self, line: Line) -> u8 {
        let boxes = self.grid.beside(line).into_iter().flatten();
        boxes.map(|box_index| self.missing_sides[box_index]).fold(4, u8::min)
    }
}

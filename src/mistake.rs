//! A mistake, in either game.

/// A choice that left its player less than the best one would have. `M` is the game's kind of move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake<M> {
    /// Of the move or turn, from 1.
    pub number: usize,
    /// In the game's own unit: points, or boxes.
    pub cost: i64,
    /// It threw away a win, or a draw.
    pub changed_the_result: bool,
    pub better: M,
}

/// Those that changed the result, then the costliest, then the earliest.
pub fn worst_first<M>(mut mistakes: Vec<Mistake<M>>) -> Vec<Mistake<M>> {
    mistakes.sort_by_key(|mistake| (!mistake.changed_the_result, -mistake.cost, mistake.number));
    mistakes
}

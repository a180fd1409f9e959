//! The chains and loops of a position, as a player sees them.

use super::Position;

/// A chain of so many boxes can be declined, however it is opened.
pub const LONG: usize = 3;

/// Boxes with two sides or three, joined by their open ones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chain {
    pub boxes: Vec<usize>,
    pub kind: ChainKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChainKind {
    Short,
    Long,
    Loop,
    /// It is there for the taking.
    Opened,
}

pub fn chains(position: &Position) -> Vec<Chain> {
    let grid = position.grid();
    let is_in_one = |index: usize| matches!(position.missing_sides(index), 1 | 2);
    let (mut is_seen, mut chains) = (vec![false; grid.box_count()], Vec::new());
    for first in (0..grid.box_count()).filter(|&index| is_in_one(index)) {
        let (mut boxes, mut waiting, mut has_an_end) = (Vec::new(), vec![first], false);
        while let Some(index) = waiting.pop() {
            if std::mem::replace(&mut is_seen[index], true) {
                continue;
            }
            boxes.push(index);
            for beside in position.open_sides(index).flat_map(|line| grid.beside(line)) {
                match beside.filter(|&next| is_in_one(next)) {
                    Some(next) => waiting.push(next),
                    None => has_an_end = true,
                }
            }
        }
        let kind = match boxes.len() {
            0 => continue,
            _ if boxes.iter().any(|&index| position.missing_sides(index) == 1) => ChainKind::Opened,
            _ if !has_an_end => ChainKind::Loop,
            LONG.. => ChainKind::Long,
            _ => ChainKind::Short,
        };
        chains.push(Chain { boxes, kind });
    }
    chains
}

/// The long chain rule: whether the mover gets control if the long chains come to an odd number.
///
/// Of the `L` open lines, `B − D` will close the `B` open boxes, if `D` of them close two at once.
/// Each of the other `L − B + D` ends a turn, and whoever has control plays the last turn. That
/// player declines all but the last of `C` long chains, so `D = C − 1`, plus two for each loop. So
/// the mover has control if `L − B + C − 1` is even.
pub fn mover_wants_an_odd_number(position: &Position) -> bool {
    (position.open_count() + position.open_boxes()).is_multiple_of(2)
}

//! Taking boxes without having to think.

use super::reduce::{Capture, capture, reduce};
use crate::dots::{Line, Position};

/// The lines that take boxes, up to where declining them is a choice. From such a place it takes
/// those too, since that is what was asked.
pub fn run_of_boxes(position: &Position) -> Vec<Line> {
    let (mut position, mut lines) = (position.clone(), Vec::new());
    while let Some(Capture::Free(line) | Capture::Choice { take: line, .. }) = capture(&position) {
        if !lines.is_empty() && boxes_to_decline(&position).is_some() {
            break;
        }
        position.draw(line);
        lines.push(line);
    }
    lines
}

/// How many boxes the mover may hand back now. There is no point if they are the last of the game.
pub fn boxes_to_decline(position: &Position) -> Option<i32> {
    let Capture::Choice { boxes, .. } = capture(position)? else { return None };
    (position.open_boxes() as i32 > reduce(position).offer.boxes).then_some(boxes)
}

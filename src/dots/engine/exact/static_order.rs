//! How early a link is tried, by its place in its piece. This changes how long a search takes,
//! never its answer.
//!
//! The weights here and in `move_picker` and `cut_order` were tuned by counting the work on
//! openings of 4×6 to 6×6 dots, as `benches/tune.py` does.

use super::cut_order::{CutOrder, Rank};
use crate::dots::engine::graph::{Link, RING};

/// For none, one, two and more boxes.
const BY_BOXES: [Rank; 4] = [0, -100, -100, 800];
/// For a link with none, one and two joints for ends.
const BY_JOINTS: [Rank; 3] = [300, 0, -250];
const PER_JOINT_DISSOLVED: Rank = -200;
/// A large piece is the one to take apart, up to a size at which they all are large.
const PER_LINK_OF_THE_PIECE: Rank = -11;
const LARGE: usize = 20;

/// For a link that dissolves so many joints, in a piece of so many links.
#[inline]
pub fn rank_of(link: Link, dissolved: u8, links: usize, cut_order: &CutOrder) -> Rank {
    rank_alone(link)
        + cut_order.rank_of(link)
        + PER_JOINT_DISSOLVED * Rank::from(dissolved)
        + PER_LINK_OF_THE_PIECE * links.min(LARGE) as Rank
}

#[inline]
pub fn rank_alone(link: Link) -> Rank {
    let joints = usize::from(link.ends[0] < RING) + usize::from(link.ends[1] < RING);
    BY_BOXES[usize::from(link.boxes.min(3))] + BY_JOINTS[joints]
}

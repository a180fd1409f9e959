//! Which move to try first. This changes how long a search takes, never its answer.

use super::graph::Graph;
use super::offer::Offer;

/// Lower is tried earlier.
pub fn rank(offer: Offer, rest: &Graph) -> i32 {
    offer.boxes * 100 + rest.links().len() as i32
}

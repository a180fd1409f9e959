//! What one thread has lately learnt of its moves.
//!
//! Nearly half of all moves leave the very links that another left a moment ago. Their word finds
//! such a graph here without building it or working out its shape.

use prefetch_index::prefetch_index;

use super::graph::{Graph, Link};
use super::offer::{Bounds, Offer};

/// Of the number of entries. More would no longer stay in the processor's cache.
const MOST_BITS: usize = 16;
/// Below the checked bits of a word are the packed bounds.
const CHECK_SHIFT: u32 = 16;

#[derive(Default)]
pub struct Recent(Vec<u64>);

impl Recent {
    /// Grows to what a search of this graph can use.
    pub fn make_room_for(&mut self, graph: &Graph) {
        let entries = 1 << (graph.links().len() * 2 / 3).min(MOST_BITS);
        if self.0.len() < entries {
            self.0 = vec![0; entries];
        }
    }

    pub fn prefetch_moves_of(&self, graph: &Graph) {
        for &link in graph.links() {
            prefetch_index(&self.0, self.place(graph.word_without(link)));
        }
    }

    /// What is known of the rest, once opening `link` has made `offer`.
    pub fn get(&self, graph: &Graph, link: Link, offer: Offer) -> Bounds {
        let word = graph.word_without(link);
        let entry = self.0[self.place(word)];
        let is_it = (entry ^ word) >> CHECK_SHIFT == 0;
        Bounds::unpacked(if is_it { entry as u16 } else { 0 }, graph.boxes() - offer.boxes)
    }

    pub fn put(&mut self, graph: &Graph, link: Link, offer: Offer, rest: Bounds) {
        let word = graph.word_without(link);
        let (place, packed) = (self.place(word), rest.packed(graph.boxes() - offer.boxes));
        self.0[place] = word >> CHECK_SHIFT << CHECK_SHIFT | u64::from(packed);
    }

    fn place(&self, word: u64) -> usize {
        word as usize & (self.0.len() - 1)
    }
}

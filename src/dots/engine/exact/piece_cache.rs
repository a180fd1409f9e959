//! Makes the pieces that a search needs, and caches the small ones, which it meets again and again.
//! Each thread has a cache of its own.

use std::rc::Rc;

use super::cut_order::CutOrder;
use super::free_chains::FreeChains;
use super::half_links::{HalfLinks, JointSet, Split};
use super::hashing::{GraphHasher, Key};
use super::piece::{NO_PIECE, Piece, PieceMove, Remainder};
use crate::dots::engine::graph::Graph;
use crate::dots::engine::tuning::exact::{MOST_LINKS_CACHED, MOST_PIECES_CACHED};

/// The most memory that a cached piece takes, including the allocator's overhead.
const BYTES_A_PIECE: usize = 1024;

/// One thread's cached pieces, with the working memory for making new ones.
pub struct PieceCache {
    /// A hash table with one piece in each slot. A new piece evicts the one in its slot.
    slots: Vec<(Key, Option<Rc<Piece>>)>,
    most_slots: usize,
    /// Pieces that are no longer in use, whose memory can be reused.
    spare: Vec<Rc<Piece>>,
    cut_order: CutOrder,
    pub hasher: GraphHasher,
    /// The scratch graph on which moves are played.
    graph: HalfLinks,
}

impl PieceCache {
    /// Returns an empty cache that grows to at most this many bytes.
    pub fn with_memory(bytes: usize) -> Self {
        Self {
            slots: Vec::new(),
            most_slots: (bytes / BYTES_A_PIECE).clamp(1, MOST_PIECES_CACHED),
            spare: Vec::new(),
            cut_order: CutOrder::NONE,
            hasher: GraphHasher::new(),
            graph: HalfLinks::new(),
        }
    }

    /// Plans the cuts of `graph` and makes room for its pieces. It must be called before a search.
    pub fn prepare_for(&mut self, graph: &Graph) {
        self.cut_order = CutOrder::new(graph);
        // A small graph has few pieces, and clearing a large table would take longer than solving
        // it. The size therefore doubles with every two links.
        let useful_slots = self.most_slots.min(4 << (graph.links().len() / 2).min(16));
        if self.slots.len() < useful_slots {
            self.slots = vec![(NO_PIECE, None); useful_slots];
        }
    }

    /// Returns the piece that `joints` form in `graph`, from the cache if it is there.
    pub fn get_or_make(&mut self, key: Key, graph: &HalfLinks, joints: JointSet) -> Rc<Piece> {
        self.find(key).unwrap_or_else(|| {
            self.graph.restore(graph.snapshot(joints), joints);
            self.make(key, joints)
        })
    }

    /// Returns what the piece's move at index `link` leaves, working it out if need be.
    #[inline]
    pub fn remainder(&mut self, piece: &Piece, link: usize) -> Remainder {
        piece.remainder(link).unwrap_or_else(|| self.compute_remainder(piece, link))
    }

    /// Appends to `list` the pieces that the piece's move at index `link` leaves.
    #[inline]
    pub fn add_left_by(&mut self, piece: &Piece, link: usize, list: &mut Vec<Rc<Piece>>) {
        // The move is played only if a piece is not cached, and then only once.
        let mut split = None;
        for (index, key) in self.remainder(piece, link).pieces.into_iter().enumerate() {
            if key == NO_PIECE {
                continue;
            }
            let new_piece = match self.find(key) {
                Some(cached) => cached,
                None => {
                    let split = split.get_or_insert_with(|| self.open(piece, &piece.moves[link]));
                    self.make(key, split.pieces[index])
                }
            };
            list.push(new_piece);
        }
    }

    /// Takes back a piece, and keeps its memory for reuse if nothing else holds it.
    #[inline]
    pub fn release(&mut self, piece: Rc<Piece>) {
        if Rc::strong_count(&piece) == 1 {
            self.spare.push(piece);
        }
    }

    /// Plays a move to find what it leaves, and stores that in the piece.
    #[inline(never)]
    fn compute_remainder(&mut self, piece: &Piece, link: usize) -> Remainder {
        let chosen = &piece.moves[link];
        let Split { pieces, freed } = self.open(piece, chosen);
        let mut key_of = |joints: JointSet| {
            if joints.is_empty() { NO_PIECE } else { self.hasher.key(&self.graph, joints) }
        };
        let remainder = Remainder {
            pieces: [key_of(pieces[0]), key_of(pieces[1])],
            boxes_gone: chosen.offer().boxes as u8 + freed[0] + freed[1],
            chains: FreeChains::one_of(freed[0]).with(FreeChains::one_of(freed[1])),
        };
        piece.keep_remainder(link, remainder);
        remainder
    }

    /// Plays a move on a copy of the piece in the scratch graph.
    #[inline(always)]
    fn open(&mut self, piece: &Piece, chosen: &PieceMove) -> Split {
        piece.copy_to(&mut self.graph);
        self.graph.open(chosen.half)
    }

    /// Makes the piece that `joints` form in the scratch graph, and caches it if it is small.
    fn make(&mut self, key: Key, joints: JointSet) -> Rc<Piece> {
        let mut piece = self.spare.pop().unwrap_or_default();
        let blank = Rc::get_mut(&mut piece).expect("a spare piece has no other holder");
        blank.set(key, &self.graph, joints, &self.cut_order);
        if piece.links <= MOST_LINKS_CACHED {
            let slot = self.slot(key);
            let new = (key, Some(Rc::clone(&piece)));
            if let (_, Some(old)) = std::mem::replace(&mut self.slots[slot], new) {
                self.release(old);
            }
        }
        piece
    }

    #[inline]
    fn find(&self, key: Key) -> Option<Rc<Piece>> {
        let (cached_key, piece) = &self.slots[self.slot(key)];
        if *cached_key == key { piece.clone() } else { None }
    }

    /// Returns the slot for a key, by scaling its high 32 bits to the size of the table.
    fn slot(&self, key: Key) -> usize {
        (((key >> 32) * self.slots.len() as u64) >> 32) as usize
    }
}

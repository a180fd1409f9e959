//! The pieces that one thread has met lately, and the making of new ones.

use std::rc::Rc;

use super::cut_order::CutOrder;
use super::free_chains::FreeChains;
use super::hashing::{GraphHasher, Key};
use super::piece::{NO_PIECE, Piece, PieceMove, Remainder, take_free_chains};
use crate::dots::engine::graph::Graph;

/// A larger piece is seldom met again.
const MOST_LINKS_KEPT: usize = 13;
/// More would seldom be used, and would crowd the others out of the processor's cache.
const MOST_KEPT: usize = 1 << 14;
/// At most, with what the allocator adds.
const BYTES_A_PIECE: usize = size_of::<Piece>() + MOST_LINKS_KEPT * size_of::<PieceMove>() + 32;

pub struct PieceCache {
    /// By key. A new piece takes the place of an old one.
    kept: Vec<Option<Piece>>,
    most_kept: usize,
    cut_order: CutOrder,
    pub hasher: GraphHasher,
    /// The graph of the piece that was last worked on, and its moves to know it by.
    whole: Graph,
    whole_is_of: Option<Rc<[PieceMove]>>,
    /// What the latest move left of it.
    parts: [Graph; 2],
}

impl PieceCache {
    pub fn within(bytes: usize) -> Self {
        Self {
            kept: Vec::new(),
            most_kept: (bytes / BYTES_A_PIECE).clamp(1, MOST_KEPT),
            cut_order: CutOrder::NONE,
            hasher: GraphHasher::new(),
            whole: Graph::default(),
            whole_is_of: None,
            parts: Default::default(),
        }
    }

    /// Comes before a search of this graph.
    pub fn prepare_for(&mut self, graph: &Graph) {
        self.cut_order = CutOrder::new(graph);
        let useful = self.most_kept.min(4 << (graph.links().len() / 2).min(16));
        if self.kept.len() < useful {
            self.kept = vec![None; useful];
        }
    }

    /// For a connected graph.
    pub fn of(&mut self, key: Key, graph: &Graph) -> Piece {
        self.find(key).unwrap_or_else(|| {
            self.whole.copy_from(graph);
            self.make(key)
        })
    }

    #[inline]
    pub fn remainder(&mut self, piece: &Piece, link: usize) -> Remainder {
        piece.moves[link].remainder.get().unwrap_or_else(|| self.work_out(piece, link))
    }

    /// The first or second of the pieces that a move leaves, if there is one.
    #[inline]
    pub fn left_by(&mut self, piece: &Piece, link: usize, part: usize) -> Option<Piece> {
        let key = Some(self.remainder(piece, link).pieces[part]).filter(|&key| key != NO_PIECE)?;
        Some(self.find(key).unwrap_or_else(|| {
            self.open(piece, link);
            self.whole.copy_from(&self.parts[part]);
            self.make(key)
        }))
    }

    #[inline(never)]
    fn work_out(&mut self, piece: &Piece, link: usize) -> Remainder {
        let chains = self.open(piece, link);
        let key_of =
            |part: &Graph| if part.links().is_empty() { NO_PIECE } else { self.hasher.key(part) };
        let boxes_gone = self.whole.boxes() - self.parts[0].boxes() - self.parts[1].boxes();
        let remainder = Remainder {
            pieces: self.parts.each_ref().map(key_of),
            boxes_gone: boxes_gone as u8,
            chains,
        };
        piece.moves[link].remainder.set(Some(remainder));
        remainder
    }

    /// Puts what a move leaves in `parts`, but for the free chains.
    fn open(&mut self, piece: &Piece, link: usize) -> FreeChains {
        if !self.whole_is_of.as_ref().is_some_and(|moves| Rc::ptr_eq(moves, &piece.moves)) {
            self.whole.set_links(piece.links());
            self.whole_is_of = Some(Rc::clone(&piece.moves));
        }
        let [one, other] = &mut self.parts;
        one.copy_from(&self.whole);
        one.remove(link);
        if piece.moves[link].link.is_between_joints() {
            one.split_off(other);
        } else {
            other.clear();
        }
        take_free_chains(one).with(take_free_chains(other))
    }

    /// Of the graph in `whole`.
    fn make(&mut self, key: Key) -> Piece {
        let piece = Piece::new(&self.whole, key, &self.cut_order);
        self.whole_is_of = Some(Rc::clone(&piece.moves));
        if piece.moves.len() <= MOST_LINKS_KEPT {
            let place = self.place(key);
            self.kept[place] = Some(piece.clone());
        }
        piece
    }

    #[inline]
    fn find(&self, key: Key) -> Option<Piece> {
        self.kept[self.place(key)].as_ref().filter(|piece| piece.key == key).cloned()
    }

    fn place(&self, key: Key) -> usize {
        (((key >> 32) * self.kept.len() as u64) >> 32) as usize
    }
}

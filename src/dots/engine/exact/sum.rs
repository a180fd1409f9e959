//! A graph as the exact search sees it: pieces and free chains, side by side.
//!
//! Its key is the sum of theirs, so the key after a move takes only a few additions.

use super::free_chains::{FreeChains, link_of};
use super::hashing::{GraphHasher, Key};
use super::piece::{Piece, take_free_chains};
use super::piece_cache::PieceCache;
use super::transposition_table::TableKey;
use crate::dots::engine::graph::offer::Offer;
use crate::dots::engine::graph::{Graph, Link};

#[derive(Default)]
pub struct Sum {
    pieces: Vec<Piece>,
    totals: Totals,
}

#[derive(Clone, Copy, Default)]
struct Totals {
    /// These two are of the pieces alone.
    keys: Key,
    boxes: i32,
    chains: FreeChains,
}

/// A move in a sum.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SumMove {
    Link { piece: usize, link: usize },
    FreeChain { boxes: u8 },
}

/// What it takes to go back on a move.
pub struct Undo {
    totals: Totals,
    count: usize,
    /// With its place.
    opened: Option<(usize, Piece)>,
}

impl Sum {
    pub fn of(parts: &Parts, pieces: &mut PieceCache) -> Self {
        let pieces = parts.graphs.iter().map(|(key, graph)| pieces.of(*key, graph)).collect();
        Self { pieces, totals: parts.totals }
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    pub fn chains(&self) -> FreeChains {
        self.totals.chains
    }

    #[inline]
    pub fn table_key(&self) -> TableKey {
        self.totals.table_key()
    }

    #[inline]
    pub fn count_links(&self) -> usize {
        self.pieces.iter().map(|piece| piece.moves.len()).sum::<usize>() + self.chains().count()
    }

    /// The same game as one graph, and the move that each of its links is.
    pub fn put_together(&self) -> (Graph, Vec<SumMove>) {
        let mut graph = Graph::default();
        let mut choices = Vec::new();
        for (place, piece) in self.pieces.iter().enumerate() {
            graph.append(piece.links());
            choices.extend((0..piece.moves.len()).map(|link| SumMove::Link { piece: place, link }));
        }
        graph.append(self.chains().links());
        choices.extend(self.chains().links().map(|link| SumMove::FreeChain { boxes: link.boxes }));
        (graph, choices)
    }

    /// The link that a move opens, and what that hands over.
    #[inline]
    pub fn opens(&self, choice: SumMove) -> (Link, Offer) {
        match choice {
            SumMove::Link { piece, link } => {
                let chosen = &self.pieces[piece].moves[link];
                (chosen.link, chosen.offer())
            }
            SumMove::FreeChain { boxes } => (link_of(boxes), Offer::chain(boxes.into())),
        }
    }

    #[inline]
    pub fn table_key_after(&self, choice: SumMove, pieces: &mut PieceCache) -> TableKey {
        self.totals_after(choice, pieces).table_key()
    }

    #[inline]
    pub fn play(&mut self, choice: SumMove, pieces: &mut PieceCache) -> Undo {
        let mut undo = Undo { totals: self.totals, count: self.pieces.len(), opened: None };
        self.totals = self.totals_after(choice, pieces);
        if let SumMove::Link { piece: place, link } = choice {
            let piece = self.pieces.swap_remove(place);
            for part in 0..2 {
                if let Some(left) = pieces.left_by(&piece, link, part) {
                    self.pieces.push(left);
                }
            }
            undo.opened = Some((place, piece));
        }
        undo
    }

    /// Every piece goes back to its place.
    #[inline]
    pub fn undo(&mut self, Undo { totals, count, opened }: Undo) {
        self.totals = totals;
        if let Some((place, piece)) = opened {
            self.pieces.truncate(count - 1);
            self.pieces.push(piece);
            self.pieces.swap(place, count - 1);
        }
    }

    #[inline(always)]
    fn totals_after(&self, choice: SumMove, pieces: &mut PieceCache) -> Totals {
        let Totals { keys, boxes, chains } = self.totals;
        match choice {
            SumMove::Link { piece, link } => {
                let piece = &self.pieces[piece];
                let remainder = pieces.remainder(piece, link);
                let new_keys = remainder.pieces[0].wrapping_add(remainder.pieces[1]);
                Totals {
                    keys: keys.wrapping_sub(piece.key).wrapping_add(new_keys),
                    boxes: boxes - i32::from(remainder.boxes_gone),
                    chains: chains.with(remainder.chains),
                }
            }
            SumMove::FreeChain { boxes: length } => {
                Totals { keys, boxes, chains: chains.without(length) }
            }
        }
    }
}

impl Totals {
    #[inline]
    fn table_key(self) -> TableKey {
        TableKey {
            key: self.keys.wrapping_add(self.chains.key()),
            boxes: self.boxes + self.chains.boxes(),
        }
    }
}

/// A graph taken apart, which is enough to look it up. Making its pieces costs more.
pub struct Parts {
    graphs: Vec<(Key, Graph)>,
    totals: Totals,
}

impl Parts {
    pub fn of(graph: &Graph, hasher: &mut GraphHasher) -> Self {
        let mut parts = Self { graphs: Vec::new(), totals: Totals::default() };
        let totals = &mut parts.totals;
        let mut part = Graph::default();
        // With low numbers, its joints are told apart on any grid.
        part.append(graph.links().iter().copied());
        while !part.links().is_empty() {
            let mut rest = Graph::default();
            part.split_off(&mut rest);
            totals.chains = totals.chains.with(take_free_chains(&mut part));
            if !part.links().is_empty() {
                let key = hasher.key(&part);
                totals.keys = totals.keys.wrapping_add(key);
                totals.boxes += part.boxes();
                parts.graphs.push((key, part));
            }
            part = rest;
        }
        parts
    }

    pub fn table_key(&self) -> TableKey {
        self.totals.table_key()
    }
}

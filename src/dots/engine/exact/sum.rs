//! A graph as the exact search sees it: pieces and free chains, side by side.
//!
//! Its key is the sum of theirs, so the key after a move takes only a few additions.

use std::rc::Rc;

use super::free_chains::{FreeChains, link_of};
use super::half_links::{HalfLinks, Joints};
use super::hashing::{GraphHasher, Key};
use super::piece::Piece;
use super::piece_cache::PieceCache;
use super::transposition_table::TableKey;
use crate::dots::engine::graph::offer::Offer;
use crate::dots::engine::graph::{EDGE, Graph};

#[derive(Default)]
pub struct Sum {
    pieces: Vec<Rc<Piece>>,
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
    opened: Option<(usize, Rc<Piece>)>,
}

impl Sum {
    pub fn of(parts: &Parts, pieces: &mut PieceCache) -> Self {
        let piece_of = |&(key, joints)| pieces.of(key, &parts.graph, joints);
        Self { pieces: parts.pieces.iter().map(piece_of).collect(), totals: parts.totals }
    }

    pub fn pieces(&self) -> &[Rc<Piece>] {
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
        self.pieces.iter().map(|piece| piece.links).sum::<usize>() + self.chains().count()
    }

    /// The same game as one graph, and the move that each of its links is, if it is one.
    pub fn put_together(&self) -> (Graph, Vec<Option<SumMove>>) {
        let (mut graph, mut choices) = (Graph::default(), Vec::new());
        let mut part = HalfLinks::new();
        for (place, piece) in self.pieces.iter().enumerate() {
            piece.copy_to(&mut part);
            graph.append(part.halves(piece.joints).map(|half| part.link(half)));
            for half in part.halves(piece.joints) {
                let link = piece.moves.iter().position(|each| each.half == half);
                choices.push(link.map(|link| SumMove::Link { piece: place, link }));
            }
        }
        graph.append(self.chains().links());
        for link in self.chains().links() {
            choices.push(Some(SumMove::FreeChain { boxes: link.boxes }));
        }
        (graph, choices)
    }

    /// The tag of the link that a move opens, and what that hands over.
    #[inline]
    pub fn opens(&self, choice: SumMove) -> (u8, Offer) {
        match choice {
            SumMove::Link { piece, link } => {
                let chosen = &self.pieces[piece].moves[link];
                (chosen.tag, chosen.offer())
            }
            SumMove::FreeChain { boxes } => (link_of(boxes).tag, Offer::chain(boxes.into())),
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
            pieces.add_left_by(&piece, link, &mut self.pieces);
            undo.opened = Some((place, piece));
        }
        undo
    }

    /// Every piece goes back to its place.
    #[inline]
    pub fn undo(&mut self, Undo { totals, count, opened }: Undo, pieces: &mut PieceCache) {
        self.totals = totals;
        if let Some((place, piece)) = opened {
            while self.pieces.len() >= count
                && let Some(left) = self.pieces.pop()
            {
                pieces.release(left);
            }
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
    graph: HalfLinks,
    pieces: Vec<(Key, Joints)>,
    totals: Totals,
}

impl Parts {
    /// `None` for a graph of more joints than [`HalfLinks`] holds.
    pub fn of(whole: &Graph, hasher: &mut GraphHasher) -> Option<Self> {
        let graph = HalfLinks::of(whole)?;
        let mut totals = Totals { boxes: whole.boxes(), ..Totals::default() };
        for chain in whole.links().iter().filter(|link| link.ends[0] == EDGE) {
            totals.boxes -= i32::from(chain.boxes);
            totals.chains = totals.chains.with(FreeChains::one_of(chain.boxes));
        }
        let pieces: Vec<_> =
            graph.pieces().map(|piece| (hasher.key(&graph, piece), piece)).collect();
        totals.keys = pieces.iter().map(|&(key, _)| key).fold(0, Key::wrapping_add);
        Some(Self { graph, pieces, totals })
    }

    pub fn table_key(&self) -> TableKey {
        self.totals.table_key()
    }
}

//! A graph as the exact search sees it: pieces and free chains, side by side.
//!
//! Its key is the sum of theirs, so the key after a move takes only a few additions.

use super::free_chains::{FreeChains, link_of};
use super::piece::{Piece, take_free_chains};
use super::piece_cache::Pieces;
use super::transposition_table::Subject;
use crate::dots::engine::graph::hashing::{Key, Shapes};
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
pub enum Choice {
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
    pub fn of(graph: &Graph, pieces: &mut Pieces) -> Self {
        let mut sum = Self::default();
        sum.totals = add_up(graph, |part| {
            let piece = pieces.of(part);
            sum.pieces.push(piece.clone());
            piece.key
        });
        sum
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    pub fn chains(&self) -> FreeChains {
        self.totals.chains
    }

    #[inline]
    pub fn subject(&self) -> Subject {
        self.totals.subject()
    }

    #[inline]
    pub fn count_links(&self) -> usize {
        self.pieces.iter().map(|piece| piece.moves.len()).sum::<usize>() + self.chains().count()
    }

    /// Makes `graph` the same game. Returns the move that each of its links is.
    pub fn put_together(&self, graph: &mut Graph) -> Vec<Choice> {
        let mut choices = Vec::new();
        graph.clear();
        for (place, piece) in self.pieces.iter().enumerate() {
            graph.append(piece.links());
            choices.extend((0..piece.moves.len()).map(|link| Choice::Link { piece: place, link }));
        }
        graph.append(self.chains().links());
        choices.extend(self.chains().links().map(|link| Choice::FreeChain { boxes: link.boxes }));
        choices
    }

    /// The link that a move opens, and what that hands over.
    #[inline]
    pub fn opens(&self, choice: Choice) -> (Link, Offer) {
        match choice {
            Choice::Link { piece, link } => {
                let chosen = &self.pieces[piece].moves[link];
                (chosen.link, chosen.offer())
            }
            Choice::FreeChain { boxes } => (link_of(boxes), Offer::chain(boxes.into())),
        }
    }

    #[inline]
    pub fn subject_after(&self, choice: Choice, pieces: &mut Pieces) -> Subject {
        self.totals_after(choice, pieces).subject()
    }

    #[inline]
    pub fn play(&mut self, choice: Choice, pieces: &mut Pieces) -> Undo {
        let mut undo = Undo { totals: self.totals, count: self.pieces.len(), opened: None };
        self.totals = self.totals_after(choice, pieces);
        if let Choice::Link { piece: place, link } = choice {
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
    fn totals_after(&self, choice: Choice, pieces: &mut Pieces) -> Totals {
        let Totals { keys, boxes, chains } = self.totals;
        match choice {
            Choice::Link { piece, link } => {
                let piece = &self.pieces[piece];
                let outcome = pieces.outcome(piece, link);
                let new_keys = outcome.pieces[0].wrapping_add(outcome.pieces[1]);
                Totals {
                    keys: keys.wrapping_sub(piece.key).wrapping_add(new_keys),
                    boxes: boxes - i32::from(outcome.boxes_gone),
                    chains: chains.with(outcome.chains),
                }
            }
            Choice::FreeChain { boxes: length } => {
                Totals { keys, boxes, chains: chains.without(length) }
            }
        }
    }
}

impl Totals {
    #[inline]
    fn subject(self) -> Subject {
        Subject {
            key: self.keys.wrapping_add(self.chains.key()),
            boxes: self.boxes + self.chains.boxes(),
        }
    }
}

/// That of the graph's sum, without making its pieces.
pub fn subject_of(graph: &Graph, shapes: &mut Shapes) -> Subject {
    add_up(graph, |part| shapes.key(part)).subject()
}

/// Takes a graph apart. `key_of` is given each of its pieces.
fn add_up(graph: &Graph, mut key_of: impl FnMut(&Graph) -> Key) -> Totals {
    let (mut part, mut rest, mut totals) = (Graph::default(), Graph::default(), Totals::default());
    // With low numbers, its joints are told apart on any grid.
    part.append(graph.links().iter().copied());
    while !part.links().is_empty() {
        part.split_off(&mut rest);
        totals.chains = totals.chains.with(take_free_chains(&mut part));
        if !part.links().is_empty() {
            totals.keys = totals.keys.wrapping_add(key_of(&part));
            totals.boxes += part.boxes();
        }
        std::mem::swap(&mut part, &mut rest);
    }
    totals
}

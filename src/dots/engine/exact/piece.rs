//! A connected part of a graph, with its moves.
//!
//! A move changes one piece and leaves the others as they are. The same piece turns up beside many
//! others, so what each of its moves leaves is worked out once, when it is first wanted.

use std::cell::Cell;
use std::rc::Rc;

use super::cut_order::{CutOrder, Rank};
use super::free_chains::FreeChains;
use super::hashing::Key;
use super::static_order::rank_of;
use crate::dots::engine::graph::offer::Offer;
use crate::dots::engine::graph::{EDGE, Graph, Link};

/// A clone shares its moves.
#[derive(Clone)]
pub struct Piece {
    pub key: Key,
    /// One for each link, in the graph's order.
    pub moves: Rc<[PieceMove]>,
}

pub struct PieceMove {
    pub link: Link,
    pub rank: Rank,
    /// Another move is at least as good, whatever else is on the grid.
    pub is_dominated: bool,
    given: u8,
    declinable: u8,
    pub remainder: Cell<Option<Remainder>>,
}

/// What takes a piece's place after a move.
#[derive(Clone, Copy)]
pub struct Remainder {
    /// [`NO_PIECE`] where there are fewer than two.
    pub pieces: [Key; 2],
    /// How many boxes fewer they have than the piece had.
    pub boxes_gone: u8,
    pub chains: FreeChains,
}

pub const NO_PIECE: Key = 0;
const CLASSES: usize = 128;

impl Piece {
    pub fn new(graph: &Graph, key: Key, cut_order: &CutOrder) -> Self {
        let shortest = shortest_by_ends(graph);
        let moves = graph.links().iter().enumerate().map(|(index, &link)| {
            let (offer, rival) = (graph.offer(index), usize::from(shortest[class_of(link)] as u16));
            PieceMove {
                link,
                rank: rank_of(link, graph, cut_order),
                is_dominated: rival != index && is_no_better(graph, link, graph.links()[rival]),
                given: offer.boxes as u8,
                declinable: offer.declinable as u8,
                remainder: Cell::new(None),
            }
        });
        Self { key, moves: moves.collect() }
    }

    pub fn links(&self) -> impl Iterator<Item = Link> {
        self.moves.iter().map(|each| each.link)
    }
}

impl PieceMove {
    #[inline]
    pub fn offer(&self) -> Offer {
        Offer { boxes: self.given.into(), declinable: self.declinable.into() }
    }
}

/// Empties a part of a graph if it is only free chains, and returns them.
#[inline]
pub fn take_free_chains(part: &mut Graph) -> FreeChains {
    let is_free = |link: &Link| link.ends[0] == EDGE;
    if !part.joints().is_empty() || !part.links().iter().all(is_free) {
        return FreeChains::default();
    }
    let each = part.links().iter().map(|link| FreeChains::one_of(link.boxes));
    let chains = each.fold(FreeChains::default(), FreeChains::with);
    part.clear();
    chains
}

/// Whether opening `link` is no better than opening `rival`, which is not longer.
///
/// With the same ends, the two moves leave graphs that differ only in one link's length. A box
/// more in a long link is worth at most a box, so it cannot pay to give that box away instead.
fn is_no_better(graph: &Graph, link: Link, rival: Link) -> bool {
    let makes_the_rival_long = |joint| {
        let links = graph.links().iter().filter(|other| other.touches(joint));
        graph.degree(joint) == 3 && links.map(|other| other.boxes).sum::<u8>() - link.boxes >= 2
    };
    link.ends == rival.ends
        && (link.boxes == rival.boxes
            || rival.boxes > 2
            || link.ends.into_iter().any(makes_the_rival_long))
}

/// For each class of ends, the shortest link: its length, and below that its index.
fn shortest_by_ends(graph: &Graph) -> [u32; CLASSES] {
    let mut shortest = [u32::MAX; CLASSES];
    for (&link, index) in graph.links().iter().zip(0..) {
        let class = &mut shortest[class_of(link)];
        *class = (*class).min(u32::from(link.boxes) << 16 | index);
    }
    shortest
}

/// Links with the same ends share a class. Others seldom do, and then a move may be tried in vain.
fn class_of(link: Link) -> usize {
    let [one, other] = link.ends.map(usize::from);
    (one + if other == usize::from(EDGE) { 0 } else { 32 + other * 11 }) % CLASSES
}

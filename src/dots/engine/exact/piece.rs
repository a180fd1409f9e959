//! A *piece* is a connected part of a graph, stored with its moves.
//!
//! A move changes one piece and leaves the others as they are. The same piece turns up beside many
//! others, so what each of its moves leaves is worked out once, when it is first needed.

use std::cell::{Cell, RefCell};

use super::cut_order::CutOrder;
use super::free_chains::FreeChains;
use super::half_links::{Half, HalfLinks, JOINT_SLOTS, Joint, JointSet, SIDES};
use super::hashing::Key;
use super::static_order::rank_of;
use crate::dots::engine::graph::offer::Offer;
use crate::dots::engine::tuning::move_order::Rank;

/// A connected part of a graph.
#[derive(Default)]
pub struct Piece {
    pub key: Key,
    /// The number of links, including those that are not worth opening.
    pub links: usize,
    /// One move for each link that no other link dominates.
    pub moves: Vec<PieceMove>,
    pub joints: JointSet,
    /// What the moves leave, in the order in which that was worked out.
    remainders: RefCell<Vec<Remainder>>,
    /// The records from which [`Self::copy_to`] rebuilds the piece.
    snapshot: Vec<Joint>,
}

/// A move that opens one link of a piece.
pub struct PieceMove {
    pub half: Half,
    pub tag: u8,
    /// The static part of the move's rank.
    pub rank: Rank,
    /// The boxes that the move offers. This and the next field are an [`Offer`] in two bytes.
    offered: u8,
    declinable: u8,
    /// The index in the piece's `remainders` of what the move leaves, once that is known.
    remainder: Cell<Option<u8>>,
}

/// What replaces a piece after a move: up to two smaller pieces, and perhaps some free chains.
#[derive(Clone, Copy)]
pub struct Remainder {
    /// The keys of the smaller pieces, with [`NO_PIECE`] for each that is missing.
    pub pieces: [Key; 2],
    /// The boxes that are no longer in any piece, because they were offered or are in `chains`.
    pub boxes_gone: u8,
    pub chains: FreeChains,
}

/// The key that stands for no piece. It adds nothing to a sum of keys.
pub const NO_PIECE: Key = 0;

impl Piece {
    /// Overwrites this piece with the one that `joints` form in `graph`, reusing the memory of its
    /// lists.
    pub fn set(&mut self, key: Key, graph: &HalfLinks, joints: JointSet, cut_order: &CutOrder) {
        // Every half is written, but the count moves on only past those that are moves. That avoids
        // an unpredictable branch, and a count of one byte needs no bounds check.
        let mut halves = [Half::new(0, 0); JOINT_SLOTS * SIDES];
        let mut count = 0_u8;
        let mut links = 0;
        for joint in joints.iter() {
            let first_sides = graph.first_sides(joint);
            let move_sides = first_sides & !graph.dominated_sides(joint);
            for side in 0..SIDES {
                halves[usize::from(count)] = Half::new(joint, side);
                count += (move_sides >> side) & 1;
                links += usize::from((first_sides >> side) & 1);
            }
        }
        self.key = key;
        self.links = links;
        self.joints = joints;
        graph.snapshot(joints).clone_into(&mut self.snapshot);
        self.moves.clear();
        for &half in &halves[..count.into()] {
            let link = graph.link(half);
            let offer = graph.offer(half);
            self.moves.push(PieceMove {
                half,
                tag: link.tag,
                rank: rank_of(link, graph.ends_of_degree_three(half), links, cut_order),
                offered: offer.boxes as u8,
                declinable: offer.declinable as u8,
                remainder: Cell::new(None),
            });
        }
        self.remainders.get_mut().clear();
    }

    /// Returns what the move at index `link` leaves, if that has been worked out.
    #[inline]
    pub fn remainder(&self, link: usize) -> Option<Remainder> {
        self.moves[link].remainder.get().map(|index| self.remainders.borrow()[usize::from(index)])
    }

    /// Stores what the move at index `link` leaves.
    #[inline]
    pub fn keep_remainder(&self, link: usize, remainder: Remainder) {
        let mut remainders = self.remainders.borrow_mut();
        self.moves[link].remainder.set(Some(remainders.len() as u8));
        remainders.push(remainder);
    }

    /// Replaces the contents of `graph` with this piece alone.
    #[inline]
    pub fn copy_to(&self, graph: &mut HalfLinks) {
        graph.restore(&self.snapshot, self.joints);
    }
}

impl PieceMove {
    #[inline]
    pub fn offer(&self) -> Offer {
        Offer { boxes: self.offered.into(), declinable: self.declinable.into() }
    }
}

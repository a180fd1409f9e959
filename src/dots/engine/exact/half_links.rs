//! A graph stored as a half-edge structure, so that opening a link rewrites only the joints near
//! it. The exact search and Nimstring play their moves on this form.
//!
//! Every joint has four *sides*, which are numbered slots and not compass directions. An open side
//! holds one [`Half`] of a link: it records the link's length and the half at the other end, its
//! *mate*.
//!
//! # Example
//!
//! In this position, boxes J and K are joints, and a, b, c and d lie in links.
//!
//! ```text
//! +   +---+---+
//! | J   a   b |                    a - b     edge
//! +   +---+   +                  /       \  /
//! | c   d   K          edge --- J          K
//! +---+---+   +                  \       /  \
//!                                  c - d     edge
//! ```
//!
//! Writing `K1` for side 1 of K, and a link's boxes in brackets, the mates are:
//!
//! ```text
//!      side 0     side 1     side 2     side 3
//! J    edge (0)   K0 (2)     K1 (2)     closed
//! K    J1 (2)     J2 (2)     edge (0)   edge (0)
//! ```
//!
//! Opening the link through a and b closes J1 and K0. That leaves J with two sides, so it
//! *dissolves*: its two mates, the edge and K1, become each other's. The new link has 0 + 1 + 2
//! boxes, which are J, c and d.
//!
//! ```text
//!      side 0     side 1     side 2     side 3
//! K    closed     edge (3)   edge (0)   edge (0)
//! ```
//!
//! # Special cases
//!
//! - The edge of the grid is a dummy joint, and closed sides lead to a second one. Code can
//!   therefore follow any mate without a branch.
//! - A ring has no joint to be stored at, so one of its boxes acts as a joint with two sides, which
//!   are each other's mates.
//! - A chain from edge to edge is not stored at all. The caller keeps track of those.
//!
//! Conditions here often use `&` and `|` rather than `&&` and `||`, because a mispredicted branch
//! costs more than evaluating both operands.

use std::iter;

use crate::dots::engine::graph::offer::Offer;
use crate::dots::engine::graph::{EDGE, Graph, Link, RING};

/// The number of joint records, dummies included. A set of joints then fits in one word.
pub const JOINT_SLOTS: usize = 64;
/// The most real joints that a graph may have. The two dummies take the remaining numbers.
const MOST_JOINTS: usize = JOINT_SLOTS - 2;
/// The dummy joint that stands for the edge of the grid. Its record is written like any other's,
/// which saves a branch, but its contents are meaningless.
pub const EDGE_JOINT: usize = MOST_JOINTS;
/// The dummy joint that closed sides lead to.
const NO_JOINT: usize = MOST_JOINTS + 1;

/// The number of sides that a joint has.
pub const SIDES: usize = 4;
/// Every way to choose two sides of a joint.
const SIDE_PAIRS: [[usize; 2]; 6] = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]];
/// The fewest boxes in a long link, which is one whose taker can decline.
const LONG: u8 = 3;

/// One end of a link: a joint's number and one of its sides, packed into a byte.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Half(u8);

/// A set of joints, with one bit for each joint number.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct JointSet(u64);

/// The record of one joint. Each array is indexed by side.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct Joint {
    /// The half at the other end of each side's link.
    pub mates: [Half; SIDES],
    /// The boxes in each side's whole link, or 0 for a closed side.
    pub boxes: [u8; SIDES],
    /// The [`Link::tag`] of each side's link.
    tags: [u8; SIDES],
    /// The low four bits say which sides are open, and the rest are the [`Self::signature`].
    summary: u32,
}

/// A graph without its free chains, as a table of joints.
pub struct HalfLinks {
    joints: [Joint; JOINT_SLOTS],
    /// The joints that are in the graph. The other records are left over from earlier graphs.
    present: JointSet,
}

/// What is left of a connected graph after a link is opened.
pub struct Split {
    /// The connected pieces that remain. Either set, or both, may be empty.
    pub pieces: [JointSet; 2],
    /// The lengths of the chains that the move leaves running from edge to edge, with 0 for none.
    pub freed: [u8; 2],
}

impl Half {
    /// The mate of a side whose link runs to the edge of the grid.
    const EDGE: Self = Self::new(EDGE_JOINT, 0);
    /// The mate of a closed side.
    const CLOSED: Self = Self::new(NO_JOINT, 0);

    pub const fn new(joint: usize, side: usize) -> Self {
        Self((joint * SIDES + side) as u8)
    }

    pub fn joint(self) -> usize {
        usize::from(self.0 / SIDES as u8)
    }

    fn side(self) -> usize {
        usize::from(self.0 % SIDES as u8)
    }
}

impl JointSet {
    fn only(joint: usize) -> Self {
        Self(1 << joint)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Returns the joints' numbers, lowest first.
    pub fn iter(self) -> impl Iterator<Item = usize> + Clone {
        set_bits(self.0)
    }

    #[inline(always)]
    fn contains(self, joint: usize) -> bool {
        self.0 & (1 << joint) != 0
    }

    #[inline(always)]
    fn with(self, joint: usize) -> Self {
        Self(self.0 | (1 << joint))
    }

    #[inline(always)]
    fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline(always)]
    fn difference(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl Joint {
    const CLOSED: Self =
        Self { mates: [Half::CLOSED; SIDES], boxes: [0; SIDES], tags: [0; SIDES], summary: 0 };

    /// Returns a hash of the kinds and lengths of the joint's links, which does not depend on the
    /// sides that they are on.
    pub fn signature(&self) -> u32 {
        self.summary >> SIDES
    }

    /// Returns the number of open sides.
    pub fn degree(&self) -> u8 {
        const BITS_SET: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
        BITS_SET[self.open_sides() as usize]
    }

    /// Returns a mask with one bit for each open side.
    fn open_sides(&self) -> u32 {
        self.summary % (1 << SIDES)
    }

    /// Returns the boxes in all the joint's links. A loop uses two sides, and so counts twice.
    fn boxes_in_links(&self) -> i32 {
        self.boxes.into_iter().map(i32::from).sum()
    }
}

impl HalfLinks {
    /// Returns an empty graph.
    pub fn new() -> Self {
        Self { joints: [Joint::CLOSED; JOINT_SLOTS], present: JointSet::default() }
    }

    /// Converts all of `graph` except its free chains, or returns `None` if it has too many joints.
    /// Such a graph has around a hundred links, and is far beyond any proof.
    pub fn of(graph: &Graph) -> Option<Self> {
        let rings = graph.links().iter().filter(|link| link.ends[0] == RING);
        if graph.joints().len() + rings.count() > MOST_JOINTS {
            return None;
        }

        // The graph names a joint after its box. Here the joints are numbered from 0.
        let mut numbers = [0; 256];
        for (number, &joint) in graph.joints().iter().enumerate() {
            numbers[usize::from(joint)] = number as u8;
        }

        let mut converted = Self::new();
        let mut next_number = graph.joints().len();
        for link in graph.links().iter().filter(|link| link.ends[0] != EDGE) {
            // One box of each ring becomes a new joint, and so is not counted in the link.
            let is_ring = link.ends[0] == RING;
            numbers[usize::from(RING)] = next_number as u8;
            next_number += usize::from(is_ring);
            let [one, other] = link.ends.map(|end| match end {
                EDGE => Half::EDGE,
                _ => converted.reserve_side(numbers[usize::from(end)].into()),
            });
            converted.connect(one, other, link.boxes - u8::from(is_ring), link.tag);
        }
        Some(converted)
    }

    /// Returns the joints of each connected piece.
    pub fn pieces(&self) -> impl Iterator<Item = JointSet> {
        let mut remaining = self.present;
        iter::from_fn(move || {
            let piece = self.connected_to(remaining.iter().next()?, JointSet::default());
            remaining = remaining.difference(piece);
            Some(piece)
        })
    }

    /// Returns the records that [`Self::restore`] needs to bring these joints back. They run from
    /// joint 0 to the highest in the set, so that they can be copied in one go.
    pub fn snapshot(&self, joints: JointSet) -> &[Joint] {
        &self.joints[..JOINT_SLOTS - joints.0.leading_zeros() as usize]
    }

    /// Replaces the graph with the `present` joints of a [`Self::snapshot`].
    #[inline]
    pub fn restore(&mut self, snapshot: &[Joint], present: JointSet) {
        self.joints[..snapshot.len()].copy_from_slice(snapshot);
        self.present = present;
    }

    #[inline]
    pub fn joint(&self, number: usize) -> &Joint {
        // Taking the remainder changes no number, but removes the bounds check.
        &self.joints[number % JOINT_SLOTS]
    }

    /// Returns one half of each link at these joints.
    pub fn one_half_per_link(&self, joints: JointSet) -> impl Iterator<Item = Half> {
        joints.iter().flat_map(|number| halves_in(number, self.first_sides(number)))
    }

    /// Returns a mask of the joint's open sides that are numbered lower than their mates. Every
    /// link has exactly one such half, since the edge is numbered above all real joints.
    #[inline]
    pub fn first_sides(&self, number: usize) -> u8 {
        let joint = self.joint(number);
        let mut first_sides = 0;
        for side in 0..SIDES {
            let is_first = Half::new(number, side) < joint.mates[side];
            first_sides |= u8::from(is_first) << side;
        }
        first_sides & joint.open_sides() as u8
    }

    /// Returns the link that `half` belongs to, with this table's joint numbers as its ends.
    #[inline]
    pub fn link(&self, half: Half) -> Link {
        let joint = self.joint(half.joint());
        let side = half.side();
        let boxes = joint.boxes[side];
        let tag = joint.tags[side];
        if joint.degree() == 2 {
            return Link { ends: [RING; 2], boxes: boxes + 1, tag };
        }
        let far_joint = joint.mates[side].joint();
        let far_end = if far_joint == EDGE_JOINT { EDGE } else { far_joint as u8 };
        Link { ends: [half.joint() as u8, far_end], boxes, tag }
    }

    /// Returns how many of a link's two ends are at joints with three sides. Such a joint
    /// dissolves when the link is opened.
    #[inline]
    pub fn ends_of_degree_three(&self, half: Half) -> u8 {
        let is_three = |end: Half| (end != Half::EDGE) & (self.joint(end.joint()).degree() == 3);
        u8::from(is_three(half)) + u8::from(is_three(self.mate(half)))
    }

    /// Returns what opening a link hands to the opponent.
    #[inline]
    pub fn offer(&self, half: Half) -> Offer {
        let joint = self.joint(half.joint());
        let boxes = i32::from(joint.boxes[half.side()]);
        if self.mate(half).joint() != half.joint() {
            return Offer::chain(boxes);
        }
        // The link is a loop from the joint back to itself.
        match joint.degree() {
            // It is a ring, and the joint is one more of its boxes.
            2 => Offer::ring(boxes + 1),
            // The taker also gets the joint and its one other link. The sum counts the loop twice.
            3 => Offer::chain(joint.boxes_in_links() - boxes + 1),
            _ => Offer::chain(boxes),
        }
    }

    /// Returns a mask of the joint's sides whose links need not be tried, because another link
    /// with the same ends is at least as good to open. The bits of closed sides mean nothing.
    ///
    /// Opening one or the other of two such links leaves graphs that differ only in the length of
    /// one link. If that link is long either way, each extra box in it is worth at most one box,
    /// so giving those boxes away at once cannot be better.
    #[inline]
    pub fn dominated_sides(&self, number: usize) -> u8 {
        let joint = self.joint(number);
        let far_joint = |side: usize| joint.mates[side].joint();
        let mut parallel_pairs = 0;
        for (pair, &[one, other]) in SIDE_PAIRS.iter().enumerate() {
            parallel_pairs |= u64::from(far_joint(one) == far_joint(other)) << pair;
        }

        let mut dominated = 0;
        for pair in set_bits(parallel_pairs) {
            let [one, other] = SIDE_PAIRS[pair % SIDE_PAIRS.len()];
            let (shorter, longer) =
                if joint.boxes[other] < joint.boxes[one] { (other, one) } else { (one, other) };
            let fewer_boxes = joint.boxes[shorter];
            let more_boxes = joint.boxes[longer];
            let longer_is_no_better = (fewer_boxes == more_boxes)
                | (fewer_boxes >= LONG)
                | self.dissolves_into_a_long_link(number, more_boxes)
                | self.dissolves_into_a_long_link(far_joint(one), more_boxes);
            dominated |= u8::from(longer_is_no_better) << longer;
        }
        dominated
    }

    /// Whether losing a link of `lost_boxes` would merge this joint and its other two links into
    /// one long link.
    #[inline(always)]
    fn dissolves_into_a_long_link(&self, number: usize, lost_boxes: u8) -> bool {
        let joint = self.joint(number);
        let merged_boxes = joint.boxes_in_links() - i32::from(lost_boxes) + 1;
        (number != EDGE_JOINT) & (joint.degree() == 3) & (merged_boxes >= i32::from(LONG))
    }

    /// Opens a link, which leaves the graph as it is once the offered boxes are gone. The graph
    /// must be a single piece.
    #[inline]
    pub fn open(&mut self, half: Half) -> Split {
        let mate = self.mate(half);
        self.close(half);
        self.close(mate);
        // This has to come first, since dissolving may remove the joints at the link's ends.
        let near_side = self.connected_to(half.joint(), JointSet::only(mate.joint()));
        let freed = [self.dissolve_if_needed(half.joint()), self.dissolve_if_needed(mate.joint())];
        let pieces = [self.present.intersection(near_side), self.present.difference(near_side)];
        Split { pieces, freed }
    }

    /// Cuts every long link, so that each of its halves runs to the edge through three boxes. That
    /// changes the margin, but not who gets control, so it is only for Nimstring.
    pub fn cut_long_links(&mut self) {
        for number in self.present.iter() {
            let Joint { mates, boxes, tags, .. } = *self.joint(number);
            for side in 0..SIDES {
                let is_already_cut = (boxes[side] == LONG) & (mates[side] == Half::EDGE);
                if (boxes[side] >= LONG) & !is_already_cut {
                    let half = Half::new(number, side);
                    self.close(half);
                    self.connect(half, Half::EDGE, LONG, tags[side]);
                }
            }
        }
    }

    /// Returns the joints that are connected to `start`, by a flood fill.
    ///
    /// If the fill reaches a joint in `shortcut`, it stops and returns every joint. That suits
    /// [`Self::open`]: the graph is still in one piece if the ends of the opened link are still
    /// connected, or if one of them is the edge.
    #[inline]
    fn connected_to(&self, start: usize, shortcut: JointSet) -> JointSet {
        // The dummies count as explored from the start, so that no path leads through them.
        let mut explored = JointSet::only(EDGE_JOINT).with(NO_JOINT);
        let mut reached = explored.with(start);
        while reached.intersection(shortcut).is_empty() {
            let Some(joint) = reached.difference(explored).iter().next() else {
                return reached.intersection(self.present);
            };
            explored = explored.with(joint);
            for mate in self.joint(joint).mates {
                reached = reached.with(mate.joint());
            }
        }
        self.present
    }

    /// Dissolves a joint that has lost a link, if it has fewer than three sides left. Returns the
    /// length of the chain from edge to edge that this makes, or 0 if it makes none.
    #[inline(always)]
    fn dissolve_if_needed(&mut self, number: usize) -> u8 {
        let is_needed = self.present.contains(number) & (self.joint(number).degree() < 3);
        if is_needed { self.dissolve(number) } else { 0 }
    }

    /// Does the work of [`Self::dissolve_if_needed`], for a joint with at most two sides.
    fn dissolve(&mut self, number: usize) -> u8 {
        let joint = *self.joint(number);
        let mut sides = set_bits(joint.open_sides().into()).map(|side| side % SIDES);
        let first = sides.next();
        let second = sides.next();
        if first.is_some_and(|side| joint.mates[side].joint() == number) {
            // Only a loop is left. That is a ring, which keeps this joint to be stored at.
            return 0;
        }
        self.present = self.present.difference(JointSet::only(number));
        match (first, second) {
            // The two links and the joint's own box merge into one link.
            (Some(first), Some(second)) => {
                let one = joint.mates[first];
                let other = joint.mates[second];
                let boxes = joint.boxes[first] + 1 + joint.boxes[second];
                self.close(one);
                self.close(other);
                self.connect(one, other, boxes, joint.tags[first].min(joint.tags[second]));
                if (one == Half::EDGE) & (other == Half::EDGE) { boxes } else { 0 }
            }
            // The joint's loop was opened. Its last link is taken along with the loop, so the
            // joint at the far end of that link loses a side too.
            (Some(last), None) => {
                self.close(joint.mates[last]);
                self.dissolve_if_needed(joint.mates[last].joint())
            }
            // A ring was opened, and nothing is left of it.
            _ => 0,
        }
    }

    #[inline]
    fn mate(&self, half: Half) -> Half {
        self.joint(half.joint()).mates[half.side()]
    }

    /// Marks the joint as present and its first closed side as open, ready to be connected.
    fn reserve_side(&mut self, number: usize) -> Half {
        let joint = &mut self.joints[number];
        let side = joint.open_sides().trailing_ones() as usize;
        joint.summary |= 1 << side;
        self.present = self.present.with(number);
        Half::new(number, side)
    }

    /// Makes two sides that have no link into the halves of a new one.
    #[inline(always)]
    fn connect(&mut self, one: Half, other: Half, boxes: u8, tag: u8) {
        for (half, mate) in [(one, other), (other, one)] {
            let joint = &mut self.joints[half.joint()];
            let side = half.side();
            joint.mates[side] = mate;
            joint.boxes[side] = boxes;
            joint.tags[side] = tag;
            let term = signature_term(half, mate, boxes);
            joint.summary = joint.summary.wrapping_add(term) | (1 << side);
        }
    }

    /// Closes one side, and leaves its mate as it is.
    #[inline(always)]
    fn close(&mut self, half: Half) {
        let joint = &mut self.joints[half.joint()];
        let side = half.side();
        let term = signature_term(half, joint.mates[side], joint.boxes[side]);
        joint.mates[side] = Half::CLOSED;
        joint.boxes[side] = 0;
        joint.summary = joint.summary.wrapping_sub(term) & !(1 << side);
    }
}

/// Returns what one open side adds to its joint's summary. The signature is a sum of such terms,
/// so it can be updated one side at a time.
#[inline(always)]
fn signature_term(half: Half, mate: Half, boxes: u8) -> u32 {
    const KINDS: u32 = 3;
    // The kind is 0 for a link to another joint, 1 for a link to the edge, and 2 for a loop.
    let kind = u32::from(mate == Half::EDGE) + 2 * u32::from(mate.joint() == half.joint());
    let code = KINDS * u32::from(boxes) + kind + 1;
    // Different sets of codes often have the same sum, but seldom the same sum of cubes.
    code.pow(3) << SIDES
}

/// Returns the halves of a joint that a mask of sides selects.
#[inline(always)]
fn halves_in(joint: usize, sides: u8) -> impl Iterator<Item = Half> {
    set_bits(sides.into()).map(move |side| Half::new(joint, side))
}

/// Returns the indices of the bits that are set, lowest first.
#[inline(always)]
fn set_bits(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    iter::from_fn(move || {
        let lowest = (word != 0).then_some(word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(lowest)
    })
}

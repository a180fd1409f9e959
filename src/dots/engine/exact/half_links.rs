//! A graph as a half-edge structure, in which opening a link takes a few steps at any size.
//!
//! A joint has four sides. Each open one is half of a link, and knows the other half, its *mate*.
//! A loop that touches no joint keeps one of its boxes as a joint with two sides.

use std::iter;

use crate::dots::engine::graph::offer::Offer;
use crate::dots::engine::graph::{EDGE, Graph, Link, RING};

/// The joints that there is room for. The two numbers after theirs stand for other things.
const MOST_JOINTS: usize = 62;
pub const THE_EDGE: usize = 62;
const NOWHERE: usize = 63;

/// A joint's number and one of its sides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Half(u8);

/// A set of joints, by number.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Joints(u64);

#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct Joint {
    pub mates: [Half; 4],
    /// Of the whole link, as are the tags. A closed side has none.
    pub boxes: [u8; 4],
    tags: [u8; 4],
    /// Four bits for the sides that are open, and above them the [`Self::signature`].
    summary: u32,
}

pub struct HalfLinks {
    joints: [Joint; 64],
    /// The others are left over from earlier graphs.
    present: Joints,
}

/// What opening a link leaves of a connected graph. Any of these may be empty.
pub struct Parting {
    pub pieces: [Joints; 2],
    /// The lengths of chains that now run from edge to edge.
    pub freed: [u8; 2],
}

impl Half {
    const EDGE: Self = Self::new(THE_EDGE, 0);
    const CLOSED: Self = Self::new(NOWHERE, 0);

    pub const fn new(joint: usize, side: usize) -> Self {
        Self((joint * 4 + side) as u8)
    }

    pub fn joint(self) -> usize {
        usize::from(self.0 / 4)
    }

    fn side(self) -> usize {
        usize::from(self.0 % 4)
    }
}

impl Joints {
    fn of(joint: usize) -> Self {
        Self(1 << joint)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn iter(self) -> impl Iterator<Item = usize> + Clone {
        bits(self.0)
    }
}

impl Joint {
    const CLOSED: Self = Self { mates: [Half::CLOSED; 4], boxes: [0; 4], tags: [0; 4], summary: 0 };

    /// The same for joints with the same kinds and lengths of links, and mostly another for others.
    pub fn signature(&self) -> u32 {
        self.summary >> 4
    }

    pub fn degree(&self) -> u8 {
        const BITS_SET: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
        BITS_SET[self.sides() as usize]
    }

    fn sides(&self) -> u32 {
        self.summary % 16
    }

    /// Of all its links, with a loop counted twice.
    fn all_boxes(&self) -> i32 {
        self.boxes.into_iter().map(i32::from).sum()
    }
}

impl HalfLinks {
    pub fn new() -> Self {
        Self { joints: [Joint::CLOSED; 64], present: Joints::default() }
    }

    /// All of a graph but its free chains, if there is room. A graph without room has some hundred
    /// links, and is far beyond any proof.
    pub fn of(graph: &Graph) -> Option<Self> {
        let rings = graph.links().iter().filter(|link| link.ends[0] == RING);
        if graph.joints().len() + rings.count() > MOST_JOINTS {
            return None;
        }
        let mut halves = Self::new();
        let mut numbers = [0; 256];
        for (number, &joint) in graph.joints().iter().enumerate() {
            numbers[usize::from(joint)] = number as u8;
        }
        let mut count = graph.joints().len();
        for link in graph.links().iter().filter(|link| link.ends[0] != EDGE) {
            let is_ring = link.ends[0] == RING;
            numbers[usize::from(RING)] = count as u8;
            count += usize::from(is_ring);
            let [one, other] = link.ends.map(|end| match end {
                EDGE => Half::EDGE,
                _ => halves.open_a_side(numbers[usize::from(end)].into()),
            });
            halves.join(one, other, link.boxes - u8::from(is_ring), link.tag);
        }
        Some(halves)
    }

    /// Each connected part.
    pub fn pieces(&self) -> impl Iterator<Item = Joints> {
        let mut left = self.present;
        iter::from_fn(move || {
            let piece = self.reached_from(left.iter().next()?, Joints::default());
            left.0 &= !piece.0;
            Some(piece)
        })
    }

    /// What it takes to [`Self::restore`] these joints.
    pub fn rows_of(&self, joints: Joints) -> &[Joint] {
        &self.joints[..64 - joints.0.leading_zeros() as usize]
    }

    #[inline]
    pub fn restore(&mut self, rows: &[Joint], present: Joints) {
        self.joints[..rows.len()].copy_from_slice(rows);
        self.present = present;
    }

    #[inline]
    pub fn joint(&self, number: usize) -> &Joint {
        &self.joints[number % 64]
    }

    /// One half of each link.
    pub fn halves(&self, joints: Joints) -> impl Iterator<Item = Half> {
        joints.iter().flat_map(|number| {
            bits(self.first_halves(number).into()).map(move |side| Half::new(number, side))
        })
    }

    /// The sides of a joint whose links no earlier side stands for, as bits.
    #[inline]
    pub fn first_halves(&self, number: usize) -> u8 {
        let joint = self.joint(number);
        let is_first = |side: usize| u8::from(Half::new(number, side) < joint.mates[side]) << side;
        (0..4).map(is_first).sum::<u8>() & joint.sides() as u8
    }

    /// With the joints' numbers for ends.
    #[inline]
    pub fn link(&self, half: Half) -> Link {
        let (joint, side) = (self.joint(half.joint()), half.side());
        let (boxes, tag) = (joint.boxes[side], joint.tags[side]);
        if joint.degree() == 2 {
            return Link { ends: [RING; 2], boxes: boxes + 1, tag };
        }
        let far = joint.mates[side].joint();
        Link {
            ends: [half.joint() as u8, if far == THE_EDGE { EDGE } else { far as u8 }],
            boxes,
            tag,
        }
    }

    /// How many of a link's two ends dissolve when it is opened.
    #[inline]
    pub fn ends_of_degree_three(&self, half: Half) -> u8 {
        let is_three = |end: Half| (end != Half::EDGE) & (self.joint(end.joint()).degree() == 3);
        u8::from(is_three(half)) + u8::from(is_three(self.mate(half)))
    }

    /// What opening a link hands over.
    #[inline]
    pub fn offer(&self, half: Half) -> Offer {
        let joint = self.joint(half.joint());
        let boxes = i32::from(joint.boxes[half.side()]);
        if self.mate(half).joint() != half.joint() {
            return Offer::chain(boxes);
        }
        match joint.degree() {
            2 => Offer::ring(boxes + 1),
            // A loop on a stalk: the taking runs on through the joint and down the stalk.
            3 => Offer::chain(joint.all_boxes() - boxes + 1),
            _ => Offer::chain(boxes),
        }
    }

    /// The sides, as bits, for which a link with the same ends is at least as good to open.
    ///
    /// The two moves leave graphs that differ only in one link's length. A box more in a long link
    /// is worth at most a box, so it cannot pay to give that box away instead.
    #[inline]
    pub fn dominated_sides(&self, number: usize) -> u8 {
        const PAIRS: [[usize; 2]; 6] = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]];
        let joint = self.joint(number);
        let far = joint.mates.map(Half::joint);
        let parallel =
            (0..6).map(|pair| u64::from(far[PAIRS[pair][0]] == far[PAIRS[pair][1]]) << pair);
        let mut dominated = 0;
        for [one, other] in bits(parallel.sum()).map(|pair| PAIRS[pair % 6]) {
            let (shorter, longer) =
                if joint.boxes[other] < joint.boxes[one] { (other, one) } else { (one, other) };
            let (rival, boxes) = (joint.boxes[shorter], joint.boxes[longer]);
            let leaves_a_long_link = |end: usize| {
                let joint = self.joint(end);
                (end != THE_EDGE)
                    & (joint.degree() == 3)
                    & (joint.all_boxes() - i32::from(boxes) >= 2)
            };
            let is_no_better = (rival == boxes)
                | (rival > 2)
                | leaves_a_long_link(number)
                | leaves_a_long_link(far[one]);
            dominated |= u8::from(is_no_better) << longer;
        }
        dominated
    }

    /// Opens a link of a connected graph. What remains is the position once its boxes are gone.
    #[inline]
    pub fn open(&mut self, half: Half) -> Parting {
        let mate = self.mate(half);
        self.close(half);
        self.close(mate);
        let near = self.reached_from(half.joint(), Joints::of(mate.joint()));
        let freed = [self.loosen(half.joint()), self.loosen(mate.joint())];
        let pieces = [near.0, !near.0].map(|side| Joints(side & self.present.0));
        Parting { pieces, freed }
    }

    /// Makes each half of a long link into a link of three boxes to the edge. That changes the
    /// margin, but not who gets control.
    pub fn cut_long_links(&mut self) {
        for number in self.present.iter() {
            let Joint { mates, boxes, tags, .. } = *self.joint(number);
            for side in 0..4 {
                let is_cut = (boxes[side] == 3) & (mates[side] == Half::EDGE);
                if (boxes[side] >= 3) & !is_cut {
                    let half = Half::new(number, side);
                    self.close(half);
                    self.join(half, Half::EDGE, 3, tags[side]);
                }
            }
        }
    }

    /// The joints that are connected with `start`, or all as soon as `goal` is among them.
    #[inline]
    fn reached_from(&self, start: usize, goal: Joints) -> Joints {
        // The edge connects nothing.
        let mut done = Joints::of(THE_EDGE).0 | Joints::of(NOWHERE).0;
        let mut reached = done | Joints::of(start).0;
        while reached & goal.0 == 0 {
            let Some(joint) = bits(reached & !done).next() else {
                return Joints(reached & self.present.0);
            };
            done |= Joints::of(joint).0;
            for mate in self.joint(joint).mates {
                reached |= Joints::of(mate.joint()).0;
            }
        }
        self.present
    }

    /// A joint has lost a link. Returns the length of the chain that this frees, or 0.
    #[inline(always)]
    fn loosen(&mut self, number: usize) -> u8 {
        let is_present = self.present.0 & Joints::of(number).0 != 0;
        if is_present & (self.joint(number).degree() < 3) { self.dissolve(number) } else { 0 }
    }

    fn dissolve(&mut self, number: usize) -> u8 {
        let joint = *self.joint(number);
        let mut sides = bits(joint.sides().into()).map(|side| side % 4);
        let (first, second) = (sides.next(), sides.next());
        if first.is_some_and(|side| joint.mates[side].joint() == number) {
            // It has become a loop.
            return 0;
        }
        self.present.0 &= !Joints::of(number).0;
        match (first, second) {
            (Some(first), Some(second)) => {
                let (one, other) = (joint.mates[first], joint.mates[second]);
                let boxes = joint.boxes[first] + 1 + joint.boxes[second];
                self.close(one);
                self.close(other);
                self.join(one, other, boxes, joint.tags[first].min(joint.tags[second]));
                if (one == Half::EDGE) & (other == Half::EDGE) { boxes } else { 0 }
            }
            (Some(stalk), None) => {
                self.close(joint.mates[stalk]);
                self.loosen(joint.mates[stalk].joint())
            }
            _ => 0,
        }
    }

    #[inline]
    fn mate(&self, half: Half) -> Half {
        self.joint(half.joint()).mates[half.side()]
    }

    fn open_a_side(&mut self, number: usize) -> Half {
        let joint = &mut self.joints[number];
        let side = joint.sides().trailing_ones() as usize;
        joint.summary |= 1 << side;
        self.present.0 |= Joints::of(number).0;
        Half::new(number, side)
    }

    /// These two write to the edge as to any joint, which spares a branch. Nothing reads it.
    #[inline(always)]
    fn join(&mut self, one: Half, other: Half, boxes: u8, tag: u8) {
        for (half, mate) in [(one, other), (other, one)] {
            let (joint, side) = (&mut self.joints[half.joint()], half.side());
            (joint.mates[side], joint.boxes[side], joint.tags[side]) = (mate, boxes, tag);
            joint.summary = joint.summary.wrapping_add(term(half, mate, boxes)) | 1 << side;
        }
    }

    #[inline(always)]
    fn close(&mut self, half: Half) {
        let (joint, side) = (&mut self.joints[half.joint()], half.side());
        let term = term(half, joint.mates[side], joint.boxes[side]);
        (joint.mates[side], joint.boxes[side]) = (Half::CLOSED, 0);
        joint.summary = joint.summary.wrapping_sub(term) & !(1 << side);
    }
}

/// What one side adds to a joint's summary. Sums of cubes are seldom equal.
#[inline(always)]
fn term(half: Half, mate: Half, boxes: u8) -> u32 {
    let kind = u32::from(mate == Half::EDGE) + 2 * u32::from(mate.joint() == half.joint());
    (3 * u32::from(boxes) + kind + 1).pow(3) << 4
}

/// The places of the bits that are set, from the lowest.
#[inline(always)]
fn bits(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    iter::from_fn(move || {
        let lowest = (word != 0).then_some(word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(lowest)
    })
}

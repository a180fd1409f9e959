//! A position with nothing to take, as a graph of chains.
//!
//! A *joint* is a box with three or four open sides. A *link* is the run of two-sided boxes,
//! perhaps none, between two joints or the edge of the grid. Opening a link removes it, and a
//! joint that is left with two links dissolves into one longer link.

pub mod offer;
pub mod reduce;
pub mod taking;

use std::hint::select_unpredictable;

use offer::Offer;

/// A joint's number, [`EDGE`] or [`RING`]. A playable grid has at most 165 boxes.
pub type End = u8;
pub const EDGE: End = 255;
/// Both ends of a loop that touches no joint.
pub const RING: End = 254;

#[derive(Clone, Copy, Debug)]
#[repr(C, align(4))]
pub struct Link {
    /// The lower first.
    pub ends: [End; 2],
    pub boxes: u8,
    /// Names the link from move to move, for the move ordering: the lowest number of its lines.
    pub tag: u8,
}

impl Link {
    pub fn new(one: End, other: End, boxes: u8) -> Self {
        Self { ends: [one.min(other), one.max(other)], boxes, tag: 0 }
    }

    /// Whether opening either leaves the same game.
    fn is_twin_of(self, other: Self) -> bool {
        (self.ends == other.ends) & (self.boxes == other.boxes)
    }

    /// Whether its removal may part a graph.
    pub fn is_between_joints(self) -> bool {
        self.ends[1] < RING && self.ends[0] != self.ends[1]
    }

    pub fn touches(self, joint: End) -> bool {
        (self.ends[0] == joint) | (self.ends[1] == joint)
    }

    fn far_end(self, joint: End) -> End {
        self.ends[0] ^ self.ends[1] ^ joint
    }
}

#[derive(Clone, Debug)]
pub struct Graph {
    links: Vec<Link>,
    joints: Vec<End>,
    /// How many link ends meet at each joint; 0 at [`EDGE`] and [`RING`].
    degrees: [u8; 256],
    boxes: i32,
}

impl Default for Graph {
    fn default() -> Self {
        Self { links: Vec::new(), joints: Vec::new(), degrees: [0; 256], boxes: 0 }
    }
}

impl Graph {
    pub fn links(&self) -> &[Link] {
        &self.links
    }

    pub fn joints(&self) -> &[End] {
        &self.joints
    }

    pub fn degree(&self, end: End) -> u8 {
        self.degrees[usize::from(end)]
    }

    /// Less any that cancel out, which come in pairs.
    pub fn boxes(&self) -> i32 {
        self.boxes
    }

    /// Adds a separate graph's links, and numbers their joints on from its own count.
    pub fn append(&mut self, links: impl Iterator<Item = Link>) {
        let mut numbers = [None; 256];
        for link in links {
            let [one, other] = link.ends.map(|end| {
                if end >= RING {
                    return end;
                }
                let joint = *numbers[usize::from(end)].get_or_insert_with(|| {
                    let joint = self.joints.len() as End;
                    self.add_joint(joint, 0);
                    joint
                });
                self.degrees[usize::from(joint)] += 1;
                joint
            });
            self.push(Link { tag: link.tag, ..Link::new(one, other, link.boxes) });
        }
    }

    pub fn add_joint(&mut self, joint: End, degree: u8) {
        self.joints.push(joint);
        self.degrees[usize::from(joint)] = degree;
        self.boxes += 1;
    }

    /// Two free-standing chains of one box cancel, as do two of two boxes: whoever does not
    /// want them to matter answers the opening of one by opening the other.
    #[inline]
    pub fn add_link(&mut self, link: Link) {
        let is_short_chain = (link.ends[0] == EDGE) & (link.boxes <= 2);
        if is_short_chain
            && let Some(twin) = self.links.iter().position(|other| other.is_twin_of(link))
        {
            self.take(twin);
        } else {
            self.push(link);
        }
    }

    /// Like `clone_from`, which the derived `Clone` does by allocating.
    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        self.links.clone_from(&other.links);
        self.joints.clone_from(&other.joints);
        self.degrees = other.degrees;
        self.boxes = other.boxes;
    }

    /// What opening a link hands over.
    #[inline]
    pub fn offer(&self, index: usize) -> Offer {
        let Link { ends: [one, other], boxes, .. } = self.links[index];
        if one == RING {
            return Offer::ring(boxes.into());
        }
        if one != other || self.degree(one) != 3 {
            return Offer::chain(boxes.into());
        }
        // A loop on a stalk: the taking runs on through the joint and down the stalk.
        let links = self.links.iter().filter(|link| link.touches(one));
        Offer::chain(links.map(|link| i32::from(link.boxes)).sum::<i32>() + 1)
    }

    /// Opens a link. What remains is the position once its boxes are gone.
    #[inline]
    pub fn open(&mut self, index: usize) -> Offer {
        let offer = self.offer(index);
        match self.take(index).ends {
            [one, other] if one != other => {
                self.loosen(one, 1);
                self.loosen(other, 1);
            }
            [joint, _] if self.degree(joint) == 3 => {
                let [stalk, _] = self.remove_joint(joint);
                let stalk = self.take(stalk);
                self.loosen(stalk.far_end(joint), 1);
            }
            [end, _] => self.loosen(end, 2),
        }
        offer
    }

    /// Whether another link is at least as good to open: a twin, or a shorter long link between
    /// the same ends.
    pub fn is_dominated(&self, index: usize) -> bool {
        let link = self.links[index];
        let is_better =
            |other: &Link| other.ends == link.ends && (3..link.boxes).contains(&other.boxes);
        self.links[..index].iter().fold(false, |found, other| found | other.is_twin_of(link))
            || (link.boxes > 3 && self.links.iter().any(is_better))
    }

    #[inline]
    fn push(&mut self, link: Link) {
        self.links.push(link);
        self.boxes += i32::from(link.boxes);
    }

    /// An end has lost some of its links.
    #[inline]
    fn loosen(&mut self, end: End, lost: u8) {
        let degree = &mut self.degrees[usize::from(end)];
        *degree = degree.saturating_sub(lost);
        if *degree == 2 {
            self.dissolve(end);
        }
    }

    fn dissolve(&mut self, joint: End) {
        let [first, last] = self.remove_joint(joint);
        let one = self.take(last);
        let merged = if first == last {
            Link { ends: [RING; 2], boxes: one.boxes + 1, ..one }
        } else {
            let other = self.take(first);
            let link =
                Link::new(one.far_end(joint), other.far_end(joint), one.boxes + 1 + other.boxes);
            Link { tag: one.tag.min(other.tag), ..link }
        };
        self.add_link(merged);
    }

    /// Returns where its first and its last link are. The scans never stop early, because a
    /// branch that the processor cannot predict costs more than the rest of a scan.
    #[inline]
    fn remove_joint(&mut self, joint: End) -> [usize; 2] {
        let places = self.joints.iter().enumerate();
        let place =
            places.fold(0, |sum, (place, &other)| sum + place * usize::from(other == joint));
        self.joints.swap_remove(place);
        self.boxes -= 1;

        let (mut previous, mut last) = (usize::MAX, usize::MAX);
        for (index, link) in self.links.iter().enumerate() {
            let touches = link.touches(joint);
            previous = select_unpredictable(touches, last, previous);
            last = select_unpredictable(touches, index, last);
        }
        [previous.min(last), last]
    }

    #[inline]
    fn take(&mut self, index: usize) -> Link {
        let link = self.links.swap_remove(index);
        self.boxes -= i32::from(link.boxes);
        link
    }
}

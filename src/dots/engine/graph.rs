//! A position with nothing to take, as a graph of chains.
//!
//! A *joint* is a box with three or four open sides. A *link* is the run of two-sided boxes,
//! perhaps none, between two joints or the edge of the grid. Opening a link removes it, and a
//! joint that is left with two links dissolves into one longer link.

use super::offer::Offer;

/// A joint's number, [`EDGE`] or [`RING`]. A playable grid has at most 165 boxes.
pub type End = u8;
pub const EDGE: End = 255;
/// Both ends of a loop that touches no joint.
pub const RING: End = 254;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(4))]
pub struct Link {
    /// The lower first.
    pub ends: [End; 2],
    pub boxes: u8,
}

impl Link {
    pub fn new(one: End, other: End, boxes: u8) -> Self {
        Self { ends: [one.min(other), one.max(other)], boxes }
    }

    fn touches(self, joint: End) -> bool {
        (self.ends[0] == joint) | (self.ends[1] == joint)
    }

    fn far_end(self, joint: End) -> End {
        self.ends[0] ^ self.ends[1] ^ joint
    }
}

#[derive(Clone, Debug, Default)]
pub struct Graph {
    links: Vec<Link>,
    joints: Vec<End>,
    boxes: i32,
}

impl Graph {
    pub fn links(&self) -> &[Link] {
        &self.links
    }

    pub fn joints(&self) -> &[End] {
        &self.joints
    }

    /// Less any that cancel out, which come in pairs.
    pub fn boxes(&self) -> i32 {
        self.boxes
    }

    pub fn add_joint(&mut self, joint: End) {
        self.joints.push(joint);
        self.boxes += 1;
    }

    /// Two free-standing chains of one box cancel, as do two of two boxes: whoever does not
    /// want them to matter answers the opening of one by opening the other.
    pub fn add_link(&mut self, link: Link) {
        let is_short_chain = link.ends[0] == EDGE && link.boxes <= 2;
        if is_short_chain && let Some(twin) = self.links.iter().position(|&other| other == link) {
            self.take(twin);
        } else {
            self.links.push(link);
            self.boxes += i32::from(link.boxes);
        }
    }

    /// Like `clone_from`, which the derived `Clone` does by allocating.
    pub fn copy_from(&mut self, other: &Self) {
        self.links.clone_from(&other.links);
        self.joints.clone_from(&other.joints);
        self.boxes = other.boxes;
    }

    /// Opens a link. What remains is the position once its boxes are gone.
    pub fn open(&mut self, index: usize) -> Offer {
        let link = self.take(index);
        let boxes = i32::from(link.boxes);
        match link.ends {
            [RING, _] => return Offer::ring(boxes),
            [joint, other] if joint != other => {
                self.dissolve_if_spent(joint);
                self.dissolve_if_spent(other);
            }
            // A loop on a stalk: the taking runs on through the joint and down the stalk.
            [joint, _] if joint != EDGE && self.degree(joint) == 1 => {
                self.remove_joint(joint);
                let stalk = self.take_at(joint);
                self.dissolve_if_spent(stalk.far_end(joint));
                return Offer::chain(boxes + 1 + i32::from(stalk.boxes));
            }
            [joint, _] => self.dissolve_if_spent(joint),
        }
        Offer::chain(boxes)
    }

    /// Whether another link is at least as good to open: an earlier twin, or a shorter long
    /// link between the same ends.
    pub fn is_dominated(&self, index: usize) -> bool {
        let link = self.links[index];
        let is_better =
            |other: &Link| other.ends == link.ends && (3..link.boxes).contains(&other.boxes);
        self.links[..index].contains(&link) || (link.boxes > 3 && self.links.iter().any(is_better))
    }

    fn degree(&self, joint: End) -> usize {
        self.links.iter().flat_map(|link| link.ends).filter(|&end| end == joint).count()
    }

    fn dissolve_if_spent(&mut self, joint: End) {
        if joint == EDGE || self.degree(joint) != 2 {
            return;
        }
        self.remove_joint(joint);
        let one = self.take_at(joint);
        let merged = if one.far_end(joint) == joint {
            Link::new(RING, RING, one.boxes + 1)
        } else {
            let other = self.take_at(joint);
            Link::new(one.far_end(joint), other.far_end(joint), one.boxes + 1 + other.boxes)
        };
        self.add_link(merged);
    }

    fn remove_joint(&mut self, joint: End) {
        let index = self.joints.iter().position(|&other| other == joint);
        self.joints.swap_remove(index.expect("every end of a link is a joint"));
        self.boxes -= 1;
    }

    fn take_at(&mut self, joint: End) -> Link {
        let index = self.links.iter().position(|link| link.touches(joint));
        self.take(index.expect("the joint's degree was counted"))
    }

    fn take(&mut self, index: usize) -> Link {
        let link = self.links.swap_remove(index);
        self.boxes -= i32::from(link.boxes);
        link
    }
}

//! A position with nothing to take, as a graph of chains.
//!
//! A *joint* is a box with three or four open sides. A *link* is the run of two-sided boxes,
//! perhaps none, between two joints or the edge of the grid. Opening a link removes it, and a
//! joint that is left with two links dissolves into one longer link.

use std::hint::select_unpredictable;

use super::offer::Offer;

/// A joint's number, [`EDGE`] or [`RING`]. A playable grid has at most 165 boxes.
pub type End = u8;
pub const EDGE: End = 255;
/// Both ends of a loop that touches no joint.
pub const RING: End = 254;

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Link {
    /// The lower first.
    pub ends: [End; 2],
    pub boxes: u8,
    /// Names the link from move to move, for the move ordering. A merged link keeps the lower.
    pub tag: u8,
    /// Arbitrary when a search begins. A merged link has the sum of its parts'.
    pub word: u64,
}

impl Link {
    pub fn new(one: End, other: End, boxes: u8) -> Self {
        Self { ends: [one.min(other), one.max(other)], boxes, tag: 0, word: 0 }
    }

    /// What opening it hands over, unless the taking may run on beyond it.
    pub fn plain_offer(self) -> Option<Offer> {
        match self.ends {
            [RING, _] => Some(Offer::ring(self.boxes.into())),
            [one, other] if one == other && one != EDGE => None,
            _ => Some(Offer::chain(self.boxes.into())),
        }
    }

    /// Whether opening either leaves the same game.
    fn is_twin_of(self, other: Self) -> bool {
        (self.ends == other.ends) & (self.boxes == other.boxes)
    }

    fn touches(self, joint: End) -> bool {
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
    /// The sum of the links' words.
    word: u64,
}

impl Default for Graph {
    fn default() -> Self {
        Self { links: Vec::new(), joints: Vec::new(), degrees: [0; 256], boxes: 0, word: 0 }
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

    /// Within one search, this says which links are left once this one is opened.
    pub fn word_without(&self, link: Link) -> u64 {
        self.word.wrapping_sub(link.word)
    }

    /// Tags each link with its place, and gives it a word.
    pub fn name_links(&mut self, mut new_word: impl FnMut() -> u64) {
        for (place, link) in self.links.iter_mut().enumerate() {
            (link.tag, link.word) = (place.try_into().unwrap_or(u8::MAX), new_word());
        }
        self.word = self.links.iter().fold(0, |sum, link| sum.wrapping_add(link.word));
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
            self.links.push(link);
            self.boxes += i32::from(link.boxes);
            self.word = self.word.wrapping_add(link.word);
        }
    }

    /// Like `clone_from`, which the derived `Clone` does by allocating.
    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        self.links.clone_from(&other.links);
        self.joints.clone_from(&other.joints);
        self.degrees = other.degrees;
        self.boxes = other.boxes;
        self.word = other.word;
    }

    /// Opens a link. What remains is the position once its boxes are gone.
    #[inline]
    pub fn open(&mut self, index: usize) -> Offer {
        let link = self.take(index);
        let boxes = i32::from(link.boxes);
        match link.ends {
            [one, other] if one != other => {
                self.loosen(one, 1);
                self.loosen(other, 1);
            }
            [RING, _] => return Offer::ring(boxes),
            // A loop on a stalk: the taking runs on through the joint and down the stalk.
            [joint, _] if self.degree(joint) == 3 => {
                let [stalk, _] = self.remove_joint(joint);
                let stalk = self.take(stalk);
                self.loosen(stalk.far_end(joint), 1);
                return Offer::chain(boxes + 1 + i32::from(stalk.boxes));
            }
            [end, _] => self.loosen(end, 2),
        }
        Offer::chain(boxes)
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
            Link { tag: one.tag.min(other.tag), word: one.word.wrapping_add(other.word), ..link }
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
        self.word = self.word.wrapping_sub(link.word);
        link
    }
}

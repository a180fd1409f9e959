//! The network's input: five categorical features of each link, and which links belong together.
//!
//! Each value of each feature has an *embedding*, a vector of weights. A link starts out as the
//! sum of its five. The weights were trained on exactly this numbering.

use crate::dots::engine::graph::{EDGE, End, Graph, Link, RING};

/// A set of joints is one word. Every joint has at least three link ends, so this many links
/// always fit.
pub const MOST_LINKS: usize = 64;
type Joints = u64;

/// How many values each feature can take, in the order of [`link_features`].
const SIZES: [usize; 5] = [5 * 13, 9 * 4 * 2, 6 * 4, 8 * 3 * 2, 4 * 8];
pub const EMBEDDINGS: usize = SIZES[0] + SIZES[1] + SIZES[2] + SIZES[3] + SIZES[4];

#[derive(Clone, Default)]
pub struct Features {
    pub links: Vec<LinkFeatures>,
    /// By joint, by region, and all in one.
    pub groupings: [Grouping; 3],
}

#[derive(Clone, Copy)]
pub struct LinkFeatures {
    pub embeddings: [u8; SIZES.len()],
    pub length: f32,
}

#[derive(Clone, Default)]
pub struct Grouping {
    pub groups: usize,
    /// A link, and a group that it is in.
    pub members: Vec<(u8, u8)>,
}

/// Keeps the sum of a group near the size of one link's row, by grouping.
pub const SHARES: [f32; 3] = [0.5, 0.25, 0.125];

/// Links that are connected through joints. What is played in one region leaves the others alone.
#[derive(Clone, Copy, Default)]
struct Region {
    joints: Joints,
    links: usize,
    between_joints: usize,
}

/// Which joints are neighbours, with the joints numbered from 0.
struct Adjacency {
    numbers: [u8; 256],
    neighbours: [Joints; MOST_LINKS],
    /// Neighbours by more than one link.
    twice: [Joints; MOST_LINKS],
}

/// Counts of the whole graph that matter by being odd or even, since a network counts badly.
#[derive(Clone, Copy)]
struct Parities {
    /// Who would get control by the long chain rule, if no more long chains formed: 0 or 1.
    control: usize,
    /// That and the others, as one number below 32.
    all: usize,
}

impl Features {
    /// For a graph of at most [`MOST_LINKS`]. The lists are reused, since this runs for every visit.
    pub fn read(&mut self, graph: &Graph) {
        let neighbours = Adjacency::of(graph);
        let parities = Parities::of(graph);
        let [by_joint, by_region, whole] = &mut self.groupings;
        by_joint.restart(graph.joints().len());
        whole.restart(1);
        for (link, index) in graph.links().iter().zip(0..) {
            for joint in link.ends.into_iter().filter_map(|end| neighbours.number(end)) {
                by_joint.members.push((index, joint as u8));
            }
            whole.members.push((index, 0));
        }
        let regions = find_regions(graph, &neighbours, by_region);

        self.links.clear();
        for (&link, &(_, region)) in graph.links().iter().zip(&by_region.members) {
            let region = regions[usize::from(region)];
            self.links.push(link_features(graph, link, region, &neighbours, parities));
        }
    }
}

impl Grouping {
    fn restart(&mut self, groups: usize) {
        self.groups = groups;
        self.members.clear();
    }
}

/// Each feature packs a few small counts into one number, as digits make a number. A link between
/// joints (kind 4) of two boxes has the first feature 4 · 13 + 2.
fn link_features(
    graph: &Graph,
    link: Link,
    region: Region,
    neighbours: &Adjacency,
    parities: Parities,
) -> LinkFeatures {
    let boxes = usize::from(link.boxes);
    let few_boxes = boxes.min(3);
    let ends_of_degree =
        |degree| link.ends.iter().filter(|&&end| graph.degree(end) == degree).count();
    let joints = region.joints.count_ones() as usize;
    // A connected graph has this many links more than a tree of its joints has.
    let cycles = (region.between_joints + 1).saturating_sub(joints.max(1));

    let kind_and_length = kind(link) * 13 + boxes.min(12);
    let degrees = ends_of_degree(3) * 3 + ends_of_degree(4);
    let ends = (degrees * 4 + few_boxes) * 2 + parities.control;
    let cycle = neighbours.shortest_cycle(link) * 4 + few_boxes;
    let its_region = (joints.min(7) * 3 + cycles.min(2)) * 2 + (region.links + joints) % 2;
    let values = [kind_and_length, ends, cycle, its_region, parities.all];

    // The embeddings of all features are in one list, each feature's after those before it.
    let mut embeddings = [0; SIZES.len()];
    let mut first = 0;
    for (feature, value) in values.into_iter().enumerate() {
        embeddings[feature] = (first + value) as u8;
        first += SIZES[feature];
    }
    LinkFeatures { embeddings, length: f32::from(link.boxes) / 4.0 }
}

/// Puts each link in its region's group. A link with no joint is a region by itself.
fn find_regions(
    graph: &Graph,
    neighbours: &Adjacency,
    grouping: &mut Grouping,
) -> [Region; MOST_LINKS] {
    let mut regions = [Region::default(); MOST_LINKS];
    grouping.restart(0);
    for (link, index) in graph.links().iter().zip(0..) {
        let start: Joints = neighbours.number(link.ends[0]).map_or(0, |joint| 1 << joint);
        let known = regions[..grouping.groups].iter().position(|region| region.joints & start != 0);
        let region = known.unwrap_or(grouping.groups);
        if known.is_none() {
            regions[region].joints = neighbours.reached_from(start);
            grouping.groups += 1;
        }
        regions[region].links += 1;
        regions[region].between_joints += usize::from(link.ends[1] < RING);
        grouping.members.push((index, region as u8));
    }
    regions
}

/// A free chain, a loop, a joint to the edge, a joint to itself, or a joint to another.
fn kind(link: Link) -> usize {
    match link.ends {
        [EDGE, _] => 0,
        [RING, _] => 1,
        [_, EDGE] => 2,
        [one, other] if one == other => 3,
        _ => 4,
    }
}

impl Parities {
    fn of(graph: &Graph) -> Self {
        let (links, joints) = (graph.links(), graph.joints().len());
        let settled = links.iter().filter(|link| link.ends[0] >= RING && link.boxes > 2).count();
        let short = links.iter().filter(|link| link.boxes <= 2).count();
        let control = (links.len() + joints + settled) % 2;
        let short_moves = (short + joints) % 2;
        let boxes = graph.boxes() as usize % 2;
        Self { control, all: settled.min(3) * 8 + control * 4 + short_moves * 2 + boxes }
    }
}

impl Adjacency {
    fn of(graph: &Graph) -> Self {
        let mut adjacency =
            Self { numbers: [0; 256], neighbours: [0; MOST_LINKS], twice: [0; MOST_LINKS] };
        for (&joint, number) in graph.joints().iter().zip(0..) {
            adjacency.numbers[usize::from(joint)] = number;
        }
        for link in graph.links() {
            if let [Some(one), Some(other)] = link.ends.map(|end| adjacency.number(end)) {
                for (here, there) in [(one, other), (other, one)] {
                    adjacency.twice[here] |= adjacency.neighbours[here] & 1 << there;
                    adjacency.neighbours[here] |= 1 << there;
                }
            }
        }
        adjacency
    }

    fn number(&self, end: End) -> Option<usize> {
        (end < RING).then(|| usize::from(self.numbers[usize::from(end)]))
    }

    fn beside(&self, mut joints: Joints) -> Joints {
        let mut found = 0;
        while joints != 0 {
            found |= self.neighbours[joints.trailing_zeros() as usize];
            joints &= joints - 1;
        }
        found
    }

    fn reached_from(&self, start: Joints) -> Joints {
        let (mut reached, mut latest) = (start, start);
        while latest != 0 {
            latest = self.beside(latest) & !reached;
            reached |= latest;
        }
        reached
    }

    /// In links, up to five, or 0. A cycle may become a loop, which counts unlike a chain.
    fn shortest_cycle(&self, link: Link) -> usize {
        let [Some(one), Some(other)] = link.ends.map(|end| self.number(end)) else { return 0 };
        if one == other {
            return 1;
        }
        if self.twice[one] & 1 << other != 0 {
            return 2;
        }
        let ends: Joints = 1 << one | 1 << other;
        let mut reached = self.neighbours[one] & !ends;
        for links in 3..=5 {
            if reached & self.neighbours[other] != 0 {
                return links;
            }
            reached = self.beside(reached) & !ends;
        }
        0
    }
}

//! What the network is told of a graph: a few facts about each link, and which links belong
//! together.

use crate::dots::engine::graph::{EDGE, End, Graph, Link, RING};

/// A set of joints is one word. Every joint has at least three link ends, so this many links
/// always fit.
pub const MOST_LINKS: usize = 64;
type Joints = u64;

/// How many values each fact about a link can take. Each value has a row of weights, its *word*.
const FACTS: [usize; 5] = [5 * 13, 9 * 4 * 2, 6 * 4, 8 * 3 * 2, 4 * 8];
pub const WORDS: usize = FACTS[0] + FACTS[1] + FACTS[2] + FACTS[3] + FACTS[4];

#[derive(Clone, Default)]
pub struct Features {
    pub links: Vec<Facts>,
    /// By joint, by region, and all in one.
    pub groupings: [Grouping; 3],
}

#[derive(Clone, Copy)]
pub struct Facts {
    pub words: [u8; FACTS.len()],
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
struct Map {
    numbers: [u8; 256],
    neighbours: [Joints; MOST_LINKS],
    /// Neighbours by more than one link.
    twice: [Joints; MOST_LINKS],
}

impl Features {
    /// For a graph of at most [`MOST_LINKS`].
    pub fn read(&mut self, graph: &Graph) {
        let map = Map::of(graph);
        let regions = self.group(graph, &map);
        let (parity, overall) = parities(graph);
        self.links.clear();
        for (&link, &(_, region)) in graph.links().iter().zip(&self.groupings[1].members) {
            let (boxes, region) = (usize::from(link.boxes), regions[usize::from(region)]);
            let ends_of =
                |degree| link.ends.iter().filter(|&&end| graph.degree(end) == degree).count();
            let joints = region.joints.count_ones() as usize;
            let cycles = (region.between_joints + 1).saturating_sub(joints.max(1));
            let values = [
                kind(link) * 13 + boxes.min(12),
                ((ends_of(3) * 3 + ends_of(4)) * 4 + boxes.min(3)) * 2 + parity,
                map.shortest_cycle(link) * 4 + boxes.min(3),
                (joints.min(7) * 3 + cycles.min(2)) * 2 + (region.links + joints) % 2,
                overall,
            ];
            let (mut words, mut first) = ([0; FACTS.len()], 0);
            for (fact, value) in values.into_iter().enumerate() {
                words[fact] = (first + value) as u8;
                first += FACTS[fact];
            }
            self.links.push(Facts { words, length: f32::from(link.boxes) / 4.0 });
        }
    }

    fn group(&mut self, graph: &Graph, map: &Map) -> [Region; MOST_LINKS] {
        let [by_joint, by_region, whole] = &mut self.groupings;
        for (grouping, groups) in
            [(&mut *by_joint, graph.joints().len()), (&mut *by_region, 0), (&mut *whole, 1)]
        {
            grouping.groups = groups;
            grouping.members.clear();
        }
        let mut regions = [Region::default(); MOST_LINKS];
        for (link, index) in graph.links().iter().zip(0..) {
            let ends = link.ends.map(|end| map.number(end));
            by_joint.members.extend(ends.into_iter().flatten().map(|joint| (index, joint as u8)));
            whole.members.push((index, 0));

            let start = ends[0].map_or(0, |joint| 1 << joint);
            let met =
                regions[..by_region.groups].iter().position(|region| region.joints & start != 0);
            let region = met.unwrap_or(by_region.groups);
            if met.is_none() {
                regions[region].joints = map.reached_from(start);
                by_region.groups += 1;
            }
            regions[region].links += 1;
            regions[region].between_joints += usize::from(ends[1].is_some());
            by_region.members.push((index, region as u8));
        }
        regions
    }
}

fn kind(link: Link) -> usize {
    match link.ends {
        [EDGE, _] => 0,
        [RING, _] => 1,
        [_, EDGE] => 2,
        [one, other] if one == other => 3,
        _ => 4,
    }
}

/// A network counts badly, so it is told who would get control by the long chain rule if no more
/// long chains formed. The second value adds the other counts that matter by being odd or even.
fn parities(graph: &Graph) -> (usize, usize) {
    let count =
        |wanted: fn(&Link) -> bool| graph.links().iter().filter(|link| wanted(link)).count();
    let settled = count(|link| link.ends[0] >= RING && link.boxes > 2);
    let control = (graph.links().len() + graph.joints().len() + settled) % 2;
    let short = (count(|link| link.boxes <= 2) + graph.joints().len()) % 2;
    (control, settled.min(3) * 8 + control * 4 + short * 2 + graph.boxes() as usize % 2)
}

impl Map {
    fn of(graph: &Graph) -> Self {
        let mut map =
            Self { numbers: [0; 256], neighbours: [0; MOST_LINKS], twice: [0; MOST_LINKS] };
        for (&joint, number) in graph.joints().iter().zip(0..) {
            map.numbers[usize::from(joint)] = number;
        }
        for link in graph.links() {
            if let [Some(one), Some(other)] = link.ends.map(|end| map.number(end)) {
                for (here, there) in [(one, other), (other, one)] {
                    map.twice[here] |= map.neighbours[here] & 1 << there;
                    map.neighbours[here] |= 1 << there;
                }
            }
        }
        map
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

//! Which link to open first. This changes how long a search takes, never its answer.
//!
//! Any move that reaches the target will do, so the aim is one that leads to graphs met before.
//! Cutting the grid in two and then parting its joints leaves small pieces, which have few shapes.
//! The weights were tuned by counting nodes on 4×5, 3×7 and 5×5 dots.

use super::graph::{End, Graph, Link, RING};
use crate::dots::Grid;

// What a link's rank is made of. Lower is tried earlier.
const PER_BOX_FROM_THE_CENTRE: f32 = 135.0;
const ACROSS_THE_WIDTH: i32 = -600;
const ACROSS_THE_HEIGHT: i32 = -500;
const TO_THE_EDGE: i32 = 200;
const BETWEEN_JOINTS: i32 = -250;
const SHORT_SACRIFICE: i32 = -100;
const PER_JOINT_DISSOLVED: i32 = -200;
/// For a link that has always worked, or always failed, at this depth.
const FORM: i32 = 450;
/// One result moves a link's form this fraction of the way.
const FORM_INERTIA: i32 = 7;

/// Below its rank, a word holds the link's index.
const INDEX_BITS: u32 = 9;
const TAKEN: i32 = i32::MAX;

/// By tag, the part of a rank that comes from where a link lay when the search began.
pub struct Plan([i32; 256]);

impl Plan {
    /// Tags the graph's links.
    pub fn new(graph: &mut Graph, grid: Grid) -> Self {
        graph.tag_in_order_of(|link| rank_of_place(link, grid));
        let mut ranks = [0; 256];
        for link in graph.links() {
            ranks[usize::from(link.tag)] = rank_of_place(link, grid);
        }
        Self(ranks)
    }
}

/// Hands out the links of one graph after another, all at the same depth of the search.
pub struct Picker {
    /// By tag. Graphs at one depth are alike, so what worked in the last is likely to again.
    form: [i32; 256],
    ranked: Vec<i32>,
    failed_tags: Vec<u8>,
}

impl Default for Picker {
    fn default() -> Self {
        Self { form: [0; 256], ranked: Vec::new(), failed_tags: Vec::new() }
    }
}

impl Picker {
    pub fn start(&mut self, graph: &Graph, plan: &Plan) {
        let ranked = graph.links().iter().zip(0..).map(|(link, index)| {
            let dissolved = link.ends.map(|end| i32::from(graph.degree(end) == 3));
            let rank = plan.0[usize::from(link.tag)] - self.form[usize::from(link.tag)]
                + BETWEEN_JOINTS * i32::from(link.ends[1] < RING)
                + SHORT_SACRIFICE * i32::from(matches!(link.boxes, 1 | 2))
                + PER_JOINT_DISSOLVED * (dissolved[0] + dissolved[1]);
            rank << INDEX_BITS | index
        });
        self.ranked.clear();
        self.ranked.extend(ranked);
        self.failed_tags.clear();
    }

    /// The best link left that is worth opening. Most graphs need only a few, so none are sorted.
    pub fn next(&mut self, graph: &Graph) -> Option<usize> {
        loop {
            let best = self.ranked.iter().fold(TAKEN, |best, &word| best.min(word));
            let index = (best != TAKEN).then_some(best as usize % (1 << INDEX_BITS))?;
            self.ranked[index] = TAKEN;
            if !graph.is_dominated(index) {
                return Some(index);
            }
        }
    }

    pub fn failed(&mut self, link: Link) {
        self.failed_tags.push(link.tag);
    }

    /// Only now do failures count: where nothing works, no link is to blame.
    pub fn worked(&mut self, link: Link) {
        let results = self.failed_tags.iter().map(|&tag| (tag, -FORM)).chain([(link.tag, FORM)]);
        for (tag, result) in results {
            let form = &mut self.form[usize::from(tag)];
            *form += (result - *form) / FORM_INERTIA;
        }
    }
}

fn rank_of_place(link: &Link, grid: Grid) -> i32 {
    // A tall grid is laid on its side, so that the first cut is the shorter one.
    let (rows, cols) = (grid.rows() - 1, grid.cols() - 1);
    let laid = |row, col| if rows > cols { (col, row) } else { (row, col) };
    let (height, width) = laid(rows, cols);
    let place =
        |end: End| (end < RING).then(|| laid(usize::from(end) / cols, usize::from(end) % cols));
    let from_centre = |(row, col): (usize, usize)| {
        let off = |index: usize, length: usize| index as f32 - (length - 1) as f32 / 2.0;
        let (down, across) = (off(row, height), off(col, width));
        ((down * down + across * across).sqrt() * PER_BOX_FROM_THE_CENTRE) as i32
    };
    match link.ends.map(place) {
        [Some(one), Some(other)] => {
            let crosses = |from: usize, to: usize, length: usize| {
                i32::from((from < length / 2) != (to < length / 2))
            };
            from_centre(one)
                + from_centre(other)
                + ACROSS_THE_WIDTH * crosses(one.1, other.1, width)
                + ACROSS_THE_HEIGHT * crosses(one.0, other.0, height) * i32::from(height % 2 == 0)
        }
        [joint, _] => TO_THE_EDGE + joint.map_or(0, from_centre),
    }
}

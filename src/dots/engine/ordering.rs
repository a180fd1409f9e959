//! Which link to open first. This changes how long a search takes, never its answer.
//!
//! A link's *rank* is a sum, and lower is tried earlier. The weights were tuned by counting nodes
//! on random openings of 4×5 to 6×6 dots.

use super::evaluator::{Odds, place_of};
use super::graph::{EDGE, Graph, Link, RING};
use super::plan::Plan;

/// For each unit of log-odds by which the evaluator is not sure.
const PER_DOUBT: f32 = 300.0;
/// For none, one, two and more boxes.
const BY_BOXES: [i32; 4] = [0, 90, 115, 840];
/// For a link with none, one and two joints for ends.
const BY_JOINTS: [i32; 3] = [250, 0, -275];
/// A mover who needs much cannot afford gifts, and one who needs little ends it sooner by them.
const PER_BOX_AND_NEED: i32 = 19;
const BETWEEN_JOINTS_PER_NEED: i32 = -27;
const MOST_NEED: i32 = 6;
const PER_JOINT_DISSOLVED: i32 = -160;
const PER_LONG_LINK_MADE: i32 = -240;
/// For each other link from its joints to the edge. In a large graph, cutting matters more.
const PER_EDGE_LINK: i32 = -136;
const PER_EDGE_LINK_AND_LINK: i32 = 4;
/// For a link that has always worked at this depth, and one that has always failed.
const BEST_FORM: i32 = -590;
const WORST_FORM: i32 = 490;
/// One result moves a link's form this fraction of the way.
const FORM_INERTIA: i32 = 5;
/// From these log-odds on, the evaluator has no doubt.
const SURE: f32 = 3.0;

/// Below its rank, a ticket holds the link's index.
const INDEX_BITS: u32 = 9;
const TAKEN: Ticket = Ticket(i32::MAX);

/// A link's place in the queue.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticket(i32);

/// Hands out the links of one graph after another, all at the same depth of the search.
pub struct Picker {
    /// By tag. Graphs at one depth are alike, so what worked in the last is likely to again.
    form: [i32; 256],
    /// By end.
    around: [Around; 256],
    tickets: Vec<Ticket>,
    /// A bit for each pair of ends that two links may share, by [`bit_of`].
    shared_ends: u64,
    failed_tags: Vec<u8>,
}

/// Of the links at a joint.
#[derive(Clone, Copy, Default)]
struct Around {
    boxes: u8,
    to_the_edge: u8,
}

impl Ticket {
    pub fn link(self) -> usize {
        self.0 as usize % (1 << INDEX_BITS)
    }
}

impl Default for Picker {
    fn default() -> Self {
        Self {
            form: [0; 256],
            around: [Around::default(); 256],
            tickets: Vec::new(),
            shared_ends: 0,
            failed_tags: Vec::new(),
        }
    }
}

impl Picker {
    pub fn start(&mut self, graph: &Graph, plan: &Plan, target: i32) {
        self.survey(graph);
        let need = target.clamp(-MOST_NEED, MOST_NEED);
        let (mut by_boxes, mut by_joints) = (BY_BOXES, BY_JOINTS);
        by_boxes[1] += PER_BOX_AND_NEED * need;
        by_boxes[2] += PER_BOX_AND_NEED * need * 2;
        by_joints[2] += BETWEEN_JOINTS_PER_NEED * need;
        let per_edge_link = PER_EDGE_LINK + PER_EDGE_LINK_AND_LINK * graph.links().len() as i32;

        self.tickets.clear();
        self.tickets.extend(graph.links().iter().zip(0..).map(|(&link, index)| {
            let joints = usize::from(link.ends[0] < RING) + usize::from(link.ends[1] < RING);
            let mut rank = plan.rank_of(link)
                + self.form[usize::from(link.tag)]
                + by_boxes[usize::from(link.boxes.min(3))]
                + by_joints[joints]
                - per_edge_link * i32::from(joints == 1);
            for end in link.ends {
                let around = self.around[usize::from(end)];
                let leaves_a_long_link = around.boxes.wrapping_sub(link.boxes) >= 2;
                rank += i32::from(graph.degree(end) == 3)
                    * (PER_JOINT_DISSOLVED + PER_LONG_LINK_MADE * i32::from(leaves_a_long_link))
                    + per_edge_link * i32::from(around.to_the_edge);
            }
            Ticket(rank << INDEX_BITS | index)
        }));
        self.failed_tags.clear();
    }

    /// Puts back the links that the evaluator doubts will reach the target.
    pub fn heed(&mut self, moves: &[Odds], target: i32) {
        for (ticket, odds) in self.tickets.iter_mut().zip(moves) {
            let doubt = (SURE - odds[place_of(target)]).clamp(0.0, 40.0);
            ticket.0 += ((doubt * PER_DOUBT) as i32) << INDEX_BITS;
        }
    }

    /// The best link left that is worth opening. Most graphs need only a few, so none are sorted.
    pub fn best(&mut self, graph: &Graph) -> Option<Ticket> {
        loop {
            let best = self.tickets.iter().fold(TAKEN.0, |best, ticket| best.min(ticket.0));
            let best = Some(Ticket(best)).filter(|&best| best != TAKEN)?;
            self.tickets[best.link()] = TAKEN;
            if self.is_worth_opening(graph, best) {
                return Some(best);
            }
        }
    }

    /// Like [`Self::best`], for when all the links left are wanted.
    pub fn any(&mut self, graph: &Graph) -> Option<Ticket> {
        loop {
            let ticket = self.tickets.pop()?;
            if ticket != TAKEN && self.is_worth_opening(graph, ticket) {
                return Some(ticket);
            }
        }
    }

    pub fn failed(&mut self, link: Link) {
        self.failed_tags.push(link.tag);
    }

    /// Only now do failures count: where nothing works, no link is to blame.
    pub fn worked(&mut self, link: Link) {
        let results =
            self.failed_tags.iter().map(|&tag| (tag, WORST_FORM)).chain([(link.tag, BEST_FORM)]);
        for (tag, result) in results {
            let form = &mut self.form[usize::from(tag)];
            *form += (result - *form) / FORM_INERTIA;
        }
    }

    fn survey(&mut self, graph: &Graph) {
        for &joint in graph.joints() {
            self.around[usize::from(joint)] = Around::default();
        }
        let (mut seen, mut shared) = (0, 0);
        for &link in graph.links() {
            for end in link.ends {
                let around = &mut self.around[usize::from(end)];
                around.boxes = around.boxes.wrapping_add(link.boxes);
            }
            let around = &mut self.around[usize::from(link.ends[0])];
            around.to_the_edge += u8::from((link.ends[1] == EDGE) & (link.ends[0] != EDGE));
            shared |= seen & bit_of(link);
            seen |= bit_of(link);
        }
        self.shared_ends = shared;
    }

    fn is_worth_opening(&self, graph: &Graph, ticket: Ticket) -> bool {
        self.shared_ends & bit_of(graph.links()[ticket.link()]) == 0
            || !graph.is_dominated(ticket.link())
    }
}

fn bit_of(link: Link) -> u64 {
    1 << (u32::from(u16::from_le_bytes(link.ends)).wrapping_mul(0x9e37_79b9) >> 26)
}

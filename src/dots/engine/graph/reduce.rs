//! From lines on a grid to an offer and a graph.
//!
//! Taking a box is always at least as good as anything else, with one exception: the last two
//! boxes of a chain, or the last four of a loop, may be better handed back.

use super::offer::Offer;
use super::{EDGE, End, Graph, Link, RING};
use crate::dots::{Line, Position};

/// A position as its mover sees it: what can be taken now, and what is left after that.
pub struct Reduced {
    pub offer: Offer,
    pub rest: Graph,
}

/// What to do about boxes that can be taken.
#[derive(Clone, Copy)]
pub enum Capture {
    /// Taking cannot be wrong.
    Free(Line),
    /// The last chance to hand `boxes` back.
    Choice { take: Line, decline: Line, boxes: i32 },
}

impl Capture {
    /// `declines` is asked only if there is a choice.
    pub fn line(self, declines: impl FnOnce() -> bool) -> Line {
        match self {
            Self::Free(line) => line,
            Self::Choice { take, decline, .. } => {
                if declines() {
                    decline
                } else {
                    take
                }
            }
        }
    }
}

/// A move in a position with nothing to take.
#[derive(Clone)]
pub struct Opening {
    pub line: Line,
    pub offer: Offer,
    pub rest: Graph,
}

/// Two-sided boxes in a row.
struct Run {
    /// One more than its boxes.
    lines: Vec<Line>,
    /// The box after the last line; `None` is the edge.
    end: Option<usize>,
}

pub fn reduce(position: &Position) -> Reduced {
    let mut position = position.clone();
    let mut offer = Offer::NOTHING;
    while let Some(capture) = capture(&position) {
        let line = match capture {
            Capture::Free(line) => line,
            Capture::Choice { take, boxes, .. } => {
                offer.declinable = boxes;
                take
            }
        };
        offer.boxes += i32::from(position.draw(line));
    }
    Reduced { offer, rest: graph_of(&position) }
}

/// `None` if no box can be taken.
pub fn capture(position: &Position) -> Option<Capture> {
    let mut choices = Vec::new();
    for start in
        (0..position.grid().box_count()).filter(|&start| position.missing_sides(start) == 1)
    {
        let take = position.open_sides(start).next()?;
        let run = follow(position, Some(start), take);
        let far_start = run.end.filter(|&end| position.missing_sides(end) == 1);
        match (run.lines.len(), far_start) {
            (2, None) => choices.push((2, take, run.lines[1])),
            (3, Some(end)) if start < end => choices.push((4, take, run.lines[1])),
            (3, Some(_)) => {}
            _ => return Some(Capture::Free(take)),
        }
    }
    // Only one hand-back is ever needed, so keep the cheapest for last.
    let &(boxes, take, decline) = choices.iter().max_by_key(|&&(boxes, ..)| boxes)?;
    Some(if choices.len() > 1 {
        Capture::Free(take)
    } else {
        Capture::Choice { take, decline, boxes }
    })
}

/// One move for each link of a position with nothing to take.
pub fn openings(position: &Position) -> Vec<Opening> {
    let lines = links_of(position).into_iter().map(|(_, lines)| lines[lines.len() / 2]);
    let opening = |line| {
        let Reduced { offer, rest } = reduce(&position.after(line));
        Opening { line, offer, rest }
    };
    lines.map(opening).collect()
}

fn graph_of(position: &Position) -> Graph {
    let mut graph = Graph::default();
    for joint in joints_of(position) {
        graph.add_joint(joint as End, position.missing_sides(joint));
    }
    links_of(position).into_iter().for_each(|(link, _)| graph.add_link(link));
    graph
}

fn joints_of(position: &Position) -> impl Iterator<Item = usize> {
    (0..position.grid().box_count()).filter(|&box_index| position.missing_sides(box_index) > 2)
}

/// Each link with its lines in order.
fn links_of(position: &Position) -> Vec<(Link, Vec<Line>)> {
    let grid = position.grid();
    let from_joints = joints_of(position)
        .flat_map(|joint| position.open_sides(joint).map(move |line| (Some(joint), line)));
    let from_edge = position.open_lines().filter(|&line| grid.beside(line).contains(&None));
    // Whatever neither reaches is a loop.
    let in_rings = position.open_lines().map(|line| (grid.beside(line)[0], line));

    let mut is_seen = vec![false; grid.line_count()];
    let mut links = Vec::new();
    for (start, line) in from_joints.chain(from_edge.map(|line| (None, line))).chain(in_rings) {
        if is_seen[line.index()] {
            continue;
        }
        let Run { lines, end } = follow(position, start, line);
        lines.iter().for_each(|line| is_seen[line.index()] = true);
        let name = |end: Option<usize>| end.map_or(EDGE, |joint| joint as End);
        let link = match start.is_some_and(|start| position.missing_sides(start) == 2) {
            true => Link::new(RING, RING, lines.len() as u8),
            false => Link::new(name(start), name(end), lines.len() as u8 - 1),
        };
        let tag = lines.iter().map(|line| line.index() as u8).min().unwrap_or(0);
        links.push((Link { tag, ..link }, lines));
    }
    links
}

/// Walks from a box or the edge, across `line`, and on through two-sided boxes.
fn follow(position: &Position, start: Option<usize>, mut line: Line) -> Run {
    let mut lines = Vec::new();
    let mut here = start;
    loop {
        lines.push(line);
        let [one, other] = position.grid().beside(line);
        here = if one == here { other } else { one };
        let passage = here.filter(|&next| here != start && position.missing_sides(next) == 2);
        match passage.and_then(|next| position.open_sides(next).find(|&side| side != line)) {
            Some(onward) => line = onward,
            None => return Run { lines, end: here },
        }
    }
}

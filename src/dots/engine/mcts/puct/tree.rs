//! The positions looked at so far, and which to look at next. One that is reached in two ways is
//! kept once.

use std::collections::HashMap;

use super::node::{Edge, Name, Node, NodeId, Score, Spot, Step};

/// How much a move that was seldom tried may make up for a lower score.
const CURIOSITY: f32 = 2.0;

pub struct Tree {
    nodes: Vec<Node>,
    names: Vec<Name>,
    by_name: HashMap<Name, NodeId>,
    bytes: usize,
    most_bytes: usize,
}

/// The nodes from the root down, each with the edge that was taken from it.
pub type Path = Vec<(NodeId, usize)>;

/// What is to be done at the end of a path.
pub enum Task {
    /// Its last edge leads to a spot that is not in the tree, or not known to be.
    Add(Spot),
    /// A node has had enough visits to be worth so many nodes of exact search.
    Prove(NodeId, Spot, u32),
    /// The way ends in a node that was settled by another way.
    Nothing,
}

impl Tree {
    pub fn new(most_bytes: usize) -> Self {
        Self { nodes: Vec::new(), names: Vec::new(), by_name: HashMap::new(), bytes: 0, most_bytes }
    }

    pub fn is_full(&self) -> bool {
        self.bytes >= self.most_bytes
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }

    pub fn node_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id as usize]
    }

    pub fn find(&self, name: &Name) -> Option<NodeId> {
        self.by_name.get(name).copied()
    }

    /// Takes over the name from any node that had it.
    pub fn add(&mut self, name: Name, node: Node) -> NodeId {
        let id = self.nodes.len() as NodeId;
        // A list that grows by doubling may have as much room again to spare.
        self.bytes += 2 * (size_of::<Node>() + 2 * size_of::<Name>())
            + size_of_val(node.spot.rest.links())
            + size_of_val(&node.edges[..]);
        self.nodes.push(node);
        self.names.push(name);
        self.by_name.insert(name, id);
        id
    }

    /// Forgets all that cannot be reached from these. The ids change.
    pub fn keep_from(&mut self, names: impl Iterator<Item = Name>) {
        let mut to_visit: Vec<NodeId> = names.filter_map(|name| self.find(&name)).collect();
        let mut is_kept = vec![false; self.nodes.len()];
        while let Some(id) = to_visit.pop() {
            if !std::mem::replace(&mut is_kept[id as usize], true) {
                to_visit.extend(self.node(id).edges.iter().filter_map(|edge| edge.child));
            }
        }
        let old = std::mem::take(&mut self.nodes).into_iter().zip(std::mem::take(&mut self.names));
        self.by_name.clear();
        self.bytes = 0;
        let new_ids: Vec<Option<NodeId>> = old
            .zip(is_kept)
            .map(|((node, name), is_kept)| is_kept.then(|| self.add(name, node)))
            .collect();
        for edge in self.nodes.iter_mut().flat_map(|node| &mut node.edges) {
            edge.child = edge.child.and_then(|child| new_ids[child as usize]);
        }
    }

    /// For the player who takes the edge.
    pub fn score_of(&self, edge: &Edge) -> Score {
        match (edge.child, edge.step) {
            (None, _) => Score::guessed(edge.guess),
            (Some(child), Step::Take) => self.node(child).score,
            (Some(child), _) => self.node(child).score.of_the_other(),
        }
    }

    /// Follows the most promising edges. Their visits count at once, which sends another thread
    /// another way.
    pub fn descend(&mut self, root: NodeId, path: &mut Path) -> Task {
        path.clear();
        let mut id = root;
        loop {
            let Some(place) = self.most_promising(id) else { return Task::Nothing };
            let node = self.node_mut(id);
            node.visits += 1;
            if id != root && !node.spot.offer.is_loony() && node.visits >= node.next_proof {
                node.next_proof = node.visits.saturating_mul(2);
                return Task::Prove(id, node.spot.clone(), node.visits);
            }
            path.push((id, place));
            let edge = &mut node.edges[place];
            edge.visits += 1;
            match edge.child {
                Some(child) => id = child,
                None => return Task::Add(node.spot.after(node.edges[place].step)),
            }
        }
    }

    /// Brings the scores along a path up to date, from its end.
    pub fn back_up(&mut self, path: &Path) {
        path.iter().rev().for_each(|&(id, _)| self.refresh(id));
    }

    /// What is proved is that of the best edge. What is expected is the mean of the edges by their
    /// visits, less those that can do no better.
    pub fn refresh(&mut self, id: NodeId) {
        let node = self.node(id);
        let (mut least, mut most) = (0.0_f32, 0.0_f32);
        let (mut sum, mut weights) = (node.guess, 1.0);
        for edge in &node.edges {
            let score = self.score_of(edge);
            (least, most) = (least.max(score.least), most.max(score.most));
            if score.most > node.score.least && edge.visits > 0 {
                let weight = edge.visits as f32;
                (sum, weights) = (sum + weight * score.expected, weights + weight);
            }
        }
        let score = Score { expected: sum / weights, ..node.score }.within(least, most);
        self.node_mut(id).score = score;
    }

    /// Of the edges that could still do better than what is proved, the one whose score and
    /// novelty add up to most.
    fn most_promising(&mut self, id: NodeId) -> Option<usize> {
        let node = self.node(id);
        if node.score.is_settled() {
            return None;
        }
        let curiosity = CURIOSITY * (node.visits as f32).sqrt();
        let mut best = (None, f32::MIN);
        for (place, edge) in node.edges.iter().enumerate() {
            let score = self.score_of(edge);
            let promise = score.expected + curiosity * edge.prior / (1.0 + edge.visits as f32);
            if score.most > node.score.least && !score.is_settled() && promise > best.1 {
                best = (Some(place), promise);
            }
        }
        if best.0.is_none() {
            self.refresh(id);
        }
        best.0
    }
}

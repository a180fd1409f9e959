//! One search that guesses and proves, for positions too large to solve in the time allowed.
//!
//! It grows a tree where the evaluator finds play promising. A position that it keeps coming back
//! to goes to the exact search, and what that proves overrules every guess above it.

mod node;
mod tree;

use std::sync::{Mutex, MutexGuard, PoisonError};

use node::{Edge, Name, Node, NodeId, Score, Spot, Step};
pub use tree::Tree;
use tree::{Path, Task};

use crate::dots::Line;
use crate::dots::engine::exact::mtd::{Prover, usual_nodes};
use crate::dots::engine::exact::null_window::Search;
use crate::dots::engine::exact::threads::{Stopped, Team};
use crate::dots::engine::exact::transposition_table::Subject;
use crate::dots::engine::graph::Graph;
use crate::dots::engine::graph::offer::Offer;
use crate::dots::engine::graph::reduce::Opening;
use crate::dots::engine::limits::Limits;
use crate::dots::engine::net::Evaluator;

/// What the visits to a position have to have cost, against its usual proof.
const SPENT_BEFORE_A_PROOF: f64 = 5.0;
/// A proof may take this many times what the visits did.
const PATIENCE: u64 = 2;
/// A visit takes about as long as this many nodes of the exact search, and is counted so.
const NODES_A_VISIT: u64 = 100;

/// One thread's part.
struct Worker<'a> {
    tree: &'a Mutex<&'a mut Tree>,
    team: &'a Team<'a>,
    search: Search<'a>,
    evaluator: Evaluator<'static>,
}

/// For a mover who leads by `lead`. Never one that is proved worse than another may be.
pub fn best_opening(
    tree: &mut Tree,
    prover: &Prover,
    openings: &[Opening],
    lead: i32,
    limits: Limits,
) -> Option<Line> {
    let moves = openings.iter().zip(0..).map(|(opening, place)| {
        (Step::Open(place), Spot::facing(opening.offer, opening.rest.clone(), lead))
    });
    match choose(tree, prover, moves.collect(), limits)? {
        Step::Open(place) => Some(openings[usize::from(place)].line),
        Step::Take | Step::Decline => None,
    }
}

pub fn should_decline(
    tree: &mut Tree,
    prover: &Prover,
    offer: Offer,
    rest: &Graph,
    lead: i32,
    limits: Limits,
) -> bool {
    let spot = Spot { offer, rest: rest.clone(), lead };
    let moves = [Step::Take, Step::Decline].map(|step| (step, spot.after(step)));
    choose(tree, prover, moves.into(), limits) == Some(Step::Decline)
}

fn choose(
    tree: &mut Tree,
    prover: &Prover,
    moves: Vec<(Step, Spot)>,
    limits: Limits,
) -> Option<Step> {
    let (team, tree) = (Team::new(prover.threads, limits, prover.meter), Mutex::new(tree));
    let worker = || Worker {
        tree: &tree,
        team: &team,
        search: Search::alone(prover.proofs, &team, prover.piece_bytes),
        evaluator: Evaluator::built_in(),
    };
    let root = worker().plant(moves);
    let _ = team.run(|| worker().work(root));

    let tree = tree.lock().unwrap_or_else(PoisonError::into_inner);
    let root = tree.node(root);
    // The most visited of those that may do better than what is proved, or else that.
    let merit = |edge: &&Edge| {
        let (score, proved) = (tree.score_of(edge), root.score.least);
        let promises_more = score.most > proved && (score.expected > proved || proved == 0.0);
        (promises_more, score.least >= proved, edge.visits, (edge.prior * 1e9) as u32)
    };
    root.edges.iter().max_by_key(merit).map(|edge| edge.step)
}

/// Guesses are cheap and mostly right, so a proof waits until it adds little to their cost.
fn visits_worth_a_proof(graph: &Graph) -> u32 {
    (usual_nodes(graph) * SPENT_BEFORE_A_PROOF / NODES_A_VISIT as f64) as u32
}

impl<'a> Worker<'a> {
    /// Makes a root with these moves, and keeps of the old tree what they lead to.
    fn plant(&mut self, moves: Vec<(Step, Spot)>) -> NodeId {
        let mut named: Vec<(Name, Step, Spot)> = Vec::new();
        for (step, spot) in moves {
            let name = spot.name(self.search.subject(&spot.rest));
            if step == Step::Decline || named.iter().all(|(other, ..)| *other != name) {
                named.push((name, step, spot));
            }
        }
        self.tree().keep_from(named.iter().map(|(name, ..)| *name));

        let children: Vec<(Step, NodeId)> =
            named.into_iter().map(|(_, step, spot)| (step, self.find_or_add(spot))).collect();
        let mut tree = self.tree();
        let guesses = children.iter().map(|&(step, child)| {
            let score = tree.node(child).score;
            let expected = if step == Step::Take { score } else { score.of_the_other() }.expected;
            (step, (expected, ((expected + 1e-6) / (1.0 + 1e-6 - expected)).ln()))
        });
        // The root has no spot of its own, and a name that nothing leads to.
        let nowhere = Spot { offer: Offer::NOTHING, rest: Graph::default(), lead: i32::MAX };
        let mut root = Node::new(nowhere, Score::guessed(0.5), guesses);
        for (edge, (_, child)) in root.edges.iter_mut().zip(children) {
            edge.child = Some(child);
        }
        let root = tree.add((0, Offer::NOTHING, i32::MAX), root);
        tree.refresh(root);
        root
    }

    fn work(&mut self, root: NodeId) -> Result<(), Stopped> {
        let mut path = Path::new();
        loop {
            self.team.report(NODES_A_VISIT)?;
            let task = {
                let mut tree = self.tree();
                tree.back_up(&path);
                let top = tree.node(root);
                if top.score.is_settled() || top.edges.len() == 1 || tree.is_full() {
                    return Ok(());
                }
                tree.descend(root, &mut path)
            };
            match (task, path.last()) {
                (Task::Add(spot), Some(&(parent, place))) => {
                    let child = self.find_or_add(spot);
                    self.tree().node_mut(parent).edges[place].child = Some(child);
                }
                (Task::Prove(id, spot, visits), _) => {
                    let proved = self.prove(&spot, visits);
                    let mut tree = self.tree();
                    let score = &mut tree.node_mut(id).score;
                    *score = score.within(proved.least, proved.most);
                }
                _ => {}
            }
        }
    }

    fn find_or_add(&mut self, spot: Spot) -> NodeId {
        let subject = self.search.subject(&spot.rest);
        let name = spot.name(subject);
        if let Some(id) = self.tree().find(&name) {
            return id;
        }
        let node = self.judge(spot, subject);
        self.tree().add(name, node)
    }

    fn judge(&mut self, spot: Spot, subject: Subject) -> Node {
        let known = self.search.known(subject);
        if spot.offer.is_loony() {
            let margin = *self.evaluator.judge(&spot.rest).margin;
            let (take, (other, log_odds)) =
                (spot.after(Step::Take).weigh(&margin), spot.after(Step::Decline).weigh(&margin));
            let decline = (1.0 - other, -log_odds);
            let giver = spot.offer.giver_gets(known);
            let score =
                Score::guessed(1.0 - (take.0 + decline.0).min(1.0)).given(giver, -spot.lead);
            return Node::new(
                spot,
                score.of_the_other(),
                [(Step::Take, take), (Step::Decline, decline)].into_iter(),
            );
        }
        let mut score = Score::guessed(0.5).given(known, spot.lead);
        if !score.is_settled() && visits_worth_a_proof(&spot.rest) == 0 {
            score = self.prove(&spot, 1);
        }
        if score.is_settled() {
            return Node::new(spot, score, std::iter::empty());
        }
        let outlook = self.evaluator.judge(&spot.rest);
        let score = Score::guessed(spot.weigh(outlook.margin).0).within(score.least, score.most);
        let links = (0..spot.rest.links().len()).filter(|&link| !spot.rest.is_dominated(link));
        let moves: Vec<_> =
            links.map(|link| (Step::Open(link as u8), spot.weigh(&outlook.moves[link]))).collect();
        Node::new(spot, score, moves.into_iter())
    }

    /// What the exact search finds, with an effort in proportion to the visits.
    fn prove(&mut self, spot: &Spot, visits: u32) -> Score {
        let mut score = Score::guessed(0.5);
        let nodes = u64::from(visits) * NODES_A_VISIT * PATIENCE;
        for target in spot.targets() {
            if !score.is_settled()
                && let Ok(bounds) = self.search.test_within(&spot.rest, target, nodes)
            {
                score = score.given(bounds, spot.lead);
            } else {
                break;
            }
        }
        score
    }

    fn tree(&self) -> MutexGuard<'a, &'a mut Tree> {
        self.tree.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

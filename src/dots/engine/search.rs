//! The exact search of one thread. It answers one question: is the margin at least so much?
//!
//! A *node* is any graph that the search looks up, whether or not it goes on from it.

use super::evaluator::Evaluator;
use super::graph::{Graph, Link};
use super::offer::{Bounds, Offer};
use super::ordering::{Picker, Ticket};
use super::plan::Plan;
use super::proofs::Proofs;
use super::recent::Recent;
use super::shape::{Key, Shapes};
use super::team::{Stopped, Team};
use crate::random::mix;

/// For a smaller graph, asking the evaluator costs more than its advice saves.
const LINKS_WORTH_JUDGING: usize = 23;
/// Counted in links, since a large graph takes longer to look up than a small one.
const WORK_BETWEEN_REPORTS: u64 = 4096;
/// Smaller graphs are solved too quickly to be worth keeping other threads away from.
const LINKS_WORTH_CLAIMING: usize = 16;
/// How many of the likeliest moves are looked up together.
const AT_ONCE: usize = 2;

pub struct Search<'a> {
    proofs: Proofs<'a>,
    team: &'a Team<'a>,
    has_company: bool,
    plan: Plan,
    recent: Recent,
    words_given: u64,
    shapes: Shapes,
    evaluator: Evaluator<'static>,
    fetched: Vec<Move>,
    /// For the depths below the current one, the next last.
    #[expect(clippy::vec_box, reason = "a frame is large, and moves twice for every graph")]
    frames: Vec<Box<Frame>>,
    nodes: u64,
    reported: u64,
    gives_up_at: u64,
}

/// What one depth of the search works with.
#[derive(Default)]
struct Frame {
    picker: Picker,
    /// The graph after the move in hand.
    rest: Graph,
    unsettled: Vec<Move>,
    put_off: Vec<Move>,
}

#[derive(Clone, Copy)]
struct Move {
    ticket: Ticket,
    offer: Offer,
    /// Of the graph that it leaves.
    key: Key,
    boxes: i32,
}

/// One graph and its question, while its moves are tried.
struct Attempt<'a> {
    graph: &'a Graph,
    target: i32,
    frame: &'a mut Frame,
    /// The most that any move tried so far could get.
    high: i32,
}

impl<'a> Search<'a> {
    /// One of a team that works on the same graph.
    pub fn new(proofs: Proofs<'a>, team: &'a Team<'a>) -> Self {
        Self { has_company: team.has_helpers(), ..Self::alone(proofs, team) }
    }

    /// For graphs that no other thread is asked about.
    pub fn alone(proofs: Proofs<'a>, team: &'a Team<'a>) -> Self {
        Self {
            proofs,
            team,
            has_company: false,
            plan: Plan::NONE,
            recent: Recent::default(),
            words_given: 0,
            shapes: Shapes::new(),
            evaluator: Evaluator::built_in(),
            fetched: Vec::new(),
            frames: Vec::new(),
            nodes: 0,
            reported: 0,
            gives_up_at: u64::MAX,
        }
    }

    pub fn key(&mut self, graph: &Graph) -> Key {
        self.shapes.key(graph)
    }

    pub fn known(&self, key: Key, graph: &Graph) -> Bounds {
        self.proofs.get(key, graph.boxes())
    }

    /// Bounds on the margin that decide `target`, which has the parity of the graph's boxes.
    pub fn test(&mut self, graph: &Graph, target: i32) -> Result<Bounds, Stopped> {
        self.test_within(graph, target, u64::MAX)
    }

    /// Gives up after about so many nodes.
    pub fn test_within(
        &mut self,
        graph: &Graph,
        target: i32,
        nodes: u64,
    ) -> Result<Bounds, Stopped> {
        self.nodes += 1;
        self.gives_up_at = self.nodes.saturating_add(nodes);
        let key = self.key(graph);
        let mut bounds = Ok(self.known(key, graph));
        if let Ok(known) = bounds
            && !known.decide(target)
        {
            let graph = self.prepare(graph);
            bounds = self.expand(&graph, key, known, target);
        }
        // An answer stands even if a limit has just been reached.
        let _ = self.report();
        bounds
    }

    /// Returns the graph with its links named.
    fn prepare(&mut self, graph: &Graph) -> Graph {
        let mut graph = graph.clone();
        graph.name_links(|| {
            self.words_given += 1;
            mix(self.words_given)
        });
        self.recent.make_room_for(&graph);
        self.plan = Plan::new(&graph);
        graph
    }

    /// Adds to what is `known` of a graph until that decides `target`.
    fn expand(
        &mut self,
        graph: &Graph,
        key: Key,
        known: Bounds,
        target: i32,
    ) -> Result<Bounds, Stopped> {
        let nodes_before = self.nodes;
        let is_shared = self.is_shared(graph);
        if is_shared {
            self.team.claim(key);
        }
        let mut frame = self.frames.pop().unwrap_or_default();
        let mut attempt = Attempt { graph, target, frame: &mut frame, high: -graph.boxes() };
        let found = match self.try_moves(&mut attempt)? {
            Some(low) => Bounds { low, ..known },
            None => Bounds { high: attempt.high, ..known },
        };
        self.frames.push(frame);
        self.proofs.put(key, graph.boxes(), found, self.nodes - nodes_before);
        if is_shared {
            self.team.release(key);
        }
        Ok(found)
    }

    /// What the first move to reach the target is sure of, if any does.
    fn try_moves(&mut self, attempt: &mut Attempt) -> Result<Option<i32>, Stopped> {
        self.recent.prefetch_moves_of(attempt.graph);
        attempt.frame.picker.start(attempt.graph, &self.plan, attempt.target);
        if attempt.graph.links().len() >= LINKS_WORTH_JUDGING && Evaluator::can_judge(attempt.graph)
        {
            attempt.frame.picker.heed(self.evaluator.judge(attempt.graph).moves, attempt.target);
        }
        attempt.frame.unsettled.clear();
        attempt.frame.put_off.clear();
        if let Some(low) = self.try_the_likeliest(attempt)? {
            return Ok(Some(low));
        }
        if let Some(low) = self.try_the_others(attempt)? {
            return Ok(Some(low));
        }
        self.try_those_put_off(attempt)
    }

    /// The likeliest quarter are all looked up before any is searched, since the table may know
    /// already that one of them works. A larger graph costs more to search, and so is worth more
    /// look-ups to avoid it.
    fn try_the_likeliest(&mut self, attempt: &mut Attempt) -> Result<Option<i32>, Stopped> {
        let likeliest = attempt.graph.links().len() / 4 + 1;
        for _ in 0..likeliest.div_ceil(AT_ONCE) {
            if let Some(low) = self.look_up(attempt, AT_ONCE, Picker::best)? {
                return Ok(Some(low));
            }
        }
        // The very likeliest is never put off: it is better solved together with another thread
        // than passed over for a move that would not have been needed.
        let Some(&first) = attempt.frame.unsettled.first() else { return Ok(None) };
        if let Some(low) = self.settle(attempt, first)? {
            return Ok(Some(low));
        }
        self.settle_or_put_off(attempt, 1)
    }

    fn try_the_others(&mut self, attempt: &mut Attempt) -> Result<Option<i32>, Stopped> {
        let tried = attempt.frame.unsettled.len();
        if let Some(low) = self.look_up(attempt, usize::MAX, Picker::any)? {
            return Ok(Some(low));
        }
        attempt.frame.unsettled[tried..].sort_unstable_by_key(|next| next.ticket);
        self.settle_or_put_off(attempt, tried)
    }

    /// Comes back to the moves that other threads were busy with.
    fn try_those_put_off(&mut self, attempt: &mut Attempt) -> Result<Option<i32>, Stopped> {
        while let Some(next) = attempt.frame.put_off.pop() {
            if let Some(low) = self.settle(attempt, next)? {
                return Ok(Some(low));
            }
        }
        Ok(None)
    }

    /// Searches the unsettled moves from `start` on, except those that another thread has claimed.
    #[inline(always)]
    fn settle_or_put_off(
        &mut self,
        attempt: &mut Attempt,
        start: usize,
    ) -> Result<Option<i32>, Stopped> {
        for place in start..attempt.frame.unsettled.len() {
            let next = attempt.frame.unsettled[place];
            if self.is_shared(attempt.graph) && self.team.is_claimed(next.key) {
                attempt.frame.put_off.push(next);
            } else if let Some(low) = self.settle(attempt, next)? {
                return Ok(Some(low));
            }
        }
        Ok(None)
    }

    /// Judges the next moves by what is known without a search, and keeps the unsettled ones.
    /// All are built before any is read, so that their waits for memory overlap.
    #[inline(always)]
    fn look_up(
        &mut self,
        attempt: &mut Attempt,
        count: usize,
        pick: impl Fn(&mut Picker, &Graph) -> Option<Ticket>,
    ) -> Result<Option<i32>, Stopped> {
        let graph = attempt.graph;
        if (self.nodes - self.reported) * graph.links().len() as u64 >= WORK_BETWEEN_REPORTS {
            self.report()?;
        }
        self.fetched.clear();
        for _ in 0..count {
            let Some(ticket) = pick(&mut attempt.frame.picker, graph) else { break };
            self.nodes += 1;
            let link = graph.links()[ticket.link()];
            let lately = link
                .plain_offer()
                .map(|offer| offer.giver_gets(self.recent.get(graph, link, offer)));
            match lately.filter(|gets| gets.decide(attempt.target)) {
                Some(gets) if attempt.reaches(link, gets) => return Ok(Some(gets.low)),
                Some(_) => {}
                None => self.fetch(attempt, ticket),
            }
        }
        for &next in &self.fetched {
            let (link, rest) =
                (graph.links()[next.ticket.link()], self.proofs.get(next.key, next.boxes));
            let gets = next.offer.giver_gets(rest);
            if !gets.decide(attempt.target) {
                attempt.frame.unsettled.push(next);
                continue;
            }
            self.recent.put(graph, link, next.offer, rest);
            if attempt.reaches(link, gets) {
                return Ok(Some(gets.low));
            }
        }
        Ok(None)
    }

    /// Builds what a move leaves, and sends for its entry in the table.
    fn fetch(&mut self, attempt: &mut Attempt, ticket: Ticket) {
        let offer = attempt.open(ticket);
        let (key, boxes) = (self.shapes.key(&attempt.frame.rest), attempt.frame.rest.boxes());
        self.proofs.prefetch(key);
        self.fetched.push(Move { ticket, offer, key, boxes });
    }

    /// Searches a move. If it reaches the target, returns what it is sure of.
    fn settle(&mut self, attempt: &mut Attempt, next: Move) -> Result<Option<i32>, Stopped> {
        let Move { ticket, offer, key, boxes } = next;
        // The search of an earlier move may have passed through this one's graph.
        let mut rest = self.proofs.get(key, boxes);
        while !offer.giver_gets(rest).decide(attempt.target) {
            attempt.open(ticket);
            rest =
                self.expand(&attempt.frame.rest, key, rest, offer.question(attempt.target, rest))?;
        }
        let (link, gets) = (attempt.graph.links()[ticket.link()], offer.giver_gets(rest));
        self.recent.put(attempt.graph, link, offer, rest);
        Ok(attempt.reaches(link, gets).then_some(gets.low))
    }

    fn is_shared(&self, graph: &Graph) -> bool {
        self.has_company && graph.links().len() >= LINKS_WORTH_CLAIMING
    }

    fn report(&mut self) -> Result<(), Stopped> {
        self.team.report(self.nodes - std::mem::replace(&mut self.reported, self.nodes))?;
        if self.nodes < self.gives_up_at { Ok(()) } else { Err(Stopped) }
    }
}

impl Attempt<'_> {
    #[inline]
    fn open(&mut self, ticket: Ticket) -> Offer {
        self.frame.rest.copy_from(self.graph);
        self.frame.rest.open(ticket.link())
    }

    /// Takes note of a move whose bounds decide the target, and says which way.
    fn reaches(&mut self, link: Link, gets: Bounds) -> bool {
        let reaches = gets.low >= self.target;
        if reaches {
            self.frame.picker.worked(link);
        } else {
            self.frame.picker.failed(link);
            self.high = self.high.max(gets.high);
        }
        reaches
    }
}

//! The exact search of one thread. It answers one question: is the margin at least so much?
//!
//! A *node* is any graph that the search looks up, whether or not it goes on from it.

use super::move_picker::{Picker, Ticket};
use super::piece_cache::Pieces;
use super::sum::{Sum, subject_of};
use super::threads::{Stopped, Team};
use super::transposition_table::{Proofs, Subject};
use crate::dots::engine::graph::offer::{Bounds, Offer, attainable};
use crate::dots::engine::graph::{Graph, Link};
use crate::dots::engine::net::Evaluator;

/// For a smaller graph, asking the evaluator costs more than its advice saves.
const LINKS_WORTH_JUDGING: usize = 29;
/// Counted in links, since a large graph takes longer to look up than a small one.
const WORK_BETWEEN_REPORTS: u64 = 4096;
/// Smaller graphs are solved too quickly to be worth keeping other threads away from.
const LINKS_WORTH_CLAIMING: usize = 16;
/// The most moves that are looked up before any is searched, and how many of them go first.
const MOST_LIKELIEST: usize = 8;
const MOSTLY_ENOUGH: usize = 2;

pub struct Search<'a> {
    proofs: Proofs<'a>,
    team: &'a Team<'a>,
    has_company: bool,
    pieces: Pieces,
    evaluator: Evaluator<'static>,
    /// The graph in hand. Each move is played on it, and taken back.
    sum: Sum,
    /// For the depths below the current one, the next last.
    #[expect(clippy::vec_box, reason = "a frame is large, and moves twice for every graph")]
    frames: Vec<Box<Frame>>,
    fetched: Vec<Move>,
    nodes: u64,
    reported: u64,
    gives_up_at: u64,
}

/// What one depth of the search works with.
#[derive(Default)]
struct Frame {
    picker: Picker,
    unsettled: Vec<Move>,
    put_off: Vec<Move>,
}

#[derive(Clone, Copy)]
struct Move {
    ticket: Ticket,
    link: Link,
    offer: Offer,
    rest: Subject,
}

/// One question about the graph in hand, while its moves are tried.
struct Attempt<'a> {
    target: i32,
    links: usize,
    is_shared: bool,
    frame: &'a mut Frame,
    /// The most that any move tried so far could get.
    high: i32,
}

impl<'a> Search<'a> {
    /// One of a team that works on the same graph, with so many bytes for its pieces.
    pub fn new(proofs: Proofs<'a>, team: &'a Team<'a>, bytes: usize) -> Self {
        Self { has_company: team.has_helpers(), ..Self::alone(proofs, team, bytes) }
    }

    /// For graphs that no other thread is asked about.
    pub fn alone(proofs: Proofs<'a>, team: &'a Team<'a>, bytes: usize) -> Self {
        Self {
            proofs,
            team,
            has_company: false,
            pieces: Pieces::within(bytes),
            evaluator: Evaluator::built_in(),
            sum: Sum::default(),
            frames: Vec::new(),
            fetched: Vec::new(),
            nodes: 0,
            reported: 0,
            gives_up_at: u64::MAX,
        }
    }

    pub fn subject(&mut self, graph: &Graph) -> Subject {
        subject_of(graph, &mut self.pieces.shapes)
    }

    pub fn known(&self, subject: Subject) -> Bounds {
        self.proofs.get(subject)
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
        let subject = self.subject(graph);
        let mut bounds = Ok(self.known(subject));
        if let Ok(known) = bounds
            && !known.decide(target)
        {
            self.pieces.prepare_for(graph);
            self.sum = Sum::of(graph, &mut self.pieces);
            bounds = self.expand(known, target);
        }
        // An answer stands even if a limit has just been reached.
        let _ = self.report();
        bounds
    }

    /// Adds to what is `known` of the graph in hand until that decides `target`.
    fn expand(&mut self, known: Bounds, target: i32) -> Result<Bounds, Stopped> {
        let (subject, links) = (self.sum.subject(), self.sum.count_links());
        if (self.nodes - self.reported) * links as u64 >= WORK_BETWEEN_REPORTS {
            self.report()?;
        }
        let nodes_before = self.nodes;
        let is_shared = self.has_company && links >= LINKS_WORTH_CLAIMING;
        if is_shared {
            self.team.claim(subject.key);
        }
        let mut frame = self.frames.pop().unwrap_or_default();
        let hopeless = frame.picker.start(&self.sum, links, target).max(-subject.boxes);
        // Rounded down to a margin that these boxes can have.
        let high = -attainable(-hopeless, subject.boxes);
        let mut attempt = Attempt { target, links, is_shared, frame: &mut frame, high };
        let found = match self.try_moves(&mut attempt)? {
            Some(low) => Bounds { low, ..known },
            None => Bounds { high: attempt.high, ..known },
        };
        self.frames.push(frame);
        self.proofs.put(subject, found, self.nodes - nodes_before);
        if is_shared {
            self.team.release(subject.key);
        }
        Ok(found)
    }

    /// What the first move to reach the target is sure of, if any does.
    fn try_moves(&mut self, attempt: &mut Attempt) -> Result<Option<i32>, Stopped> {
        if attempt.links >= LINKS_WORTH_JUDGING {
            self.ask_the_evaluator(attempt);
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

    #[inline(never)]
    fn ask_the_evaluator(&mut self, attempt: &mut Attempt) {
        let mut graph = Graph::default();
        let choices = self.sum.put_together(&mut graph);
        if Evaluator::can_judge(&graph) {
            attempt.frame.picker.heed(&choices, self.evaluator.judge(&graph).moves, attempt.target);
        }
    }

    /// The likeliest quarter are all looked up before any is searched, since the table may know
    /// already that one of them works. A larger graph costs more to search, and so is worth more
    /// look-ups to avoid it.
    fn try_the_likeliest(&mut self, attempt: &mut Attempt) -> Result<Option<i32>, Stopped> {
        let likeliest = (attempt.links / 4 + 1).min(MOST_LIKELIEST);
        for count in [MOSTLY_ENOUGH, likeliest.saturating_sub(MOSTLY_ENOUGH)] {
            if let Some(low) = self.look_up(attempt, count, Picker::best) {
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
        if let Some(low) = self.look_up(attempt, usize::MAX, Picker::any) {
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
            if attempt.is_shared && self.team.is_claimed(next.rest.key) {
                attempt.frame.put_off.push(next);
            } else if let Some(low) = self.settle(attempt, next)? {
                return Ok(Some(low));
            }
        }
        Ok(None)
    }

    /// Judges the next moves by what is known without a search, and keeps the unsettled ones.
    /// All entries are sent for before any is read, so that the waits for memory overlap.
    #[inline(always)]
    fn look_up(
        &mut self,
        attempt: &mut Attempt,
        count: usize,
        pick: impl Fn(&mut Picker) -> Option<Ticket>,
    ) -> Option<i32> {
        self.fetched.clear();
        for _ in 0..count {
            let Some(ticket) = pick(&mut attempt.frame.picker) else { break };
            let rest = self.sum.subject_after(ticket.choice(), &mut self.pieces);
            self.proofs.prefetch(rest.key);
            let (link, offer) = self.sum.opens(ticket.choice());
            self.fetched.push(Move { ticket, link, offer, rest });
        }
        self.nodes += self.fetched.len() as u64;
        for &next in &self.fetched {
            let gets = next.offer.giver_gets(self.proofs.get(next.rest));
            if !gets.decide(attempt.target) {
                attempt.frame.unsettled.push(next);
            } else if attempt.reaches(next.link, gets) {
                return Some(gets.low);
            }
        }
        None
    }

    /// Searches a move. If it reaches the target, returns what it is sure of.
    fn settle(&mut self, attempt: &mut Attempt, next: Move) -> Result<Option<i32>, Stopped> {
        let (offer, target) = (next.offer, attempt.target);
        // The search of an earlier move may have passed through this one's graph.
        let mut rest = self.proofs.get(next.rest);
        while !offer.giver_gets(rest).decide(target) {
            let undo = self.sum.play(next.ticket.choice(), &mut self.pieces);
            rest = self.expand(rest, offer.question(target, rest))?;
            self.sum.undo(undo);
        }
        let gets = offer.giver_gets(rest);
        Ok(attempt.reaches(next.link, gets).then_some(gets.low))
    }

    fn report(&mut self) -> Result<(), Stopped> {
        self.team.report(self.nodes - std::mem::replace(&mut self.reported, self.nodes))?;
        if self.nodes < self.gives_up_at { Ok(()) } else { Err(Stopped) }
    }
}

impl Attempt<'_> {
    /// Takes note of a move whose bounds decide the target, and says which way.
    #[inline]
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

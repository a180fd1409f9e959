//! Hands out the moves of one sum after another, all at the same depth of the search, and learns
//! from how they do.

use super::cut_order::Rank;
use super::free_chains::link_of;
use super::static_order::rank_alone;
use super::sum::{Choice, Sum};
use crate::dots::engine::graph::Link;
use crate::dots::engine::graph::offer::Offer;
use crate::dots::engine::net::{Odds, place_of};

/// For a link that has always worked at this depth, and one that has always failed.
const BEST_FORM: Rank = -780;
const WORST_FORM: Rank = 650;
/// One result moves a link's form this fraction of the way.
const FORM_INERTIA: Rank = 5;
/// From these log-odds on, the evaluator has no doubt.
const SURE: f32 = 4.4;
const MOST_DOUBT: f32 = 30.0;
const PER_DOUBT: f32 = 120.0;

/// Below its rank, a ticket has a piece's place, and below that a link's.
const LINK_BITS: u32 = 9;
const RANK_SHIFT: u32 = 16;
/// For a piece's place. The link's is then the chain's length.
const FREE_CHAIN: usize = 127;

/// A move's place in the queue.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticket(i32);

pub struct Picker {
    /// By tag. Sums at one depth are alike, so what worked in the last is likely to again.
    form: [Rank; 256],
    tickets: Vec<Ticket>,
    failed_tags: Vec<u8>,
}

impl Ticket {
    #[inline]
    fn new(rank: Rank, piece: usize, link: usize) -> Self {
        Self(i32::from(rank) << RANK_SHIFT | (piece << LINK_BITS | link) as i32)
    }

    #[inline]
    pub fn choice(self) -> Choice {
        let places = usize::from(self.0 as u16);
        match (places >> LINK_BITS, places % (1 << LINK_BITS)) {
            (FREE_CHAIN, boxes) => Choice::FreeChain { boxes: boxes as u8 },
            (piece, link) => Choice::Link { piece, link },
        }
    }
}

impl Default for Picker {
    fn default() -> Self {
        Self { form: [0; 256], tickets: Vec::new(), failed_tags: Vec::new() }
    }
}

impl Picker {
    /// Leaves out the moves that give away too much to reach the target. Returns the most that
    /// any of those could get.
    #[inline]
    pub fn start(&mut self, sum: &Sum, links: usize, target: i32) -> i32 {
        self.failed_tags.clear();
        self.tickets.resize(links, Ticket(0));
        let (mut count, mut most) = (0, i32::MIN);
        // Every ticket is written, and only some are counted: a branch here would be a guess.
        let mut add = |ticket: Ticket, offer: Offer, is_dominated: bool| {
            let is_hopeless = offer.is_loony() & (offer.most_for_the_giver() < target);
            most = most.max(if is_hopeless { offer.most_for_the_giver() } else { i32::MIN });
            self.tickets[count] = ticket;
            count += usize::from(!(is_hopeless | is_dominated));
        };
        for (place, piece) in sum.pieces().iter().enumerate() {
            for (link, each) in piece.moves.iter().enumerate() {
                let rank = each.rank + self.form[usize::from(each.link.tag)];
                add(Ticket::new(rank, place, link), each.offer(), each.is_dominated);
            }
        }
        for boxes in sum.chains().worth_opening().into_iter().flatten() {
            let link = link_of(boxes);
            let rank = rank_alone(link) + self.form[usize::from(link.tag)];
            add(Ticket::new(rank, FREE_CHAIN, boxes.into()), Offer::chain(boxes.into()), false);
        }
        self.tickets.truncate(count);
        most
    }

    /// Puts back the moves that the evaluator doubts will reach the target.
    pub fn heed(&mut self, choices: &[Choice], odds: &[Odds], target: i32) {
        for ticket in &mut self.tickets {
            if let Some(link) = choices.iter().position(|&choice| choice == ticket.choice()) {
                let doubt = (SURE - odds[link][place_of(target)]).clamp(0.0, MOST_DOUBT);
                ticket.0 += ((doubt * PER_DOUBT) as i32) << RANK_SHIFT;
            }
        }
    }

    /// The best move left. Most sums need only a few, so none are sorted.
    #[inline]
    pub fn best(&mut self) -> Option<Ticket> {
        let best = self.tickets.iter().fold(i32::MAX, |best, ticket| best.min(ticket.0));
        let last = self.tickets.pop()?;
        for ticket in &mut self.tickets {
            ticket.0 = if ticket.0 == best { last.0 } else { ticket.0 };
        }
        Some(Ticket(best))
    }

    /// For when all the moves left are wanted.
    #[inline]
    pub fn any(&mut self) -> Option<Ticket> {
        self.tickets.pop()
    }

    #[inline]
    pub fn failed(&mut self, link: Link) {
        self.failed_tags.push(link.tag);
    }

    /// Only now do failures count: where nothing works, no link is to blame.
    #[inline]
    pub fn worked(&mut self, link: Link) {
        let results =
            self.failed_tags.iter().map(|&tag| (tag, WORST_FORM)).chain([(link.tag, BEST_FORM)]);
        for (tag, result) in results {
            let form = &mut self.form[usize::from(tag)];
            *form += (result - *form) / FORM_INERTIA;
        }
    }
}

//! A margin at a glance. It is never to be shown as more than that.

use crate::dots::Position;
use crate::dots::engine::graph::reduce::{Reduced, reduce};
use crate::dots::engine::mcts::uct::estimate;
use crate::dots::engine::net::Evaluator;
use crate::random::{Purpose, Seed};

/// The mover's.
pub fn guess(position: &Position) -> i32 {
    let Reduced { offer, rest } = reduce(position);
    offer.taker_gets(if Evaluator::can_judge(&rest) {
        Evaluator::built_in().judge(&rest).likeliest_margin(rest.boxes())
    } else {
        estimate(&rest, &mut Seed::from_bits(0).dice(Purpose::DotsMove, 0))
    })
}

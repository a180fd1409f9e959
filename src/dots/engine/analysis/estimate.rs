//! A margin at a glance. It is never to be shown as more than that.

use crate::dots::Position;
use crate::dots::engine::graph::reduce::{Reduced, reduce};
use crate::dots::engine::mcts::uct::estimate;
use crate::dots::engine::net::Network;
use crate::random::{Purpose, Seed};

/// The mover's.
pub fn estimated_margin(position: &Position) -> i32 {
    let Reduced { offer, rest } = reduce(position);
    offer.taker_gets(if Network::can_evaluate(&rest) {
        Network::built_in().evaluate(&rest).likeliest_margin(rest.boxes())
    } else {
        estimate(&rest, &mut Seed::from_bits(0).rng(Purpose::DotsMove, 0))
    })
}

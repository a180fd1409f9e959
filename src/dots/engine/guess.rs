//! A margin at a glance. It is never to be shown as more than that.

use super::evaluator::Evaluator;
use super::reduce::{Reduced, reduce};
use super::sampling::estimate;
use crate::dots::Position;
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

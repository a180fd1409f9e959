//! A quick guess at a margin: play on as a club player would, without looking ahead.

use crate::dots::engine::graph::{Graph, Link, RING};
use crate::random::SeededRng;

/// The mover's margin if both sides draw safe lines at random while there are any, then always
/// open the cheapest link, and decline exactly when it pays.
pub fn play_out(graph: &Graph, rng: &mut SeededRng) -> i32 {
    let mut graph = graph.clone();
    let mut offers = Vec::with_capacity(graph.links().len());
    while let Some(least) = graph.links().iter().map(cost).min() {
        let mut cheapest = graph.links().iter().enumerate().filter(|(_, link)| cost(link) == least);
        let chosen = rng.below(cheapest.clone().count());
        let index = cheapest.nth(chosen).map_or(0, |(index, _)| index);
        offers.push(graph.open(index));
    }
    offers.iter().rev().fold(0, |rest, offer| -offer.taker_gets(rest))
}

/// Short links by length. Then long ones by what a taker who declines still gains, which puts a
/// loop level with a chain four boxes shorter.
fn cost(link: &Link) -> u8 {
    match (link.ends[0], link.boxes) {
        (_, boxes @ ..=2) | (RING, boxes) => boxes,
        (_, boxes) => boxes + 4,
    }
}

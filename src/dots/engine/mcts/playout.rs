//! A quick guess at a margin: play on as a club player would, without looking ahead.

use crate::dots::engine::graph::offer::Offer;
use crate::dots::engine::graph::{Graph, Link, RING};
use crate::random::SeededRng;

/// The mover's margin if both sides draw safe lines at random while there are any, then always
/// open the cheapest link, and decline exactly when it pays.
pub fn play_out(graph: &Graph, rng: &mut SeededRng) -> i32 {
    margin(&offers_made(graph, rng), 0)
}

/// Like [`play_out`], but it is given which player is spared opening the first long link.
pub fn play_out_with_control(graph: &Graph, rng: &mut SeededRng, mover_has_it: bool) -> i32 {
    let offers = offers_made(graph, rng);
    let (short, long) = offers.split_at(offers.partition_point(|offer| !offer.is_loony()));
    let falls_to_the_mover = short.len() % 2 == 0;
    let of_the_opener = margin(long, 0);
    margin(short, if falls_to_the_mover == mover_has_it { -of_the_opener } else { of_the_opener })
}

fn offers_made(graph: &Graph, rng: &mut SeededRng) -> Vec<Offer> {
    let mut graph = graph.clone();
    let mut offers = Vec::with_capacity(graph.links().len());
    while let Some(least) = graph.links().iter().map(cost).min() {
        let mut cheapest = graph.links().iter().enumerate().filter(|(_, link)| cost(link) == least);
        let chosen = rng.below(cheapest.clone().count());
        let index = cheapest.nth(chosen).map_or(0, |(index, _)| index);
        offers.push(graph.open(index));
    }
    offers
}

/// Of the player who makes the first offer, given that of whoever moves after the last.
fn margin(offers: &[Offer], after_them: i32) -> i32 {
    offers.iter().rev().fold(after_them, |rest, offer| -offer.taker_gets(rest))
}

/// Short links by length. Then long ones by what a taker who declines still gains, which puts a
/// loop level with a chain four boxes shorter.
fn cost(link: &Link) -> u8 {
    match (link.ends[0], link.boxes) {
        (_, boxes @ ..=2) | (RING, boxes) => boxes,
        (_, boxes) => boxes + 4,
    }
}

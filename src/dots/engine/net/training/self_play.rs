//! Examples from games that the network plays against itself.
//!
//! Every move of every position is looked at. What it leaves is solved if it is small, and judged
//! by the network if not, so that knowledge spreads back from the end of the game.

use std::array;

use super::example::{Chances, Example, best_of, target_at};
use crate::dots::engine::Limits;
use crate::dots::engine::exact::mtd::Prover;
use crate::dots::engine::graph::Graph;
use crate::dots::engine::graph::offer::Offer;
use crate::dots::engine::graph::reduce::reduce;
use crate::dots::engine::net::{Network, chance, place_of};
use crate::dots::{Grid, Position};
use crate::random::SeededRng;

const SOLVED_LINKS: usize = 19;
/// A game ends here, since no search asks about smaller graphs.
const FEWEST_LINKS: usize = 14;
/// In dots. The tournament grid comes most often.
const SIZES: [(usize, usize); 16] = [
    (6, 6),
    (6, 6),
    (6, 6),
    (6, 6),
    (6, 6),
    (6, 6),
    (6, 6),
    (5, 5),
    (4, 6),
    (5, 6),
    (4, 8),
    (7, 7),
    (6, 8),
    (8, 8),
    (8, 8),
    (6, 6),
];
/// One move in so many is played at random, since a search meets bad moves too.
const RANDOM_MOVE_ONE_IN: usize = 3;
/// Scales the network's log-odds in an answer. The best of many doubtful moves is doubtful too,
/// and without this all answers would fade to a half.
const SHARPENING: f32 = 2.0;
/// Of the graphs that are solved on the way, one in so many is an example of its margin alone.
const EXTRA_EXAMPLE_ONE_IN: usize = 12;

pub struct SelfPlay<'a> {
    pub network: Network<'a>,
    pub prover: Prover<'a>,
    pub rng: SeededRng,
}

struct Ply {
    graph: Graph,
    moves: Vec<Chances>,
    played: usize,
    offer: Offer,
}

impl SelfPlay<'_> {
    /// One game, from a position of at most so many links.
    pub fn game(&mut self, most_links: usize) -> Vec<Example> {
        let mut graph = self.opening(most_links);
        let (mut turns, mut examples) = (Vec::new(), Vec::new());
        while graph.links().len() >= FEWEST_LINKS {
            let moves = self.look_at_each_move(&graph, &mut examples);
            let played = self.choose(&graph, &moves);
            let before = graph.clone();
            turns.push(Ply { graph: before, moves, played, offer: graph.open(played) });
        }
        // The move that was played is known better than the others: by all that came after it.
        let mut later: Option<Chances> = None;
        for Ply { graph, mut moves, played, offer } in turns.into_iter().rev() {
            if let Some(rest) = later {
                moves[played] = giver_chances(&graph, offer, |target| rest[place_of(target)]);
            }
            later = Some(best_of(&moves));
            examples.push(Example::of_moves(&graph, &moves));
        }
        examples
    }

    /// Safe lines at random, while there are any and the graph is too large.
    fn opening(&mut self, most_links: usize) -> Graph {
        let (rows, cols) = SIZES[self.rng.below(SIZES.len())];
        let empty = Position::empty(Grid::new(rows, cols).expect("a playable size"));
        let mut graph = reduce(&empty).rest;
        while graph.links().len() > most_links {
            let links = graph.links();
            let least = links.iter().map(|link| link.boxes).min().unwrap_or(0);
            let allowed = least + u8::from(self.rng.below(12) == 0);
            let cheap: Vec<_> =
                (0..links.len()).filter(|&link| links[link].boxes <= allowed).collect();
            graph.open(cheap[self.rng.below(cheap.len())]);
        }
        graph
    }

    fn look_at_each_move(&mut self, graph: &Graph, examples: &mut Vec<Example>) -> Vec<Chances> {
        let mut rest = Graph::default();
        let chances_of = |link| {
            rest.copy_from(graph);
            let offer = rest.open(link);
            if rest.links().len() <= SOLVED_LINKS
                && let Ok(margin) = self.prover.narrow(&rest, 0, Limits::NONE, |_| Ok(()))
            {
                if rest.links().len() >= FEWEST_LINKS && self.rng.below(EXTRA_EXAMPLE_ONE_IN) == 0 {
                    examples.push(Example::of_margin(&rest, margin));
                }
                return giver_chances(graph, offer, |target| f32::from(margin >= target));
            }
            let chances = self.network.evaluate(&rest).value.map(|odds| chance(odds * SHARPENING));
            giver_chances(graph, offer, |target| match target {
                _ if target <= -rest.boxes() => 1.0,
                _ if target > rest.boxes() => 0.0,
                _ => chances[place_of(target)],
            })
        };
        (0..graph.links().len()).map(chances_of).collect()
    }

    fn choose(&mut self, graph: &Graph, moves: &[Chances]) -> usize {
        let at_random = self.rng.below(moves.len());
        if self.rng.below(RANDOM_MOVE_ONE_IN) == 0 && graph.links()[at_random].boxes <= 2 {
            return at_random;
        }
        let mut worth =
            |link: usize| moves[link].iter().sum::<f32>() + self.rng.below(100) as f32 / 1000.0;
        let worths = (0..moves.len()).map(|link| (link, worth(link)));
        worths.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(at_random, |(link, _)| link)
    }
}

/// The giver's chance to reach each target, from the chance that the rest reaches any margin.
fn giver_chances(graph: &Graph, offer: Offer, rest_reaches: impl Fn(i32) -> f32) -> Chances {
    array::from_fn(|place| {
        let target = target_at(place, graph.boxes());
        let declining_fails =
            if offer.is_loony() { rest_reaches(offer.declining_fails_from(target)) } else { 1.0 };
        (declining_fails - rest_reaches(offer.taking_works_from(target))).max(0.0)
    })
}

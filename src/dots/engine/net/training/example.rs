//! A graph with the answers that the network should give.

use std::array;

use crate::dots::engine::graph::Graph;
use crate::dots::engine::net::features::Features;
use crate::dots::engine::net::vector::{Vector, WIDTH, ZERO};
use crate::dots::engine::net::{LogOdds, chance};

/// Like [`LogOdds`], but as chances.
pub type Chances = Vector;

/// Against the margin's, how much the error of all moves together counts.
const POLICY_WEIGHT: f32 = 4.0;

/// The target at a place, for a graph of so many boxes.
pub fn target_at(place: usize, boxes: i32) -> i32 {
    2 * place as i32 - WIDTH as i32 + 2 - (boxes & 1)
}

pub struct Example {
    pub features: Features,
    margin: [u8; WIDTH],
    /// Empty if they are not known.
    moves: Vec<[u8; WIDTH]>,
}

/// How far off the network is, and the slope of that against each of its answers.
pub struct Loss {
    pub error: f32,
    pub margin: Vector,
    pub moves: Vec<Vector>,
}

impl Example {
    pub fn of_moves(graph: &Graph, moves: &[Chances]) -> Self {
        Self::new(graph, &best_of(moves), moves)
    }

    pub fn of_margin(graph: &Graph, margin: i32) -> Self {
        let reaches = |place| f32::from(margin >= target_at(place, graph.boxes()));
        Self::new(graph, &array::from_fn(reaches), &[])
    }

    fn new(graph: &Graph, margin: &Chances, moves: &[Chances]) -> Self {
        let mut features = Features::default();
        features.read(graph);
        let in_bytes = |chances: &Chances| chances.map(|chance| (chance * 255.0).round() as u8);
        Self { features, margin: in_bytes(margin), moves: moves.iter().map(in_bytes).collect() }
    }

    /// The slopes are those of the cross-entropy. The error, which is only reported, is the
    /// margin's squared one.
    #[inline(always)]
    pub fn compare(&self, margin: &LogOdds, moves: &[LogOdds]) -> Loss {
        let off = off_by(margin, &self.margin);
        let mut loss = Loss {
            error: off.iter().map(|off| off * off).sum(),
            margin: off,
            moves: vec![ZERO; moves.len()],
        };
        for (link, wanted) in self.moves.iter().enumerate() {
            loss.moves[link] = off_by(&moves[link], wanted);
        }
        // Targets near the true margin are those that a search has to get right.
        let middle = self.margin.iter().map(|&byte| f32::from(byte) / 255.0).sum::<f32>() - 0.5;
        let emphasis: Vector =
            array::from_fn(|place| 0.1 + 1.0 / (1.0 + (place as f32 - middle).powi(2) / 2.0));
        scale(&mut loss.margin, &emphasis, 1.0);
        for slopes in &mut loss.moves {
            scale(slopes, &emphasis, POLICY_WEIGHT / moves.len() as f32);
        }
        loss
    }
}

#[inline(always)]
fn off_by(odds: &LogOdds, wanted: &[u8; WIDTH]) -> Vector {
    let mut off = *odds;
    for (off, &wanted) in off.iter_mut().zip(wanted) {
        // Beyond this the slopes of sure answers would become slow, denormal numbers.
        *off = chance(off.clamp(-12.0, 12.0)) - f32::from(wanted) / 255.0;
    }
    off
}

#[inline(always)]
fn scale(slopes: &mut Vector, emphasis: &Vector, weight: f32) {
    for (slope, emphasis) in slopes.iter_mut().zip(emphasis) {
        *slope *= emphasis * weight;
    }
}

/// For each target, the chance of the move that is likeliest to reach it.
pub fn best_of(moves: &[Chances]) -> Chances {
    array::from_fn(|place| moves.iter().map(|chances| chances[place]).fold(0.0, f32::max))
}

//! The computer player and the exact solver. `docs/engine.md` explains the method.
//!
//! A position is reduced (`reduce`) to a graph of chains (`graph`), in which a whole chain is one
//! move (`offer`). The exact search (`prover`, `search`) sees a graph as a `sum` of `pieces`, and
//! remembers it by their shapes (`shape`, `proofs`).
//! Where it would run out of time (`decision`), a small network (`evaluator`) guides a `lookahead`.

mod best_play;
mod decision;
pub mod deed;
mod evaluator;
#[cfg(any(test, feature = "fit"))]
#[cfg_attr(not(feature = "fit"), expect(dead_code, reason = "tests use only a part"))]
pub mod fitting;
mod free_chains;
mod graph;
mod guess;
pub mod hint;
mod level;
mod limits;
mod lookahead;
mod offer;
mod ordering;
mod picker;
mod piece;
mod pieces;
mod plan;
mod playout;
mod proofs;
mod prover;
pub mod puzzle;
mod reduce;
pub mod review;
pub mod rung;
mod sampling;
mod search;
mod shape;
mod solver;
mod sum;
pub mod taking;
mod team;
mod traps;

pub use decision::BestMove;
pub use guess::guess;
pub use level::{Computer, Level};
pub use limits::Limits;
pub use solver::{OutOfMemory, Solver, memory_for};

#[cfg(test)]
mod tests;

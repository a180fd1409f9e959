//! The computer player and the exact solver. `docs/engine.md` explains the method.
//!
//! A position is reduced (`reduce`) to a graph of chains (`graph`), in which a whole chain is one
//! move (`offer`). The exact search (`prover`, `search`) remembers graphs by shape (`shape`, `proofs`).
//! Where it runs out of time, sampled games (`playout`, `sampling`) choose instead.

mod best_play;
pub mod deed;
mod graph;
pub mod hint;
mod level;
mod limits;
mod offer;
mod ordering;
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
pub mod taking;
mod team;

pub use level::{Computer, Level};
pub use limits::Limits;
pub use sampling::guess;
pub use solver::{BestMove, OutOfMemory, Solver, memory_for};

#[cfg(test)]
mod tests;

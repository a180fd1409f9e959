//! Monte Carlo tree search, for positions that cannot be solved in the time allowed. Its move is
//! the one that looks best, and is no proof.

mod playout;
pub mod puct;
pub mod uct;

//! The exact search: negamax with a null window (`null_window`), called again and again to close
//! in on the margin (`mtd`).
//!
//! It sees a graph as a `sum` of independent pieces, plays moves on their `half_links`, remembers
//! results in a `transposition_table` that its `threads` share, and tries moves in the order that
//! the `move_picker` gives.

mod cut_order;
pub mod free_chains;
pub mod half_links;
pub mod hashing;
mod move_picker;
pub mod mtd;
pub mod null_window;
mod piece;
mod piece_cache;
mod static_order;
mod sum;
pub mod threads;
pub mod transposition_table;

//! Files other than the database.

pub mod boards;
mod draft;
mod lines;

pub use draft::{Draft, discard_drafts};
pub use lines::Lines;

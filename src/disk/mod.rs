//! Files other than the database.

pub mod boards;
mod draft;
mod lines;
mod scraps;
pub mod trouble;

pub use draft::Draft;
pub use lines::Lines;
pub use scraps::discard_drafts;

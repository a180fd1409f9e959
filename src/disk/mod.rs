//! Files other than the database.

pub mod boards;
pub mod data_dir;
mod draft;
pub mod incoming;
pub mod paths;
pub mod position;
mod records;
mod scraps;
mod spool;
pub mod trouble;

pub use draft::Draft;
pub use records::{Record, Records};
pub use scraps::discard_drafts;
pub use spool::Spool;

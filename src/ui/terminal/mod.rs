//! The terminal itself: what it can do, its keys, and leaving it as it was found.

mod abilities;
mod ascii;
#[cfg(unix)]
mod decode;
mod event;
mod hold;
pub mod pictures;
mod survey;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub use abilities::*;
pub use ascii::legible;
pub use event::{Direction, Event, Key, has_input, next_event, unread};
pub use hold::{Hold, Mouse, give_back, step_aside};
pub use survey::{Background, survey};

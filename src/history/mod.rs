//! What the history holds, apart from how it is stored or shown.

pub mod daily;
mod dots_log;
mod entry;
pub mod exchange;
mod filter;
mod merge;
mod puzzle_log;
pub mod stats;
mod summary;
mod values;

pub use dots_log::{DotsLog, LoggedMove, MatchGame, MatchLog, Opponent, SimulationLog};
pub use entry::{Entry, Fault, Play};
pub use filter::{BoardFilter, Day, Filter};
pub use merge::Merge;
pub use puzzle_log::{LoggedTurn, PuzzleLog};
pub use summary::{GameId, Kind, Outcome, SessionId, Size, Status, Summary};
pub use values::{Name, Seconds};

//! What the history holds, apart from how it is stored or shown.

mod audit;
pub mod daily;
mod dots_log;
mod entry;
mod even_odd_log;
pub mod exchange;
mod fault;
mod filter;
mod id;
mod match_log;
mod merge;
mod opponent;
mod outcome;
mod simulation_log;
pub mod stats;
mod streak;
mod summary;
mod values;

pub use audit::Auditor;
pub use dots_log::{DotsLog, LoggedMove};
pub use entry::{Entry, Log};
pub use even_odd_log::{EvenOddLog, LoggedTurn};
pub use fault::Fault;
pub use filter::{BoardFilter, Day, Filter};
pub use id::{BoardId, GameId, SessionId};
pub use match_log::{MatchGame, MatchLog};
pub use merge::Merge;
pub use opponent::Opponent;
pub use outcome::{Outcome, Status};
pub use simulation_log::SimulationLog;
pub use streak::Streak;
pub use summary::{Details, EvenOddDetails, Kind, Size, Summary};
pub use values::{Name, Seconds};

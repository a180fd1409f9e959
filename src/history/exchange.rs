//! One line of an export. `docs/formats.md` describes it.

use serde::{Deserialize, Serialize};

use super::{Auditor, Entry, Fault, Outcome, Status};
use crate::text::shortened;

const FORMAT: u32 = 1;

/// An entry with its result, which makes the file useful by itself and lets an import notice
/// a line that was edited.
#[derive(Serialize, Deserialize)]
pub struct Line {
    format: u32,
    #[serde(flatten)]
    entry: Entry,
    status: Status,
    points: Option<i64>,
}

impl Line {
    pub fn new(entry: Entry, outcome: Outcome) -> Self {
        Self { format: FORMAT, entry, status: outcome.status, points: outcome.points }
    }
}

/// Reads a line and replays its game.
pub fn parse(text: &str, auditor: &mut Auditor) -> Result<Entry, Fault> {
    #[derive(Deserialize)]
    #[serde(expecting = "a JSON object")]
    struct Version {
        format: u32,
    }

    let Version { format } = serde_json::from_str(text).map_err(unreadable)?;
    Fault::unless(format == FORMAT, || {
        format!(
            "it has format {format} and this evenodd reads format {FORMAT}, so it needs a newer evenodd"
        )
    })?;
    let Line { entry, status, points, .. } = serde_json::from_str(text).map_err(unreadable)?;
    let outcome = auditor.outcome(&entry)?;
    Fault::unless((status, points) == (outcome.status, outcome.points), || {
        "its status or points are not what its moves give".to_owned()
    })?;
    Ok(entry)
}

fn unreadable(error: serde_json::Error) -> Fault {
    // The parser sees one line at a time, so its own line number would mislead.
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
    Fault(format!("it is not an entry as `evenodd export` writes them ({})", shortened(cause, 160)))
}

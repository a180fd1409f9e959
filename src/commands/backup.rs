//! `evenodd backup`

use anyhow::Result;

use super::{App, copy};
use crate::cli::Backup;
use crate::ui::output::say;

pub fn run(app: &App, args: Backup) -> Result<()> {
    let store = app.store()?;
    let draft = copy::draft(app, &args.file, &args.replacing)?;
    store.copy_to(draft.path(), &args.file)?;
    draft.publish_durably()?;
    Ok(say(format!(
        "Backed up to {}\nTo restore it, close evenodd, move history.db* out of {} and copy this file there as history.db.",
        args.file.display(),
        app.data_dir()?.display(),
    ))?)
}

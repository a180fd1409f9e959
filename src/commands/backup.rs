//! `evenodd backup`

use anyhow::Result;

use super::{App, checkup, copy};
use crate::cli::BackupArgs;
use crate::store::Store;
use crate::ui::output::say;

pub fn run(app: &App, args: BackupArgs) -> Result<()> {
    let store = app.store()?;
    let draft = copy::draft(app, &args.file, &args.replacing)?;
    Store::expect_no_log_beside(&args.file)?;
    let problems = checkup::examine(&store.copy_to(&draft, &args.file)?)?.problems;
    checkup::expect_none(&problems, store.path(), "no backup was made")?;
    draft.publish_durably()?;
    Ok(say(format!(
        "Backed up to {}\nTo restore it, close evenodd, move history.db* out of {} and copy this file there as history.db.",
        args.file.display(),
        app.data_dir()?.display(),
    ))?)
}

//! `evenodd resume`

use anyhow::{Result, bail};

use super::recording::{Recording, close_session};
use super::{App, dots, even_odd};
use crate::cli::Resume;
use crate::history::{Log, Status};
use crate::ui::output::say;
use crate::ui::report::summary::describe;

pub fn run(app: &App, args: Resume) -> Result<()> {
    let store = app.store()?;
    let Some(id) = args.id.or(store.latest_unfinished(&app.player)?) else {
        bail!(
            "there is no unfinished game of the player {} to resume. Start one with `evenodd`.",
            app.player
        );
    };
    let stored = store.load(id)?;
    let (summary, log) = (stored.summary.clone(), stored.entry.log.clone());
    let (recording, out) = (Recording::resume(app, stored)?, args.pictures.out.as_deref());
    let welcome = || say(format!("Resuming game {id}: {}.", describe(&summary)));
    match (log, summary.outcome.status) {
        (Log::EvenOdd(log), Status::Unfinished) => {
            welcome()?;
            even_odd::turns::play(app, recording, log, out)?
        }
        (Log::Dots(log), Status::Unfinished) => {
            welcome()?;
            dots::moves::play(app, recording, log, out)?
        }
        _ => bail!("game {id} is already finished. `evenodd show {id}` goes through it."),
    };
    close_session(app, Some(summary.session), summary.kind(), out)
}

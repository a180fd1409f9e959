//! `evenodd delete`

use anyhow::{Context, Result};

use super::App;
use crate::cli::DeleteArgs;
use crate::text::counted;
use crate::ui::output::{note, say, warn};
use crate::ui::prompt;

pub fn run(app: &App, DeleteArgs { mut ids, yes }: DeleteArgs) -> Result<()> {
    ids.sort_unstable();
    ids.dedup();
    let store = app.writable_store()?;
    store.expect_games(&ids)?;
    let games = counted(ids.len(), "game");
    if !yes {
        for &id in &ids {
            // A game too damaged to read can still be deleted.
            note(match store.summary(id) {
                Ok(game) => {
                    format!(
                        "Game {id}: {}, {}. {}.",
                        game.description(),
                        game.day(),
                        game.verdict()
                    )
                }
                Err(_) => format!("Game {id}: damaged."),
            });
        }
        let answer = prompt::confirm(&format!("Delete {games} for good?"))?;
        if !answer.context(
            "there was no answer, so nothing was deleted. Add --yes to delete without being asked.",
        )? {
            return Ok(say("Nothing was deleted.")?);
        }
    }
    store.delete(&ids)?;
    if let Err(cause) = store.erase_traces() {
        warn(format!("traces may stay in the file until the next `evenodd delete`: {cause:#}"));
    }
    let charts = app.chart_folder(None)?;
    ids.iter().for_each(|&id| charts.remove_pictures_of(id));
    Ok(say(format!("Deleted {games}. `evenodd chart --all` brings the other charts up to date."))?)
}

//! `evenodd train`

use anyhow::Result;

use crate::cli::{Format, TrainArgs, WrongCall};
use crate::clock::today;
use crate::commands::App;
use crate::history::{GameId, Origin};
use crate::play::training::{RunOptions, next_run};
use crate::store::Store;
use crate::text::counted;
use crate::ui;
use crate::ui::output::{say, show_json};
use crate::ui::report::json::training::ListedPuzzle;
use crate::ui::report::puzzle::{self, Question};

const USUAL_COUNT: usize = 5;

pub fn run(app: &App, args: TrainArgs) -> Result<()> {
    let is_json = args.report.format == Format::Json;
    if is_json && !args.list {
        return Err(
            WrongCall("--format json is for the list of puzzles. Add --list.".to_owned()).into()
        );
    }
    let store = if args.list { app.store()? } else { app.writable_store()? };
    let options = RunOptions {
        kind: args.game.map(Into::into),
        count: args.count.unwrap_or(USUAL_COUNT),
        seed: args.seed,
    };
    let run = next_run(store, &app.session.player, today(), &options)?;
    if is_json {
        let mut listed = Vec::new();
        for (task, origin) in &run {
            listed.push(ListedPuzzle {
                puzzle: task.puzzle(),
                from_game: game_of(store, origin)?,
                level: origin.level,
            });
        }
        return Ok(show_json(&listed)?);
    }

    let (mut asked, mut solved) = (0, 0);
    for ((task, origin), number) in run.iter().zip(1..) {
        let heading = format!(
            "Puzzle {number} of {}, {}.",
            run.len(),
            puzzle::origin(*origin, game_of(store, origin)?)
        );
        let question = Question { task, heading, text: puzzle::task(task) };
        if args.list {
            question.posed().print()?;
            continue;
        }
        if number > 1 && !super::goes_on()? {
            break;
        }
        let Some(answered) = ui::pose(&question)? else { break };
        store.add_attempt(&app.session.attempt(task.puzzle(), *origin, answered))?;
        say(puzzle::verdict(task, answered.answer)?)?;
        (asked, solved) = (number, solved + usize::from(answered.is_solved));
    }
    if asked > 0 {
        let missed = if solved < asked { " What you missed comes back tomorrow." } else { "" };
        say(format!("\nYou solved {solved} of {}.{missed}", counted(asked, "puzzle")))?;
    }
    Ok(())
}

fn game_of(store: &Store, origin: &Origin) -> Result<Option<GameId>> {
    let Some(uuid) = origin.from_game else { return Ok(None) };
    Ok(store.find(uuid)?.map(|stored| stored.summary.id))
}

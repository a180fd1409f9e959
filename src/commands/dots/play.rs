//! `evenodd dots play`

use anyhow::Result;
use strum::VariantArray;

use super::moves;
use crate::cli;
use crate::commands::session::{Ending, close_dots};
use crate::commands::{App, thinking};
use crate::dots::engine::Level;
use crate::dots::{Grid, Player};
use crate::history::{DotsLog, Opponent};
use crate::play::dots::DotsPlay;
use crate::random::Seed;
use crate::ui::output::say;
use crate::ui::prompt::dialogue;
use crate::ui::report::dots;
use crate::ui::report::dots::grid;
use crate::ui::terminal;

pub fn run(app: &App, args: cli::DotsPlay) -> Result<()> {
    let out = args.pictures.out.as_deref();
    app.writable_store()?;
    say(dots::GOAL)?;

    for index in 0.. {
        let seed = Seed::of_game_or_fresh(args.seed, index);
        let Some(size) = dialogue::unless_given(args.size, ask_size)? else { break };
        let Some(opponent) = dialogue::unless_given(args.opponent, ask_opponent)? else { break };
        let first = args.first.unwrap_or_else(|| Player::by_coin_flip(seed));

        let time_ms = args.time_ms.unwrap_or(thinking::USUAL_TIME_MS);
        let log = DotsLog { size, opponent, time_ms, first, hints: 0, moves: Vec::new() };
        let play = DotsPlay::start(app.store()?, &app.session, seed, log)?;
        let how = if args.first.is_some() { "" } else { "wins the coin flip and " };
        say(format!(
            "\nGame {}: {}. You are A; B is {opponent}. {first} {how}starts.",
            play.id(),
            grid::size(size)
        ))?;
        if moves::play(app, play, out)? == Ending::Paused
            || dialogue::confirm("Another game?")? != Some(true)
        {
            break;
        }
    }
    close_dots(app, app.session.id(app.store()?)?, out)
}

fn ask_size() -> Result<Option<Grid>> {
    if terminal::has_keys() {
        let presets = (3..=6)
            .flat_map(|side| Grid::new(side, side))
            .map(|grid| (grid::size(grid), Some(grid)));
        match dialogue::menu(
            "Size",
            presets.chain([("Another size".to_owned(), None)]),
            1,
            |text| Grid::parse_playable(text).map(Some),
        )? {
            Some(None) => {}
            chosen => return Ok(chosen.flatten()),
        }
    }
    dialogue::ask(dots::SIZE_PROMPT, Grid::parse_playable)
}

fn ask_opponent() -> Result<Option<Opponent>> {
    let levels = Level::VARIANTS.iter().map(|&level| {
        (format!("{level}: {}", dots::how_it_plays(level)), Opponent::Computer(level))
    });
    let choices =
        levels.chain([("human: a second person at this keyboard".to_owned(), Opponent::Human)]);
    dialogue::choose(
        ["Opponent", "random, easy, medium, hard, expert or human"],
        choices,
        1,
        str::parse,
    )
}

//! `evenodd dots play`

use anyhow::{Result, ensure};

use super::{from_elsewhere, moves};
use crate::cli;
use crate::cli::WrongCall;
use crate::commands::session::{Ending, close_dots};
use crate::commands::{App, replay, thinking};
use crate::dots::engine::Level;
use crate::dots::notation::{self, BadNotation, Setting};
use crate::dots::{Game, Grid, Player};
use crate::history::{DotsLog, Opponent, WantedOpponent};
use crate::play::dots::DotsPlay;
use crate::random::Seed;
use crate::text::counted;
use crate::ui::output::say;
use crate::ui::prompt::dialogue;
use crate::ui::report::dots;
use crate::ui::report::dots::grid;
use crate::ui::terminal;

pub fn run(app: &App, args: cli::DotsPlay) -> Result<()> {
    let out = args.pictures.out.as_deref();
    let start = args.moves.as_deref().map(|moves| given(moves, &args)).transpose()?.flatten();
    app.writable_store()?;
    say(dots::GOAL)?;

    for index in 0.. {
        let seed = Seed::of_game_or_fresh(args.seed, index);
        let Some(size) =
            dialogue::unless_given(start.as_ref().map(Game::grid).or(args.size), ask_size)?
        else {
            break;
        };
        let first = args.first.unwrap_or_else(|| Player::by_coin_flip(seed));
        let start = match &args.moves {
            Some(moves) => unfinished(from_elsewhere::moves(moves, setting(&args, Some(size)))?)?,
            None => Game::new(size, first),
        };
        let Some(wanted) = dialogue::unless_given(args.opponent, ask_opponent)? else { break };
        let rung = || anyhow::Ok(app.store()?.ladder(&app.session.player, size)?.rung());
        let opponent = match wanted {
            WantedOpponent::This(opponent) => opponent,
            WantedOpponent::Auto => Opponent::Computer(Level::Rung(rung()?)),
        };

        let time_ms = args.time_ms.unwrap_or(thinking::USUAL_TIME_MS);
        let log = DotsLog::new(&start, opponent, time_ms);
        let play = DotsPlay::start(app.store()?, &app.session, seed, log)?;
        let opening = match start.moves().len() {
            0 if args.first.is_none() && args.moves.is_none() => {
                format!("{first} wins the coin flip and starts.")
            }
            0 => format!("{} starts.", start.first()),
            given => format!(
                "After {}, {} is to move. It counts as assisted.",
                counted(given, "given move"),
                start.to_move()
            ),
        };
        let id = play.id()?;
        say(format!(
            "\nGame {}: {}. You are A; B is {opponent:#}. {opening}",
            id,
            grid::size(size)
        ))?;
        if moves::play(app, play, out)? == Ending::Paused {
            break;
        }
        if wanted == WantedOpponent::Auto {
            say(format!("On this size, auto now picks rung {} of 20.", rung()?.get()))?;
        }
        if !replay::ask_for_another(app, id)? {
            break;
        }
    }
    close_dots(app, app.session.id(app.store()?)?, out)
}

/// Checks the moves before anything is asked. `None` if that has to wait for the size.
fn given(moves: &str, args: &cli::DotsPlay) -> Result<Option<Game>> {
    if notation::read_moves(moves, setting(args, args.size))
        .is_err_and(|cause| cause == BadNotation::NoSize)
    {
        return Ok(None);
    }
    unfinished(from_elsewhere::moves(moves, setting(args, args.size))?).map(Some)
}

fn setting(args: &cli::DotsPlay, size: Option<Grid>) -> Setting {
    Setting { size, first: args.first.unwrap_or(Player::A), to_move: Player::A }
}

fn unfinished(game: Game) -> Result<Game> {
    ensure!(
        !game.is_over(),
        WrongCall("--moves: that game is over. `evenodd dots analyse` reviews it.".to_owned())
    );
    Ok(game)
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

fn ask_opponent() -> Result<Option<WantedOpponent>> {
    let levels = Level::NAMED.map(|level| {
        (
            format!("{level}: {}", dots::how_it_plays(level)),
            WantedOpponent::This(Opponent::Computer(level)),
        )
    });
    let others = [
        (
            "human: a second person at this keyboard".to_owned(),
            WantedOpponent::This(Opponent::Human),
        ),
        (
            "auto (recommended): finds your level among rungs 1 to 20; or type a rung".to_owned(),
            WantedOpponent::Auto,
        ),
    ];
    dialogue::choose(
        ["Opponent", "random, easy, medium, hard, expert, human, 1-20 or auto"],
        levels.into_iter().chain(others),
        1,
        str::parse,
    )
}

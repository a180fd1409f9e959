//! `evenodd play`

use anyhow::Result;

use super::turns;
use crate::cli;
use crate::commands::session::{Ending, close_even_odd};
use crate::commands::{App, replay};
use crate::disk::boards::Shelf;
use crate::even_odd::Style;
use crate::history::EvenOddLog;
use crate::play::even_odd::EvenOddPlay;
use crate::random::Seed;
use crate::text::{Keyword, printable};
use crate::ui::output::say;
use crate::ui::prompt::board::{self, Wanted};
use crate::ui::prompt::dialogue;
use crate::ui::report::even_odd;

pub fn run(app: &App, args: cli::Play) -> Result<()> {
    let shelf = Shelf { folder: args.folders.boards.as_deref() };
    shelf.check()?;
    let flagged = args.board.as_deref().map(|wanted| Wanted::parse(&shelf, wanted)).transpose()?;
    let out = args.pictures.out.as_deref();
    app.writable_store()?;
    say(even_odd::GOAL)?;

    for index in 0.. {
        let seed = Seed::of_game_or_fresh(args.seed, index);
        let Some(style) = dialogue::unless_given(args.style, ask_style)? else { break };
        let Some(wanted) = dialogue::unless_given(flagged.clone(), || board::ask(&shelf))? else {
            break;
        };
        let found = wanted.board(seed);

        let log = EvenOddLog::new(found.name, found.board, style);
        let play = EvenOddPlay::start(app.store()?, &app.session, seed, log)?;
        let id = play.id()?;
        say(format!(
            "\nGame {}: {} ({}), {} style.",
            id,
            play.log().board_name,
            printable(&found.source),
            even_odd::style_name(style)
        ))?;
        if turns::play(app, play, out)? == Ending::Paused || !replay::ask_for_another(app, id)? {
            break;
        }
    }
    close_even_odd(app, app.session.id(app.store()?)?, out)
}

fn ask_style() -> Result<Option<Style>> {
    let choices = [
        ("SOLO: just you and the board".to_owned(), Style::Solo),
        ("AI: the computer changes a random cell after each turn".to_owned(), Style::Ai),
    ];
    dialogue::choose(["Style", "solo or ai"], choices, 0, |text| Style::parse(text, "a style"))
}

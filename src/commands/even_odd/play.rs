//! `evenodd play`

use anyhow::Result;

use crate::cli;
use crate::commands::App;
use crate::commands::playing::{self, Ending};
use crate::disk::boards::BoardFolders;
use crate::history::{EvenOddLog, Kind};
use crate::play::even_odd::EvenOddPlay;
use crate::random::Seed;
use crate::text::printable;
use crate::ui::output::say;
use crate::ui::prompt;
use crate::ui::prompt::even_odd::Wanted;
use crate::ui::report::even_odd;

pub fn run(app: &App, args: cli::PlayArgs) -> Result<()> {
    let folders = BoardFolders { folder: args.folders.boards.as_deref() };
    folders.check()?;
    let flagged =
        args.board.as_deref().map(|wanted| Wanted::parse(&folders, wanted)).transpose()?;
    let out = args.pictures.out.as_deref();
    app.writable_store()?;
    say(even_odd::GOAL)?;

    for index in 0.. {
        let seed = Seed::of_game_or_fresh(args.seed, index);
        let Some(style) = prompt::unless_given(args.style, prompt::even_odd::style)? else { break };
        let Some(wanted) =
            prompt::unless_given(flagged.clone(), || prompt::even_odd::board(&folders))?
        else {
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
            style.in_capitals()
        ))?;
        if playing::even_odd(app, play, out)? == Ending::Paused || !playing::wants_another(app, id)?
        {
            break;
        }
    }
    playing::close(app, app.session.id(app.store()?)?, Kind::EvenOdd, out)
}

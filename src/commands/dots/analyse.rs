//! `evenodd dots analyse`

use anyhow::Result;

use super::from_elsewhere;
use crate::cli::{DotsAnalyse, Format};
use crate::commands::{App, replay, show, thinking};
use crate::dots::engine::Level;
use crate::history::{LoggedMove, Opponent};
use crate::play::Analysis;
use crate::ui::output::{say, show_json};
use crate::ui::report::dots::{self, grid};
use crate::ui::report::json::dots::{Analysed, Course};
use crate::ui::terminal;

pub fn run(app: &App, args: DotsAnalyse) -> Result<()> {
    let game = from_elsewhere::game(&args.game)?;
    let (moves, mut analysis) = (LoggedMove::all_of(&game), Analysis::unrecorded(game.clone()));
    if terminal::is_live() && args.report.format == Format::Table {
        return replay::of_dots(
            app,
            analysis,
            Opponent::Computer(Level::Expert),
            None,
            args.time_ms,
        );
    }
    let review = thinking::finish(&mut analysis, args.time_ms)?;
    let outlook = review.outlook[moves.len()];
    if args.report.format == Format::Json {
        return Ok(show_json(&Analysed {
            size: game.grid(),
            course: Course::of(&game, &moves, Some(&review)),
            outlook,
        })?);
    }
    say(format!("A game on {}.", grid::size(game.grid())))?;
    show::course(&game, &moves, Some(&review))?;
    if let (Some(lead), Some(best)) = (outlook, review.best[moves.len()]) {
        say(format!(
            "From here, with best play: {}. A best move is {}.",
            dots::outlook(lead),
            game.name(best)
        ))?;
    }
    Ok(())
}

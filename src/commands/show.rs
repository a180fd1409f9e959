//! `evenodd show`

use std::io::{
    BufWriter, Write, {self},
};

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};

use super::App;
use crate::cli::{Format, Show};
use crate::commands::thinking;
use crate::dots::{Game, simulation};
use crate::even_odd::review::EvenOddReview;
use crate::history::{DotsLog, EvenOddLog, Log, LoggedMove, MatchLog, SimulationLog, Summary};
use crate::store::Stored;
use crate::text::{counted, grouped};
use crate::ui::output::{say, show, show_json};
use crate::ui::report::{board, dots, even_odd, grid, json, review, sketch};
use crate::ui::{self};

pub fn run(app: &App, args: Show) -> Result<()> {
    let Stored { summary, entry, .. } = app.store()?.load(args.id)?;
    entry.outcome().with_context(|| {
        format!("game {} is damaged; `evenodd doctor` checks them all", args.id)
    })?;
    let page = Page { summary: &summary, args: &args };
    match (&entry.log, args.round) {
        (Log::EvenOdd(log), None) => page.even_odd(log),
        (Log::Dots(log), None) => page.dots(log),
        (Log::Simulation(log), None) => page.simulation(log),
        (Log::Match(log), None) => page.match_result(log),
        (Log::Simulation(log), Some(round)) => {
            let index = page.index_of(round, log.tally()?.rounds())?;
            page.round(round, &simulation::round(log.size, entry.seed, index))
        }
        (Log::Match(log), Some(round)) => {
            let index = page.index_of(round, log.games.len() as u64)?;
            page.round(round, &log.games[index as usize].replay(log.size)?)
        }
        (_, Some(_)) => {
            bail!("game {} is a single game and has no rounds. Leave out --round.", args.id)
        }
    }
}

struct Page<'a> {
    summary: &'a Summary,
    args: &'a Show,
}

impl Page<'_> {
    fn even_odd(&self, log: &EvenOddLog) -> Result<()> {
        let game = log.replay(self.summary.seed)?;
        let judged = EvenOddReview::of(&game);
        if self.is_json() {
            return self.json(json::even_odd(log, &game, &judged));
        }
        self.heading()?;
        show(format!("\n{}", board::draw(&log.board, None)))?;
        if !game.turns().is_empty() {
            show(format!(
                "\n{}\n\n{}",
                review::table(log, &judged),
                board::draw(game.board(), None)
            ))?;
        }
        if log.finished {
            say(even_odd::result(&game))?;
        }
        say(review::findings(log, &judged))?;
        self.help_taken(log.hints, log.moves.len() - game.turns().len())
    }

    fn dots(&self, log: &DotsLog) -> Result<()> {
        let game = log.replay()?;
        let (moves, undone): (Vec<_>, Vec<_>) = log.moves.iter().partition(|logged| !logged.undone);
        self.dots_game(&game, &moves, json!({ "hints": log.hints, "undone": undone }))?;
        if self.is_json() { Ok(()) } else { self.help_taken(log.hints, undone.len()) }
    }

    fn simulation(&self, log: &SimulationLog) -> Result<()> {
        let (game, tally, seed) = (log.replay()?, log.tally()?, self.summary.seed);
        if self.is_json() || self.args.review.review {
            return self.dots_game(&game, &log.moves, json::simulation(log.size, seed, &tally));
        }
        self.heading()?;
        say(format!("\n{}", ui::report::simulation::summary(log.size, seed, &tally)))?;
        show(sketch::histogram(&tally.first_mover()))?;
        if log.size.playable().is_ok() {
            show(format!(
                "\nThe detailed game:\n{}\n\n{}",
                dots::moves(&game, &log.moves, None),
                grid::coloured(&game)
            ))?;
        }
        Ok(say(format!("{} Add --round K to replay any round.", dots::result(&game)))?)
    }

    fn match_result(&self, log: &MatchLog) -> Result<()> {
        if self.is_json() {
            let scores: Vec<_> = log.games.iter().map(|game| game.score).collect();
            return self.json(json::merged(json::match_result(log), json!({ "scores": scores })));
        }
        self.heading()?;
        Ok(say(format!("\n{}\nAdd --round K to replay any game.", dots::match_result(log)))?)
    }

    fn round(&self, round: u64, game: &Game) -> Result<()> {
        if self.is_json() || self.args.review.review {
            return self.dots_game(game, &LoggedMove::all_of(game), json!({ "round": round }));
        }
        let mut out = BufWriter::new(io::stdout());
        ui::report::simulation::narrate(
            &mut out,
            &format!("Game {}, round {}", self.summary.id, grouped(round)),
            game,
        )?;
        Ok(out.flush()?)
    }

    /// `more` adds to the JSON.
    fn dots_game(&self, game: &Game, moves: &[LoggedMove], more: Value) -> Result<()> {
        let review = thinking::review(game, &self.args.review)?;
        if self.is_json() {
            return self.json(json::merged(json::dots_game(game, moves, review.as_ref()), more));
        }
        self.heading()?;
        show(format!(
            "\n{}\n\n{}",
            dots::moves(game, moves, review.as_ref()),
            grid::coloured(game)
        ))?;
        say(dots::result(game))?;
        Ok(say(review
            .as_ref()
            .map_or("Add --review to see which moves lost boxes.".to_owned(), dots::review_scope))?)
    }

    fn index_of(&self, round: u64, rounds: u64) -> Result<u64> {
        round.checked_sub(1).filter(|&index| index < rounds).with_context(|| {
            format!(
                "game {} has no round {round}. Choose one from 1 to {}.",
                self.summary.id,
                grouped(rounds)
            )
        })
    }

    fn is_json(&self) -> bool {
        self.args.report.format == Format::Json
    }

    fn json(&self, details: Value) -> Result<()> {
        Ok(show_json(&json::merged(json!(self.summary), details))?)
    }

    fn heading(&self) -> io::Result<()> {
        let game = self.summary;
        say(format!(
            "Game {}: {}. {}.\nPlayer {}, {}, session {}, seed {}.",
            game.id,
            game.describe(),
            game.verdict(),
            game.player,
            game.started_at.format("%Y-%m-%d %H:%M"),
            game.session,
            game.seed,
        ))
    }

    fn help_taken(&self, hints: u32, undone: usize) -> Result<()> {
        if self.summary.outcome.assisted {
            say(format!(
                "Assisted: {}, {} undone.",
                counted(hints, "hint"),
                counted(undone, "move")
            ))?;
        }
        Ok(())
    }
}

//! `evenodd show`

use std::io::{self, BufWriter, Write};

use anyhow::{Context, Result, bail};

use super::App;
use crate::cli::{Format, Show};
use crate::commands::thinking;
use crate::dots::{Game, simulation};
use crate::even_odd::review::EvenOddReview;
use crate::history::{DotsLog, EvenOddLog, Log, LoggedMove, MatchLog, SimulationLog, Summary};
use crate::store::Stored;
use crate::text::{counted, grouped};
use crate::ui;
use crate::ui::output::{say, show, show_json};
use crate::ui::report::dots::grid;
use crate::ui::report::even_odd::{board, review};
use crate::ui::report::json::dots::Course;
use crate::ui::report::json::history::Listed;
use crate::ui::report::summary::{describe, verdict};
use crate::ui::report::{dots, even_odd, json, sketch};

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
            return Ok(show_json(&json::even_odd::Shown::of(self.summary, log, &game, &judged))?);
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
        if self.is_json() {
            let course = self.course(&game, &moves)?;
            return Ok(show_json(&json::dots::Shown {
                game: self.listed(),
                course,
                hints: log.hints,
                undone,
            })?);
        }
        self.dots_game(&game, &moves)?;
        self.help_taken(log.hints, undone.len())
    }

    fn simulation(&self, log: &SimulationLog) -> Result<()> {
        let (game, tally, seed) = (log.replay()?, log.tally()?, self.summary.seed);
        if self.is_json() {
            return Ok(show_json(&json::simulation::Shown {
                game: self.listed(),
                detailed_game: self.course(&game, &log.moves)?,
                figures: json::simulation::Figures::of(&tally),
            })?);
        }
        if self.args.review.review {
            return self.dots_game(&game, &log.moves);
        }
        self.heading()?;
        say(format!("\n{}", ui::report::dots::simulation::summary(log.size, seed, &tally)))?;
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
            return Ok(show_json(&json::matches::Shown {
                game: self.listed(),
                figures: json::matches::Figures::of(log),
                scores: log.games.iter().map(|game| game.score).collect(),
            })?);
        }
        self.heading()?;
        Ok(say(format!("\n{}\nAdd --round K to replay any game.", dots::match_result(log)))?)
    }

    fn round(&self, round: u64, game: &Game) -> Result<()> {
        let moves = LoggedMove::all_of(game);
        if self.is_json() {
            let course = self.course(game, &moves)?;
            return Ok(show_json(&json::dots::Round { game: self.listed(), course, round })?);
        }
        if self.args.review.review {
            return self.dots_game(game, &moves);
        }
        let mut out = BufWriter::new(io::stdout());
        ui::report::dots::simulation::narrate(
            &mut out,
            &format!("Game {}, round {}", self.summary.id, grouped(round)),
            game,
        )?;
        Ok(out.flush()?)
    }

    fn dots_game(&self, game: &Game, moves: &[LoggedMove]) -> Result<()> {
        let review = thinking::review(game, &self.args.review)?;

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

    fn listed(&self) -> Listed<'_> {
        Listed::of(self.summary)
    }

    fn course(&self, game: &Game, moves: &[LoggedMove]) -> Result<Course> {
        Ok(Course::of(game, moves, thinking::review(game, &self.args.review)?.as_ref()))
    }

    fn heading(&self) -> io::Result<()> {
        let game = self.summary;
        say(format!(
            "Game {}: {}. {}.\nPlayer {}, {}, session {}, seed {}.",
            game.id,
            describe(game),
            verdict(game),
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

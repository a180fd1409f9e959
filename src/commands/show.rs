//! `evenodd show`

use std::io::{self, BufWriter, Write};

use anyhow::{Context, Result, bail};

use super::App;
use crate::cli::{Format, Show};
use crate::commands::thinking;
use crate::dots::engine::review::DotsReview;
use crate::dots::{Game, simulation};
use crate::even_odd::review::EvenOddReview;
use crate::history::{
    DotsLog, Entry, EvenOddLog, GameId, Log, LoggedMove, MatchLog, SimulationLog, Summary,
};
use crate::store::{Store, Stored};
use crate::text::{counted, grouped, joined};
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
    let page = Page { store: app.store()?, summary: &summary, args: &args };
    match (&entry.log, args.round) {
        (Log::EvenOdd(log), None) => page.even_odd(log),
        (Log::Dots(log), None) => page.dots(log),
        (Log::Simulation(log), None) => page.simulation(log),
        (Log::Match(log), None) => page.match_result(log),
        (_, Some(round)) => page.round(round, &round_of(args.id, &entry, round)?),
    }
}

/// One game of a simulation or match, counted from 1.
pub fn round_of(id: GameId, entry: &Entry, round: u64) -> Result<Game> {
    let index_among = |rounds: u64| {
        let index = round.checked_sub(1).filter(|&index| index < rounds);
        index.with_context(|| {
            format!("game {id} has no round {round}. Choose one from 1 to {}.", grouped(rounds))
        })
    };
    match &entry.log {
        Log::Simulation(log) => {
            Ok(simulation::round(log.size, entry.seed, index_among(log.tally()?.rounds())?))
        }
        Log::Match(log) => {
            Ok(log.games[index_among(log.games.len() as u64)? as usize].replay(log.size)?)
        }
        Log::EvenOdd(_) | Log::Dots(_) => {
            bail!("game {id} is a single game and has no rounds. Leave out --round.")
        }
    }
}

/// A game of dots and boxes move by move, with what any review found. The verdict comes last.
pub fn course(game: &Game, moves: &[LoggedMove], review: Option<&DotsReview>) -> Result<()> {
    if !moves.is_empty() {
        show(format!("\n{}", dots::review::moves(game, moves, review)))?;
    }
    show(format!("\n{}", grid::coloured(game)))?;
    if !moves.is_empty() {
        show(format!("\nThe moves, to paste back:\n{}", dots::review::to_paste(game)))?;
    }
    let Some(review) = review else {
        return Ok(say(format!(
            "\n{}\nAdd --review to see which moves lost boxes.",
            dots::result(game)
        ))?);
    };
    for finding in dots::review::findings(game, review) {
        show(format!("\n{}", finding.position))?;
        say(finding.reason)?;
    }
    let told = [
        Some(dots::result(game)),
        dots::review::turning_point(game, review),
        Some(dots::review::scope(review)),
    ];
    Ok(say(format!("\n{}", joined(told.into_iter().flatten(), "\n")))?)
}

struct Page<'a> {
    store: &'a Store,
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
        review::worst_positions(&game, &judged).iter().try_for_each(show)?;
        if !game.turns().is_empty() {
            show(format!("\nThe turns, as they are typed:\n{}\n", review::to_paste(&game)))?;
        }
        if log.finished {
            say(even_odd::result(&game))?;
        }
        say(review::findings(log, &judged))?;
        review::pointer(&game, &judged).into_iter().try_for_each(say)?;
        self.help_taken(log.hints, log.moves.len() - game.turns().len(), log.given)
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
                given: log.given,
                undone,
            })?);
        }
        self.dots_game(&game, &moves)?;
        self.help_taken(log.hints, undone.len(), log.given)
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
                dots::review::moves(&game, &log.moves, None),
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
        let review = self.review(game)?;
        self.heading()?;
        course(game, moves, review.as_ref())
    }

    fn review(&self, game: &Game) -> Result<Option<DotsReview>> {
        thinking::review(self.store, self.summary.id, game, &self.args.review)
    }

    fn is_json(&self) -> bool {
        self.args.report.format == Format::Json
    }

    fn listed(&self) -> Listed<'_> {
        Listed::of(self.summary)
    }

    fn course(&self, game: &Game, moves: &[LoggedMove]) -> Result<Course> {
        Ok(Course::of(game, moves, self.review(game)?.as_ref()))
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

    fn help_taken(&self, hints: u32, undone: usize, given: usize) -> Result<()> {
        if self.summary.outcome.assisted {
            say(format!(
                "Assisted: {}, {} undone{}.",
                counted(hints, "hint"),
                counted(undone, "move"),
                if given > 0 { format!(", {given} given") } else { String::new() }
            ))?;
        }
        Ok(())
    }
}

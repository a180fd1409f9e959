//! Keeps what the charts of many games need, in a few bytes a game.

use std::collections::BTreeMap;

use chrono::NaiveDate;

use super::calendar::Calendar;
use super::picture::{Chart, Drawing};
use super::scored::Scored;
use super::training::{self, RungHistory};
use super::{of_players, progress, results};
use crate::dots::Grid;
use crate::history::ladder::Ladder;
use crate::history::stats::{RankBy, Ranking, Record, Stats};
use crate::history::{Details, Kind, Name, Opponent, SessionId, Status, Summary};
use crate::text::joined;

#[derive(Default)]
pub struct Overview {
    even_odd: Vec<Scored>,
    dots: Vec<Scored>,
    by_opponent: BTreeMap<Opponent, Record>,
    games_by_day: BTreeMap<NaiveDate, u32>,
    rung_histories: BTreeMap<(Name, Grid), RungHistory>,
    pub stats: Stats,
}

pub fn session_stem(session: SessionId, kind: Kind) -> String {
    format!("session-{session}{}", if kind == Kind::Dots { "-dots" } else { "" })
}

impl Overview {
    /// Games have to come oldest first.
    pub fn add(&mut self, game: &Summary) {
        self.stats.add(game);
        if game.outcome.status != Status::Finished {
            *self.games_by_day.entry(game.day()).or_default() += 1;
        }
        if let Some(grid) = Ladder::grid_of(game) {
            self.rung_histories.entry((game.player.clone(), grid)).or_default().add(game);
        }
        let Some(points) = game.outcome.points else { return };
        let games = match game.details {
            Details::EvenOdd(_) => &mut self.even_odd,
            Details::Dots { opponent, .. } => {
                if !game.outcome.assisted {
                    self.by_opponent.entry(opponent).or_default().add(&game.outcome);
                }
                &mut self.dots
            }
            Details::Simulation { .. } | Details::Match { .. } => return,
        };
        games.push(Scored {
            day: game.day(),
            id: game.id,
            player: game.player.clone(),
            status: game.outcome.status,
            is_assisted: game.outcome.assisted,
            points,
            par: game.par(),
            seconds: game.outcome.seconds.get(),
            share_of_par: game.share_of_par(),
        });
    }

    /// A chart for each game that was finished in the session, or else an empty one.
    /// `only` names any filter that left some out.
    pub fn of_session(&self, session: SessionId, only: Option<&str>) -> Vec<Chart> {
        let parts = [
            self.games_by_day.keys().next().map(NaiveDate::to_string),
            only.map(|only| format!("only {only}")),
        ];
        let day = joined(parts.into_iter().flatten(), "  ·  ");
        let mut charts = Vec::new();
        if !self.even_odd.is_empty() || self.dots.is_empty() {
            let figure = results::by_game(
                format!("Even/Odd: session {session}"),
                &day,
                "Points",
                &self.even_odd,
            );
            charts.push(Chart::figure(session_stem(session, Kind::EvenOdd), figure));
        }
        if !self.dots.is_empty() {
            let figure = results::by_game(
                format!("Dots and boxes: session {session}"),
                &day,
                "Lead",
                &self.dots,
            );
            charts.push(Chart::figure(session_stem(session, Kind::Dots), figure));
        }
        charts
    }

    /// Those that have something to show. `scope` says which games they cover.
    pub fn of_all_time(&self, scope: &str) -> Vec<Chart> {
        let mut charts = Vec::new();
        if !self.even_odd.is_empty() || self.dots.is_empty() {
            let figure = results::with_running_total(
                "Even/Odd: all time".into(),
                scope,
                "Points",
                &self.even_odd,
            );
            charts.push(Chart::figure("all-time", figure));
        }
        charts.extend(
            progress::share_of_par(scope, &self.even_odd)
                .map(|figure| Chart::figure("share-of-par", figure)),
        );
        if !self.dots.is_empty() {
            let figure = results::with_running_total(
                "Dots and boxes: all time".into(),
                scope,
                "Lead",
                &self.dots,
            );
            charts.push(Chart::figure("all-time-dots", figure));
            charts.push(Chart::figure(
                "dots-by-level",
                progress::by_opponent(
                    scope,
                    &self.by_opponent,
                    self.dots.iter().filter(|game| game.is_assisted).count() as u64,
                ),
            ));
        }
        charts.extend(
            training::rungs(scope, &self.rung_histories)
                .map(|figure| Chart::figure("rungs", figure)),
        );
        charts.extend(
            training::puzzles(scope, &self.stats.attempts)
                .map(|figure| Chart::figure("training", figure)),
        );
        if self.stats.players.len() > 1 {
            charts.push(of_players(scope, &Ranking::of(&self.stats, RankBy::Points)));
        }
        let calendar = Calendar::new(scope, &self.games_by_day, &self.stats);
        charts.extend(
            calendar.map(|calendar| Chart::of("calendar".into(), Drawing::Calendar(calendar))),
        );
        charts
    }
}

//! Reads from the history whatever a chart needs, and builds the chart.

use anyhow::{Context, Result};
use chrono::NaiveDate;
use evenodd::dots::engine::analysis::Proof;

use super::overview::{GAMES_DIAGNOSED, Overview};
use super::{game, played};
use crate::chart::drawing::figure::KeyMoment;
use crate::chart::files::names;
use crate::chart::files::stamp::Stamp;
use crate::chart::picture::Chart;
use crate::coach::judgement;
use crate::history::{EntryKind, Filter, GameId, Log, Name, SessionId, Summary};
use crate::progress::Progress;
use crate::store::{Order, Store, StoredGame};

/// Everything that the chart of one game is made from. Making the chart may be slow but needs no
/// store, so it can be done on another thread.
pub struct LoadedGame {
    stored: StoredGame,
    proofs: Vec<Option<Proof>>,
    stamp: Stamp,
}

impl LoadedGame {
    pub fn of(store: &Store, id: GameId) -> Result<Self> {
        let stored = store.load(id)?;
        let proofs = match &stored.entry.log {
            Log::Dots(log) => {
                let game = log.replay().with_context(|| damaged(id))?;
                store.proved(id, &game)?.proofs
            }
            Log::EvenOdd(_) | Log::Simulation(_) | Log::Match(_) => Vec::new(),
        };
        Ok(Self { stamp: stamp_of_game(store, &stored.summary)?, stored, proofs })
    }

    /// Returns the moment to learn from for each person in a game between two of the history's
    /// players, and nothing for any other entry.
    pub fn key_moments_by_name(&self) -> Result<Vec<(Name, KeyMoment)>> {
        let StoredGame { summary, entry, .. } = &self.stored;
        let (Log::Dots(log), Some(against)) = (&entry.log, &entry.against) else {
            return Ok(Vec::new());
        };
        if summary.is_against_a_stranger {
            return Ok(Vec::new());
        }
        let game = log.replay().with_context(|| damaged(summary.id))?;
        let moments = played::key_moments(log, &game, &self.proofs);
        let named = [&entry.player, against].into_iter().zip(moments);
        Ok(named.filter_map(|(name, moment)| Some((name.clone(), moment?))).collect())
    }

    pub fn chart(self) -> Result<Chart> {
        let StoredGame { summary, entry, .. } = self.stored;
        game::chart(&summary, &entry.log, &self.proofs, self.stamp)
            .with_context(|| damaged(summary.id))
    }
}

pub fn of_game(store: &Store, id: GameId) -> Result<Chart> {
    LoadedGame::of(store, id)?.chart()
}

/// Builds the chart of a game from the proofs of a review that has just run. They are passed in
/// because a read-only history cannot have saved them.
pub fn of_reviewed_game(store: &Store, id: GameId, proofs: &[Option<Proof>]) -> Result<Chart> {
    LoadedGame { proofs: proofs.to_vec(), ..LoadedGame::of(store, id)? }.chart()
}

/// Builds a chart for each kind of game that was finished in the session.
pub fn of_session(store: &Store, session: SessionId, filter: &Filter) -> Result<Vec<Chart>> {
    // A chart mentions any filter that hides some of its games. Each chart covers one session and
    // one kind of game anyway, so those two filters hide nothing from it.
    let other_filters = Filter { session: None, game: None, ..filter.clone() };
    let filter_text = (!other_filters.is_empty()).then(|| other_filters.to_string());
    let overview = overview(store, &Filter { session: Some(session), ..filter.clone() })?;
    Ok(overview.session_charts(session, filter_text.as_deref()))
}

/// Builds the all-time charts of the games that match the filter.
pub fn of_all_time(
    store: &Store,
    filter: &Filter,
    today: NaiveDate,
    progress: &dyn Progress,
) -> Result<Vec<Chart>> {
    let overview = overview_with_diagnosis(store, &without_guests(store, filter)?, progress)?;
    Ok(overview.all_time_charts(&scope(filter), today))
}

/// Narrows a filter to the history's only host, if it has one. That leaves out no game, and keeps
/// one game with a friend from turning a player's own charts into those of a class.
pub fn without_guests(store: &Store, filter: &Filter) -> Result<Filter> {
    if filter.player.is_some() {
        return Ok(filter.clone());
    }
    Ok(Filter { player: store.only_host()?, ..filter.clone() })
}

/// Describes which games a chart covers, for its subtitle.
pub fn scope(filter: &Filter) -> String {
    if filter.is_empty() { "the whole history".to_owned() } else { filter.to_string() }
}

pub fn overview_with_diagnosis(
    store: &Store,
    filter: &Filter,
    progress: &dyn Progress,
) -> Result<Overview> {
    let mut overview = overview(store, filter)?;
    for player in overview.stats.players.keys() {
        overview.ladders.insert(player.clone(), store.ladders(player)?);
    }
    overview.diagnosis =
        judgement::diagnosis(store, filter, Order::Latest(GAMES_DIAGNOSED), progress)?;
    Ok(overview)
}

fn overview(store: &Store, filter: &Filter) -> Result<Overview> {
    let mut overview = Overview::default();
    overview.stats.attempts = store.attempts(filter)?;
    store.each(filter, Order::OldestFirst, |game| {
        overview.add(&game, filter.other_side_of(&game));
        Ok(())
    })?;
    Ok(overview)
}

/// Returns the stamp of a game's chart without reading the game's moves. That is enough, because a
/// move changes the summary's revision, and a review changes the number of proofs.
pub fn stamp_of_game(store: &Store, game: &Summary) -> Result<Stamp> {
    let proof_count = match game.kind() {
        EntryKind::Dots => store.count_proofs(game.id)?,
        EntryKind::EvenOdd | EntryKind::Simulation | EntryKind::Match => 0,
    };
    Ok(Stamp::of(names::game_stem(game.id), &(game.seen_by_a(), proof_count)))
}

fn damaged(id: GameId) -> String {
    format!("game {id} is damaged; `evenodd doctor` checks them all")
}

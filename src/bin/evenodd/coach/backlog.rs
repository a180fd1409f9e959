//! Chooses which games to judge now when many have no judgement yet, as after an import.
//!
//! The work is estimated from each game's size and is never timed, so that a history gives the same
//! answer on every machine.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use evenodd::GameKind;
use evenodd::mistake::Judgement;

use super::next_habit::GAMES_CONSIDERED;
use crate::history::{GameId, Name, Size, Summary};

/// The estimated work of one run, on one core.
const ALLOWANCE: Duration = Duration::from_millis(1600);
/// The time to read a game and to save its judgement.
const WORK_OF_ANY_GAME: Duration = Duration::from_micros(500);
/// Only the ending of a game of dots and boxes is judged, so larger grids take no longer.
const WORK_OF_AN_ENDING: Duration = Duration::from_millis(20);
/// A grid with fewer lines than this takes a tenth of that.
const LINES_OF_A_FULL_ENDING: usize = 20;

/// A finished game as one person played it, with its saved judgement if it has one.
pub struct Side {
    pub summary: Summary,
    pub judgement: Option<Judgement>,
}

/// The games that are left out of a diagnosis because they have not been judged yet.
#[derive(Default)]
pub struct Backlog(BTreeMap<GameKind, usize>);

impl Backlog {
    /// Removes from `sides` those that can wait for another run, and counts their games. `sides`
    /// come oldest first, and the two sides of a game are next to each other.
    pub fn take_from(sides: &mut Vec<Side>) -> Self {
        let chosen = choose(sides);
        let mut backlog = Self::default();
        let mut left_out = BTreeSet::new();
        for game in games(sides) {
            let Side { summary, judgement } = &game[0];
            if judgement.is_none()
                && !chosen.contains(&summary.id)
                && let Some(kind) = summary.played_game()
            {
                left_out.insert(summary.id);
                *backlog.0.entry(kind).or_default() += 1;
            }
        }
        sides.retain(|Side { summary, judgement }| {
            chosen.contains(&summary.id) || (judgement.is_some() && !left_out.contains(&summary.id))
        });
        backlog
    }

    pub fn games(&self, kind: GameKind) -> usize {
        self.0.get(&kind).copied().unwrap_or(0)
    }

    pub fn total(&self) -> usize {
        self.0.values().sum()
    }
}

/// Returns the games to judge now: everybody's latest, and then the newest of the others for as long
/// as the allowance lasts.
fn choose(sides: &[Side]) -> BTreeSet<GameId> {
    let mut chosen = latest_of_each_player(sides);
    let (latest, older): (Vec<&[Side]>, Vec<&[Side]>) =
        games(sides).partition(|game| chosen.contains(&game[0].summary.id));
    let mut work: Duration = latest.into_iter().map(work_left_in).sum();
    // The totals count only a game's first side, so an older game needs no other.
    for game in older.into_iter().rev().filter(|game| game[0].judgement.is_none()) {
        work += work_left_in(game);
        if work > ALLOWANCE {
            break;
        }
        chosen.insert(game[0].summary.id);
    }
    chosen
}

/// Returns the games on which somebody's next habit rests. They are judged however long that takes,
/// so that no advice depends on how many other people are in the history.
fn latest_of_each_player(sides: &[Side]) -> BTreeSet<GameId> {
    let mut counts: BTreeMap<(&Name, Option<GameKind>), usize> = BTreeMap::new();
    let mut latest = BTreeSet::new();
    for Side { summary, .. } in sides.iter().rev() {
        let count = counts.entry((&summary.player, summary.played_game())).or_default();
        *count += 1;
        if *count <= GAMES_CONSIDERED {
            latest.insert(summary.id);
        }
    }
    latest
}

fn games(sides: &[Side]) -> impl Iterator<Item = &[Side]> {
    sides.chunk_by(|one, other| one.summary.id == other.summary.id)
}

fn work_left_in(game: &[Side]) -> Duration {
    let unjudged = game.iter().filter(|side| side.judgement.is_none());
    unjudged.map(|side| WORK_OF_ANY_GAME + work_of_solving(&side.summary)).sum()
}

fn work_of_solving(game: &Summary) -> Duration {
    match game.size() {
        Size::Grid(grid) if grid.line_count() < LINES_OF_A_FULL_ENDING => WORK_OF_AN_ENDING / 10,
        Size::Grid(_) => WORK_OF_AN_ENDING,
        // The board is solved at the start and after each turn. That takes up to about 6 ms on
        // 10×10, and a third as long for each row less.
        Size::Board(rows) => {
            let one_solution = Duration::from_nanos(100) * 3_u32.saturating_pow(rows as u32);
            one_solution * (game.outcome.turns.unwrap_or(0) + 1)
        }
    }
}

//! A chance of winning at a glance, for a position that is not proved.
//!
//! The network is far too sure of itself, and more so the more links are left. So its log-odds are
//! scaled down, by a factor that was fitted to the results of games between experts. The `estimates`
//! benchmark holds that to other games.

use crate::dots::engine::graph::offer::attainable;
use crate::dots::engine::graph::reduce::{Reduced, reduce};
use crate::dots::engine::net::{Network, chance, place_of};
use crate::dots::{Game, Player};

/// The factor is at its most up to so many links, and falls evenly to nothing at a horizon.
const MOST_TRUST: f32 = 0.6;
const MOST_TRUSTED_LINKS: usize = 26;
/// The network has seen far more games of up to so many boxes, and sees further in them.
const FAMILIAR_BOXES: i32 = 25;
const FAMILIAR_HORIZON: usize = 54;
const OTHER_HORIZON: usize = 40;
/// A chance nearer than this to a half says nothing.
const LEAST_EDGE: f32 = 0.1;

/// A's, if experts played on, with a draw as half a win. `None` if it is too early to tell.
pub fn win_chance(game: &Game) -> Option<f32> {
    let of_the_mover = movers_chance(game).filter(|chance| (chance - 0.5).abs() >= LEAST_EDGE)?;
    Some(if game.to_move() == Player::A { of_the_mover } else { 1.0 - of_the_mover })
}

fn movers_chance(game: &Game) -> Option<f32> {
    let (position, lead) = (game.position(), game.lead(game.to_move()));
    if lead.unsigned_abs() as usize > position.open_boxes() {
        return Some(f32::from(lead > 0));
    }
    let Reduced { offer, rest } = reduce(position);
    let horizon = if rest.boxes() <= FAMILIAR_BOXES { FAMILIAR_HORIZON } else { OTHER_HORIZON };
    let nearness =
        horizon.checked_sub(rest.links().len())? as f32 / (horizon - MOST_TRUSTED_LINKS) as f32;
    let odds = *Network::built_in().evaluate(&rest).value;

    // For whoever moves in the rest, with this lead.
    let chance_with = |lead: i32| {
        let reaches = |target: i32| match attainable(target, rest.boxes()) {
            target if target <= -rest.boxes() => 1.0,
            target if target > rest.boxes() => 0.0,
            target => chance(odds[place_of(target)] * MOST_TRUST * nearness.min(1.0)),
        };
        (reaches(-lead) + reaches(1 - lead)) / 2.0
    };
    let by_taking = chance_with(lead + offer.boxes);
    let by_declining = 1.0 - chance_with(2 * offer.declinable - lead - offer.boxes);
    Some(if offer.is_loony() { by_taking.max(by_declining) } else { by_taking })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dots::engine::tests::after;

    #[test]
    fn an_opening_is_too_early_to_tell_and_a_won_game_is_not() {
        for moves in ["14-15 12-18 20-21", "14-15 12-18 20-21 13-19"] {
            assert_eq!(win_chance(&after("6", moves)), None);
        }
        // B has two of the three boxes.
        assert_eq!(win_chance(&after("2x4", "0-1 1-2 4-5 5-6 0-4 2-6 2-3 1-5")), Some(0.0));
    }
}

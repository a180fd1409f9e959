//! Which rung a player is at on one size of grid, from nothing but their results.
//!
//! Skill is measured in rungs, and every skill starts with some belief in it. A result makes the
//! skills that explain it more believable, and between games the belief spreads a little, since
//! people change. The rung to play is the middle of the belief. So the first results move it by
//! several rungs, and later ones by about one.

use std::collections::VecDeque;

use super::{Details, Opponent, Status, Summary};
use crate::dots::Grid;
use crate::dots::engine::Level;
use crate::dots::engine::opponents::rung::Rung;

/// Older games hardly matter any more.
pub const GAMES_REMEMBERED: usize = 40;
/// Skills from 0 to 22, in steps of a half.
const SKILLS: usize = 45;
/// A rung wins about two games in three against the one below: the log of those odds.
const LOG_ODDS_A_RUNG: f64 = 0.7;
/// Anybody wins or loses by accident this often.
const FLUKES: f64 = 0.02;
/// The belief in each skill at the start falls off by this many rungs, since most people are new.
const BEGINNERS: f64 = 6.0;
/// The share of the belief that moves half a rung each way between two games.
const DRIFT: f64 = 0.2;

/// For each game, the opponent's skill and the player's score, from 0 to 1.
#[derive(Clone, Default)]
pub struct Ladder(VecDeque<(f64, f64)>);

impl Ladder {
    /// The grid whose ladder a game counts for: one that was finished against the computer unassisted.
    pub fn grid_of(game: &Summary) -> Option<Grid> {
        let Details::Dots { grid, opponent: Opponent::Computer(_) } = game.details else {
            return None;
        };
        (game.outcome.points.is_some() && !game.outcome.assisted).then_some(grid)
    }

    /// Games have to come oldest first, and be of its grid.
    pub fn add(&mut self, game: &Summary) {
        if let Details::Dots { opponent: Opponent::Computer(level), .. } = game.details {
            self.add_result(level, game.outcome.status);
        }
    }

    pub fn rung(&self) -> Rung {
        let skill = |index: usize| index as f64 / 2.0;
        let mut belief: [f64; SKILLS] =
            std::array::from_fn(|index| (-skill(index) / BEGINNERS).exp());
        for &(opponent, score) in &self.0 {
            belief = std::array::from_fn(|index| {
                let around = belief[index.saturating_sub(1)] + belief[(index + 1).min(SKILLS - 1)];
                let wins = FLUKES
                    + (1.0 - 2.0 * FLUKES)
                        / (1.0 + (LOG_ODDS_A_RUNG * (opponent - skill(index))).exp());
                (belief[index] * (1.0 - 2.0 * DRIFT) + around * DRIFT)
                    * wins.powf(score)
                    * (1.0 - wins).powf(1.0 - score)
            });
        }
        let (half, mut so_far) = (belief.iter().sum::<f64>() / 2.0, 0.0);
        let middle = belief.iter().position(|share| {
            so_far += share;
            so_far >= half
        });
        let number = (middle.unwrap_or(0) / 2) as u8;
        Rung::new(number).unwrap_or(if number == 0 { Rung::LOWEST } else { Rung::HIGHEST })
    }

    fn add_result(&mut self, level: Level, status: Status) {
        let score = match status {
            Status::Won => 1.0,
            Status::Drawn => 0.5,
            _ => 0.0,
        };
        self.0.push_back((skill_of(level), score));
        if self.0.len() > GAMES_REMEMBERED {
            self.0.pop_front();
        }
    }
}

/// The named levels, by their matches against the rungs on 6×6 dots.
fn skill_of(level: Level) -> f64 {
    match level {
        Level::Random => -6.0,
        Level::Easy => 1.0,
        Level::Medium => 4.5,
        Level::Hard => 7.5,
        Level::Expert => 23.0,
        Level::Rung(rung) => rung.get().into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dots::engine::{Computer, Limits};
    use crate::dots::{Game, PerPlayer, Player};
    use crate::random::Seed;

    fn play(levels: PerPlayer<Level>, seed: Seed) -> Status {
        let mut game = Game::new(Grid::new(6, 6).unwrap(), Player::by_coin_flip(seed));
        let mut computers =
            PerPlayer(levels.0.map(|level| Computer::new(level, game.position(), 0).unwrap()));
        while let Some(line) = computers[game.to_move()].choose(&game, seed, Limits::NONE) {
            game.play(line);
        }
        if game.leader() == Some(Player::A) { Status::Won } else { Status::Lost }
    }

    /// The players are rungs themselves, so their strength is known, and the games are real.
    #[test]
    fn auto_finds_a_players_level_in_a_few_games_and_then_keeps_them_near_half_wins() {
        for strength in [2, 6, 11] {
            let (mut distance, mut won) = (0, 0);
            for career in 0..5 {
                let (player, mut ladder) =
                    (Level::Rung(Rung::new(strength).unwrap()), Ladder::default());
                for number in 0..26 {
                    let opponent = Level::Rung(ladder.rung());
                    if number == 6 {
                        distance += ladder.rung().get().abs_diff(strength);
                    }
                    let status = play(
                        PerPlayer([player, opponent]),
                        Seed::from_bits(career).of_game(number + 1),
                    );
                    won += u32::from(number >= 6 && status == Status::Won);
                    ladder.add_result(opponent, status);
                }
            }
            assert!(
                distance <= 2 * 5 && (38..=65).contains(&won),
                "rung {strength}: {distance} off in 5, won {won} of 100"
            );
        }
    }
}

//! What follows a move, set beside what would have followed a better one.

use super::effect::{Effect, Gift};
use crate::dots::engine::graph::reduce::capture;
use crate::dots::{DotPair, Game, Line, PerPlayer, Player};
use crate::mistake::MistakeKind;

/// A move, and one way that the game goes on from it with best play by both sides. The score holds
/// for every such way. The rest need not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variation {
    /// The move itself, and then every other to the end.
    pub moves: Vec<DotPair>,
    pub effect: Effect,
    /// The first move of the opponent's.
    pub reply: Option<DotPair>,
    /// What is opened after the move, in order, and by whom.
    pub gifts: Vec<(Player, Gift)>,
    pub score: PerPlayer<u32>,
}

#[derive(Clone, Debug)]
pub struct Contrast {
    pub mover: Player,
    pub worse: Variation,
    /// It begins with the plainest of the best moves.
    pub better: Variation,
}

/// The simplest thing that tells two variations apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difference {
    /// The worse move hands over at least as many boxes more as it costs.
    TheMovesThemselves,
    /// Which long chains and loops come, or who opens the first.
    LongChains,
    /// How many boxes each player gives away in short chains.
    ShortChains,
    /// None of those.
    Unnamed,
}

impl Variation {
    /// `lines` fill the grid, and there is at least one.
    pub fn of(game: &Game, lines: &[Line]) -> Self {
        let (mover, mut then) = (game.to_move(), game.clone());
        let (mut reply, mut gifts) = (None, Vec::new());
        then.play(lines[0]);
        for &line in &lines[1..] {
            if then.to_move() != mover {
                reply.get_or_insert(game.name(line));
            }
            if capture(then.position()).is_none() && !then.position().is_safe(line) {
                gifts.push((then.to_move(), Gift::of(then.position(), line)));
            }
            then.play(line);
        }
        Self {
            moves: lines.iter().map(|&line| game.name(line)).collect(),
            effect: Effect::of(game.position(), lines[0]),
            reply,
            gifts,
            score: then.score(),
        }
    }

    /// Who opens the first long chain or loop after the move, and all of those in order.
    pub fn long_gifts(&self) -> Option<(Player, Vec<Gift>)> {
        let long = self.gifts.iter().filter(|(_, gift)| gift.is_long());
        let &(opener, _) = long.clone().next()?;
        Some((opener, long.map(|&(_, gift)| gift).collect()))
    }

    /// The boxes that each player gives away in short chains after the move.
    pub fn short_gifts(&self) -> PerPlayer<i32> {
        let mut boxes = PerPlayer::default();
        for &(giver, gift) in self.gifts.iter().filter(|(_, gift)| !gift.is_long()) {
            boxes[giver] += gift.boxes;
        }
        boxes
    }

    fn handed_over(&self) -> i32 {
        match self.effect {
            Effect::Declines(run, _) => run.end(),
            Effect::Leaves { boxes } => boxes,
            effect => effect.gift().map_or(0, |gift| gift.boxes),
        }
    }
}

impl Contrast {
    pub fn of(game: &Game, worse: &[Line], better: &[Line]) -> Self {
        let [worse, better] = [worse, better].map(|lines| Variation::of(game, lines));
        Self { mover: game.to_move(), worse, better }
    }

    pub fn kind(&self) -> MistakeKind {
        self.worse.effect.kind_of_mistake(self.better.effect)
    }

    pub fn difference(&self) -> Difference {
        let Self { mover, worse, better } = self;
        let cost = better.score[*mover] as i32 - worse.score[*mover] as i32;
        if worse.handed_over() - better.handed_over() >= cost {
            Difference::TheMovesThemselves
        } else if worse.long_gifts() != better.long_gifts() {
            Difference::LongChains
        } else if worse.short_gifts() != better.short_gifts() {
            Difference::ShortChains
        } else {
            Difference::Unnamed
        }
    }
}

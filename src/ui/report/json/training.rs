//! `train --list`: an array of these.

use serde::Serialize;

use crate::history::{GameId, Puzzle};
use crate::mistake::MistakeKind;

#[derive(Serialize)]
pub struct ListedPuzzle {
    #[serde(flatten)]
    pub puzzle: Puzzle,
    pub from_game: Option<GameId>,
    pub level: Option<u8>,
    pub theme: Option<MistakeKind>,
}

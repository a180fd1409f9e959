//! What the solver found.

use super::game::score;
use crate::dots::Game;
use crate::dots::engine::BestMove;
use crate::text::{counted, signed};

pub fn best_move(game: &Game, BestMove { line, margin }: BestMove) -> String {
    let mover = game.to_move();
    let opening = format!("{} {mover} to move. Best move: {}", score(game), game.name(line));
    let Some(margin) = margin else {
        return format!("{opening}, as far as there was time to see (not exact).");
    };
    let ending = match game.lead(mover) + margin {
        0 => "the game is drawn".to_owned(),
        lead => format!(
            "{} wins by {}",
            if lead > 0 { mover } else { mover.other() },
            counted(lead.abs(), "box")
        ),
    };
    format!(
        "{opening}.\nMargin: {} on the open boxes (exact). With best play {ending}.",
        signed(margin.into())
    )
}

//! The engine's move, put into words.

use super::BestMove;
use super::reduce::{capture, reduce};
use crate::dots::Game;
use crate::text::counted;

pub fn explain(game: &Game, BestMove { line, margin }: BestMove) -> String {
    let position = game.position();
    let gift = || counted(reduce(&position.after(line)).offer.boxes, "box");
    let reason = if position.closes_a_box(line) {
        "it closes a box, and you move again".to_owned()
    } else if capture(position).is_some() {
        format!("hand over {}, so that your opponent has to move next", gift())
    } else if position.is_safe(line) {
        "it gives no box a third side".to_owned()
    } else if position.open_lines().any(|line| position.is_safe(line)) {
        format!("give away {} now, to get more back later", gift())
    } else {
        format!("every line gives something away; this one offers {}", gift())
    };
    let outlook = match margin.map(|margin| margin + game.lead(game.to_move())) {
        None => "It is too early to be sure of the result.".to_owned(),
        Some(0) => "With best play the game is drawn.".to_owned(),
        Some(lead @ 1..) => format!("With best play you win by {}.", counted(lead, "box")),
        Some(lead) => format!("Against best play you lose by {}.", counted(-lead, "box")),
    };
    format!("Draw {}: {reason}. {outlook}", game.name(line))
}

//! What is said around a live grid.

use crate::dots::{Game, PerPlayer, Player};
use crate::text::{counted, minutes};
use crate::ui::live::look::Look;
use crate::ui::live::{Button, Row};
use crate::ui::terminal::Key;

pub const BUTTONS: [Button; 5] = [
    Button::HELP,
    Button::HINT,
    Button::UNDO,
    Button { word: "take", key: Key::Tab },
    Button::QUIT,
];

pub const WELCOME: &str = "Draw a line with the arrows and Enter, or click between two dots.\nOr type the two dots, like 0 1.";

pub const HELP: &str = "\
A box is won by its fourth side, and you move again. Most boxes wins.
Arrows and Enter, or a click, draw a line. Or type 0 1, or several: 0-1 4-5.
Tab takes boxes, and stops where you could decline the last ones instead.
The last turn's lines look like ═══. Ctrl-P recalls a typed line.";

pub fn status(game: &Game, names: PerPlayer<&str>, seconds: Option<f64>) -> Vec<Row> {
    let side = |player: Player| {
        let look = Look::of(player).bold();
        let mut row = Row::of(format!(" {player} "), look.filled());
        let sign = if game.to_move() == player && !game.is_over() { " ◄" } else { "  " };
        row.push(format!(" {} {}{sign}", names[player], game.score()[player]), look);
        row
    };
    let taken: u32 = game.score().0.iter().sum();
    let left =
        Row::plain(format!("{} left", counted(game.grid().box_count() - taken as usize, "box")));
    let time = seconds.map(|seconds| Row::plain(minutes(seconds.floor())));
    [side(Player::A), side(Player::B), left].into_iter().chain(time).collect()
}

//! What is said around a live grid.

use crate::dots::{Game, PerPlayer, Player};
use crate::text::{counted, minutes};
use crate::ui::live::{Button, Row};
use crate::ui::terminal::Key;
use crate::ui::widgets::look::Look;

pub const CHAINS: Button = Button { word: "chains", key: Key::Function(4) };
pub const BUTTONS: [Button; 6] = [
    Button::HELP,
    Button::HINT,
    Button::UNDO,
    CHAINS,
    Button { word: "take", key: Key::Tab },
    Button::QUIT,
];

pub const WELCOME: &str = "Draw a line with the arrows and Enter, or click between two dots.\nOr type the two dots, like 0 1.";

pub const HELP: &str = "\
A box is won by its fourth side, and you move again. Most boxes wins.
Arrows and Enter, or a click, draw a line. Or type 0 1, or several: 0-1 4-5.
Tab takes boxes, and stops where you could decline the last ones instead.
═══ is the last turn. F4 shades chains and loops. Ctrl-P recalls a line.";

pub fn status(game: &Game, names: PerPlayer<&str>, seconds: Option<f64>) -> Vec<Row> {
    let side = |player: Player| {
        let look = Look::of(player).bold();
        let mut row = Row::of(format!(" {player} "), look.filled());
        let sign = if game.to_move() == player && !game.is_over() { " ◄" } else { "  " };
        row.push(format!(" {} {}{sign}", names[player], game.score()[player]), look);
        row
    };
    let left = Row::plain(format!("{} left", counted(game.position().open_boxes(), "box")));
    let time = seconds.map(|seconds| Row::plain(minutes(seconds.floor())));
    [side(Player::A), side(Player::B), left].into_iter().chain(time).collect()
}

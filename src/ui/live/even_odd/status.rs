//! What is said around a live Even/Odd board.

use crate::even_odd::Game;
use crate::text::{grouped, minutes};
use crate::ui::live::{Button, Row};
use crate::ui::terminal::Key;
use crate::ui::widgets::look::Look;

pub const END: Button = Button { word: "end", key: Key::Function(4) };
pub const BUTTONS: [Button; 5] = [Button::HELP, Button::HINT, Button::UNDO, END, Button::QUIT];

pub const WELCOME: &str = "Pick a cell with the arrows and Enter, or a click, and type its new value. \
    Or type row, column and value, like 1 2 50. Odd values have a •.";

pub const HELP: &str = "\
Make every row's sum even and every column's odd, then end the game (99).
Points are the even values' sum divided by your turns. A loss subtracts them.
Arrows and Enter, or a click, pick a cell; then type a value from 0 to 50.
• is odd, [50] your last turn, <12> the AI's. Ctrl-P recalls a typed line.";

pub fn status(game: &Game, par: Option<i64>, seconds: f64) -> Vec<Row> {
    let points = grouped(game.points().abs());
    let ending = match game.board().is_winning() {
        true => Row::of(format!("Ending now wins {points}"), Look::GOOD.bold()),
        false if game.points() == 0 => Row::of("Ending now is a loss", Look::BAD),
        false => Row::of(format!("Ending now loses {points}"), Look::BAD),
    };
    vec![
        Row::of(
            format!("Turn {} of {}", game.turns().len() + 1, game.board().max_turns()),
            Look::PLAIN.bold(),
        ),
        Row::plain(par.map_or("No par".to_owned(), |par| format!("Par {}", grouped(par)))),
        Row::plain(minutes(seconds.floor())),
        ending,
    ]
}

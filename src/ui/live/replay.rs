//! What a replay adds to a live board: its keys, and a graph of how the game stood.

use super::{Button, Input, Row, Window};
use crate::dots::Player;
use crate::ui::command::Request;
use crate::ui::terminal::{Direction, Key};
use crate::ui::widgets::look::Look;
use crate::ui::widgets::row::Target;

const BACK: Button = Button { word: "back", key: Key::Arrow(Direction::Left) };
const NEXT: Button = Button { word: "next", key: Key::Arrow(Direction::Right) };
const MISTAKE: Button = Button { word: "mistake", key: Key::Arrow(Direction::Down) };
const BEST: Button = Button { word: "best", key: Key::Function(2) };
const PLAY: Button = Button { word: "play", key: Key::Function(5) };
const ANALYSE: Button = Button { word: "analyse", key: Key::Function(2) };

pub const BUTTONS: [Button; 7] = [Button::HELP, BACK, NEXT, MISTAKE, BEST, PLAY, Button::QUIT];
pub const BUTTONS_BEFORE_ANALYSIS: [Button; 5] = [Button::HELP, BACK, NEXT, ANALYSE, Button::QUIT];

pub const HELP: &str = "\
← → step; Home, End, a number or the graph jumps; ↑ ↓ go to a mistake (!).
A typed or clicked move, or Enter, tries a line from here; F2 tries the best.
F5 plays on from here as a new, assisted game. In dots, F4 shades the chains.
In the graph █ is proved, and ░ is only an estimate.";

/// Above the axis, and as many below.
const HALF_HEIGHT: usize = 2;
pub const GRAPH_ROWS: usize = 2 * HALF_HEIGHT + 1;
const LABEL_WIDTH: usize = 3;

pub enum Wish {
    GoTo(usize),
    Step(isize),
    Mistake(Direction),
    /// Hand this to a board, for a line that is not recorded.
    Try(Option<Input>),
    TryTheBest,
    PlayOn,
    Analyse,
    Help,
    Quit,
}

/// How the game stood at one position: up is good for the player, or for A.
#[derive(Clone, Copy)]
pub struct Bar {
    pub value: f64,
    pub is_proved: bool,
}

#[derive(Default)]
pub struct Graph(Window);

impl Wish {
    pub fn of(input: Input) -> Self {
        match input {
            _ if input.is_quit() => Self::Quit,
            _ if input.is(BACK) || input == Input::Arrow(Direction::Left) => Self::Step(-1),
            _ if input.is(NEXT) || input == Input::Arrow(Direction::Right) => Self::Step(1),
            _ if input.is(MISTAKE) => Self::Mistake(Direction::Down),
            _ if input.is(BEST) || input.is(Button::HINT) => Self::TryTheBest,
            _ if input.is(PLAY) => Self::PlayOn,
            _ if input.is(ANALYSE) => Self::Analyse,
            Input::Button(_) => Self::Help,
            Input::Line(ref text) if Request::find(text) == Some(Request::Help) => Self::Help,
            Input::Line(text) => {
                text.parse().map_or(Self::Try(Some(Input::Line(text))), Self::GoTo)
            }
            Input::Arrow(direction) => Self::Mistake(direction),
            Input::Step(step) => Self::GoTo(step),
            Input::Enter => Self::Try(None),
            other => Self::Try(Some(other)),
        }
    }
}

impl Graph {
    /// `mistakes` and `at` are places in `bars`. `names` are for above the axis and below it.
    pub fn draw(
        &mut self,
        bars: &[Bar],
        mistakes: &[usize],
        at: usize,
        names: [&str; 2],
        width: usize,
    ) -> Vec<Row> {
        let room = width.saturating_sub(LABEL_WIDTH).max(1);
        let (shown, pitch) =
            (self.0.showing(at..at + 1, room, bars.len()), (room / bars.len()).clamp(1, 4));
        let most = bars.iter().map(|bar| bar.value.abs()).fold(1.0, f64::max);
        let mut rows = Vec::new();
        for level in (1..=HALF_HEIGHT as i32)
            .rev()
            .chain([0])
            .chain((1..=HALF_HEIGHT as i32).map(|level| -level))
        {
            let name = match level {
                1 => names[0],
                -1 => names[1],
                _ => "",
            };
            let mut row = Row::of(format!("{name:>0$} ", LABEL_WIDTH - 1), Look::MUTED);
            for place in shown.clone() {
                let (sign, look) = match level {
                    0 if place == at => ('▲', Look::PLAIN.bold().reversed()),
                    0 if mistakes.contains(&place) => ('!', Look::BAD.bold()),
                    0 => ('─', Look::MUTED),
                    _ => bars[place].part(level, most),
                };
                let (used, gap) = if level == 0 { (1, '─') } else { (pitch.max(2) - 1, ' ') };
                row.push_target(sign.to_string().repeat(used), look, Target::Step(place));
                row.push_target(
                    gap.to_string().repeat(pitch - used),
                    Look::MUTED,
                    Target::Step(place),
                );
            }
            rows.push(row);
        }
        rows
    }
}

impl Bar {
    /// Its sign in the row this far above the axis. Anything but zero gets at least half a row.
    fn part(self, level: i32, most: f64) -> (char, Look) {
        let halves = (self.value * f64::from(level.signum()) / most * 2.0 * HALF_HEIGHT as f64)
            .ceil() as i32;
        let sign = match halves - 2 * (level.abs() - 1) {
            ..=0 => ' ',
            _ if !self.is_proved => '░',
            1 if level > 0 => '▄',
            1 => '▀',
            _ => '█',
        };
        (sign, Look::of(if level > 0 { Player::A } else { Player::B }))
    }
}

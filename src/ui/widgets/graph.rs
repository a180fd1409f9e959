//! The graph under a replay: how the game stood at each position.

use ratatui::style::Style;

use super::{Row, Window, style};
use crate::dots::Player;
use crate::ui::input::Input;

/// Above the axis, and as many below.
const HALF_HEIGHT: usize = 2;
pub const GRAPH_ROWS: usize = 2 * HALF_HEIGHT + 1;
const LABEL_WIDTH: usize = 3;

/// How the game stood at one position: up is good for the player, or for A.
#[derive(Clone, Copy)]
pub struct Bar {
    pub value: f64,
    pub is_proved: bool,
}

#[derive(Default)]
pub struct EvaluationGraph(Window);

impl EvaluationGraph {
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
            let mut row = Row::of(format!("{name:>0$} ", LABEL_WIDTH - 1), style::MUTED);
            for place in shown.clone() {
                let (sign, style) = match level {
                    0 if place == at => ('▲', style::PLAIN.bold().reversed()),
                    0 if mistakes.contains(&place) => ('!', style::BAD.bold()),
                    0 => ('─', style::MUTED),
                    _ => bars[place].part(level, most),
                };
                let (used, gap) = if level == 0 { (1, '─') } else { (pitch.max(2) - 1, ' ') };
                row.push_target(sign.to_string().repeat(used), style, Input::GoTo(place));
                row.push_target(
                    gap.to_string().repeat(pitch - used),
                    style::MUTED,
                    Input::GoTo(place),
                );
            }
            rows.push(row);
        }
        rows
    }
}

impl Bar {
    /// Its sign in the row this far above the axis. Anything but zero gets at least half a row.
    fn part(self, level: i32, most: f64) -> (char, Style) {
        let halves = (self.value * f64::from(level.signum()) / most * 2.0 * HALF_HEIGHT as f64)
            .ceil() as i32;
        let sign = match halves - 2 * (level.abs() - 1) {
            ..=0 => ' ',
            _ if !self.is_proved => '░',
            1 if level > 0 => '▄',
            1 => '▀',
            _ => '█',
        };
        (sign, style::of(if level > 0 { Player::A } else { Player::B }))
    }
}

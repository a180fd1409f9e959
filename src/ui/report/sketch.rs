//! Small charts made of characters.

use super::table::{Table, or_dash};
use crate::dots::simulation::Spread;
use crate::history::Summary;
use crate::text::{grouped, joined, signed};

const PLOT_WIDTH: usize = 54;
const BAR_WIDTH: usize = 20;

/// Two series of whole numbers over the steps of a game.
pub struct Plot<'a> {
    pub series: [(char, &'a [u32]); 2],
    pub top: u32,
    pub step: &'a str,
    pub key: &'a str,
}

impl Plot<'_> {
    /// Adds a row of `seconds` as little bars, unless there are none.
    pub fn draw(&self, seconds: &[f64]) -> String {
        let count = self.series[0].1.len();
        // A long game shows every second or third step, always with the last.
        let every = count.div_ceil(PLOT_WIDTH).max(1);
        let shown: Vec<usize> =
            (0..count).filter(|index| (count - 1 - index).is_multiple_of(every)).collect();
        let pitch = (PLOT_WIDTH / shown.len().max(1)).min(4);
        let row = |mark: &dyn Fn(usize) -> char| {
            joined(shown.iter().map(|&index| format!("{:>pitch$}", mark(index))), "")
        };

        let unit = self.top.div_ceil(5).max(1);
        let mut lines = vec![format!("{:9}{}", "", self.key)];
        for level in (0..=self.top.div_ceil(unit)).rev() {
            let marks = row(&|index| {
                let is_here = |values: &[u32]| {
                    values.get(index).is_some_and(|value| (value + unit / 2) / unit == level)
                };
                match self.series.map(|(mark, values)| is_here(values).then_some(mark)) {
                    [Some(_), Some(_)] => '*',
                    [one, other] => one.or(other).unwrap_or(' '),
                }
            });
            lines.push(format!("{:>7} |{marks}", level * unit));
        }

        if let Some(longest) = seconds.iter().copied().reduce(f64::max) {
            let bars = row(&|index| {
                ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'][(seconds[index] / longest * 7.0) as usize]
            });
            lines.push(format!("seconds |{bars}   up to {longest:.1}"));
        }
        let mut numbers = String::new();
        for (place, index) in
            shown.iter().enumerate().filter(|(place, _)| pitch > 2 || place % 5 == 4)
        {
            numbers +=
                &format!("{:>width$}", index + 1, width = (place + 1) * pitch - numbers.len());
        }
        lines.push(format!("{:>7}  {numbers}", self.step));
        joined(lines.iter().map(|line| line.trim_end()), "\n")
    }
}

/// A bar of signed points and a mark of seconds for each of the last games.
pub fn session(games: &[Summary]) -> String {
    let games = &games[games.len().saturating_sub(12)..];
    let points = |game: &Summary| game.outcome.points.unwrap_or(0);
    let most = games.iter().map(|game| points(game).abs()).max().unwrap_or(0) as f64;
    let longest = games.iter().map(|game| game.outcome.seconds.get()).fold(0.0, f64::max);
    let left = if games.iter().any(|game| points(game) < 0) { BAR_WIDTH / 2 } else { 0 };
    let mut table = Table::new(&[">Game", ">Points", "", ">Seconds", ""]);
    for game in games {
        let bar = bar(points(game).abs() as f64, most, BAR_WIDTH - left);
        let (below, above) = if points(game) < 0 { (bar.as_str(), "") } else { ("", bar.as_str()) };
        let seconds = game.outcome.seconds;
        table.add([
            game.id.to_string(),
            or_dash(game.outcome.points.map(signed)),
            format!("{below:>left$}|{above}"),
            seconds.to_string(),
            "·".repeat((seconds.get() / longest * BAR_WIDTH as f64) as usize) + "o",
        ]);
    }
    table.render()
}

/// Rounds by the first mover's boxes, in at most ten rows.
pub fn histogram(spread: &Spread) -> String {
    let width = spread.0.len().div_ceil(10);
    let bins = || spread.0.chunks(width).map(|bin| (bin.len(), bin.iter().sum::<u64>()));
    let most = bins().map(|(length, rounds)| rounds as f64 / length as f64).fold(0.0, f64::max);
    let mut table = Table::new(&[">First mover's boxes", ">Rounds", ""]);
    for ((length, rounds), low) in bins().zip((0..).step_by(width)) {
        let boxes =
            if length == 1 { low.to_string() } else { format!("{low}-{}", low + length - 1) };
        // Per score, so that a narrower last row is not drawn too short.
        table.add([
            boxes,
            grouped(rounds),
            bar(rounds as f64 / length as f64, most, 2 * BAR_WIDTH),
        ]);
    }
    table.render()
}

/// Anything above zero gets at least one block.
fn bar(value: f64, most: f64, width: usize) -> String {
    "█".repeat((value / most * width as f64).ceil() as usize)
}

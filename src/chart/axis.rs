//! Axes with round ticks. plotters' own would label game 2 as "2.0".

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};

use crate::text::grouped;

#[derive(Clone, Debug)]
pub struct Axis {
    pub label: String,
    range: Range<f64>,
    ticks: Vec<(f64, String)>,
    /// The ticks' names are turned on end, so that all of them fit.
    pub is_crowded: bool,
}

impl Axis {
    /// Keeps a marker at the top or bottom clear of the frame.
    const PADDING: f64 = 0.03;

    /// A y axis from a tick at or below `low` to one at or above `high`. Zero is in it,
    /// with room above for a companion's values.
    pub fn whole(label: &str, low: f64, high: f64) -> Self {
        let high = high.max(-low / 2.0).max(1.0);
        let step = round_step((high - low) / 6.0).max(1.0);
        let ticks = ((low / step).floor() as i64..=(high / step).ceil() as i64)
            .map(|index| index as f64 * step);
        let ticks: Vec<_> = ticks.map(|tick| (tick, compact(tick as i64))).collect();
        let (low, high) = (ticks[0].0, ticks[ticks.len() - 1].0);
        let padding = (high - low) * Self::PADDING;
        Self { label: label.into(), range: low - padding..high + padding, ticks, is_crowded: false }
    }

    /// For a low panel: with only every second tick or third, counted from zero.
    pub fn sparse(mut self) -> Self {
        let (every, zero) = (
            self.ticks.len().div_ceil(4),
            self.ticks.iter().position(|(tick, _)| *tick == 0.0).unwrap_or(0),
        );
        let kept = self
            .ticks
            .into_iter()
            .enumerate()
            .filter(|(index, _)| index.abs_diff(zero).is_multiple_of(every));
        self.ticks = kept.map(|(_, tick)| tick).collect();
        self
    }

    /// A y axis from 0 to at least `high`, whose zero and ticks are level with this one's.
    pub fn companion(&self, label: &str, high: f64) -> Self {
        let intervals = self.ticks.iter().filter(|(tick, _)| *tick > 0.0).count();
        let step = round_step(high.max(0.1) / intervals as f64);
        let decimals = (-step.log10().floor()).max(0.0) as usize;
        let ticks = (0..=intervals).map(|index| index as f64 * step);
        let scale = step / (self.ticks[1].0 - self.ticks[0].0);
        Self {
            label: label.into(),
            range: self.range.start * scale..self.range.end * scale,
            ticks: ticks.map(|tick| (tick, format!("{tick:.decimals$}"))).collect(),
            is_crowded: false,
        }
    }

    /// An x axis with room for a bar at each whole number.
    pub fn steps(label: &str, first: usize, last: usize) -> Self {
        let last = last.max(first);
        let step = round_step((last - first) as f64 / 14.0).max(1.0) as usize;
        let ticks =
            (first..=last).filter(|tick| tick % step == 0).map(|tick| (tick as f64, grouped(tick)));
        // A lone bar should not fill the page.
        let room = 0.6_f64.max((4.0 - (last - first) as f64) / 2.0);
        Self {
            label: label.into(),
            range: first as f64 - room..last as f64 + room,
            ticks: ticks.collect(),
            is_crowded: false,
        }
    }

    /// Like [`Self::named`], but no name is left out.
    pub fn fully_named(label: &str, names: Vec<String>) -> Self {
        let axis = Self::named(label, names.clone());
        Self {
            is_crowded: axis.ticks.len() < names.len(),
            ticks: (1..).map(f64::from).zip(names).collect(),
            ..axis
        }
    }

    /// Each with its name, from the lowest.
    pub fn ticks(&self) -> &[(f64, String)] {
        &self.ticks
    }

    /// An x axis with a name at 1, 2, 3 and so on, of which as many are shown as fit.
    pub fn named(label: &str, names: Vec<String>) -> Self {
        let axis = Self::steps(label, 1, names.len());
        let widest = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
        let crowding = (names.len() * (widest + 3)).div_ceil(120);
        // Steps that divide a year, in case the names are months.
        let every = [1, 2, 3, 4, 6].into_iter().find(|&every| every >= crowding);
        let every = every.unwrap_or(crowding.next_multiple_of(12));
        Self { ticks: (1..).map(f64::from).zip(names).step_by(every).collect(), ..axis }
    }
}

/// The least of 1, 2, 5, 10, 20 and so on, or their tenths, that is at least `rough`.
pub fn round_step(rough: f64) -> f64 {
    let magnitude = 10_f64.powi(rough.max(1e-9).log10().floor() as i32);
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|digit| digit * magnitude)
        .find(|&step| step >= rough)
        .unwrap_or(10.0 * magnitude)
}

/// A round number in few characters.
fn compact(number: i64) -> String {
    let units = [(1_000_000_000_000, "T"), (1_000_000_000, "B"), (1_000_000, "M")];
    match units.into_iter().find(|&(unit, _)| number.abs() >= unit) {
        Some((unit, letter)) => format!("{}{letter}", number as f64 / unit as f64),
        None => grouped(number),
    }
}

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (from, to): (i32, i32)) -> i32 {
        let share = (value - self.range.start) / (self.range.end - self.range.start);
        from + (share * f64::from(to - from)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        let wanted = if hint.weight().allow_light_points() { 0 } else { self.ticks.len() };
        self.ticks.iter().take(wanted).map(|&(tick, _)| tick).collect()
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}

impl ValueFormatter<f64> for Axis {
    fn format_ext(&self, value: &f64) -> String {
        let tick = self.ticks.iter().find(|(tick, _)| tick == value && !self.is_crowded);
        tick.map(|(_, name)| name.clone()).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(axis: &Axis) -> Vec<&str> {
        axis.ticks.iter().map(|(_, name)| name.as_str()).collect()
    }

    #[test]
    fn ticks_are_round_and_cover_the_values() {
        let points = Axis::whole("", -12.0, 45.0);
        assert_eq!(names(&points), ["-20", "-10", "0", "10", "20", "30", "40", "50"]);
        let seconds = points.companion("", 0.9);
        assert_eq!(names(&seconds), ["0.0", "0.2", "0.4", "0.6", "0.8", "1.0"]);
        assert_eq!(seconds.map(&0.0, (0, 500)), points.map(&0.0, (0, 500)));
        assert_eq!(names(&Axis::whole("", 0.0, 0.0)), ["0", "1"]);
        assert_eq!(names(&Axis::steps("", 1, 3)), ["1", "2", "3"]);
    }
}

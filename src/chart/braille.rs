//! Draws a figure in characters. A braille character has two dots across and four down, which is
//! fine enough to follow a line.

use console::{Style, style, truncate_str};
use plotters::coord::ranged1d::Ranged;
use plotters::style::RGBColor;

use super::axis::Axis;
use super::figure::{Figure, Fill, Marker, Scale, Series, SeriesStyle};
use crate::text::joined;

const MAIN_ROWS: usize = 6;
const OTHER_ROWS: usize = 3;
const LABEL_WIDTH: usize = 7;
const BLANK: u32 = 0x2800;
/// The bit of each dot, by row and then by column.
const DOT_BITS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
/// Characters from one marker to the next, below which they would hide their line.
const LEAST_MARKER_GAP: usize = 4;

#[derive(Clone, Copy, Default)]
struct Cell {
    dots: u32,
    /// Shown instead of the dots.
    marker: Option<char>,
    colour: Option<RGBColor>,
}

/// One y axis and its series. Each gets its own, since two in one place could not be told apart.
struct Strip<'a> {
    x: &'a Axis,
    y: &'a Axis,
    cells: Vec<Vec<Cell>>,
}

pub fn draw(figure: &Figure, width: usize, height: usize) -> String {
    let columns = width.saturating_sub(LABEL_WIDTH + 1).max(8);
    let mut lines = vec![style(&figure.heading.title).bold().to_string()];
    let scales =
        figure.panels.iter().flat_map(|panel| [Some(&panel.left), panel.right.as_ref()]).flatten();
    let has_points = |scale: &&Scale| scale.series.iter().any(|series| !series.points.is_empty());
    let scales: Vec<&Scale> = scales.filter(has_points).collect();
    for (scale, rows) in scales.iter().zip(strip_heights(scales.len(), height)) {
        let mut strip = Strip {
            x: &figure.x,
            y: &scale.axis,
            cells: vec![vec![Cell::default(); columns]; rows],
        };
        scale.series.iter().for_each(|series| strip.add(series));
        lines.push(legend(scale));
        lines.extend(strip.lines());
    }
    lines.push(if lines.len() > 1 {
        x_labels(&figure.x, columns)
    } else {
        figure.when_empty.to_owned()
    });
    joined(lines.iter().map(|line| truncate_str(line.trim_end(), width, "…")), "\n")
}

/// In a low window the strips shrink, and then the last ones are left out.
fn strip_heights(strips: usize, height: usize) -> Vec<usize> {
    // The title and the x axis take a row each, and so does each strip's legend.
    let room = height.saturating_sub(2);
    let strips = strips.min(room.saturating_sub(1) / 3).max(1);
    let room = room.saturating_sub(strips);
    let other = (room / (strips + 1)).clamp(2, OTHER_ROWS);
    let main = room.saturating_sub(other * (strips - 1)).clamp(3, MAIN_ROWS);
    [vec![main], vec![other; strips - 1]].concat()
}

impl Strip<'_> {
    fn add(&mut self, series: &Series) {
        let places: Vec<_> = series.points.iter().map(|&point| self.place(point)).collect();
        match series.style {
            SeriesStyle::Bars { slot, of, fill } => {
                let width = 0.72 / f64::from(of);
                for &(x, y) in &series.points {
                    let left = x - 0.36 + width * f64::from(slot);
                    self.bar(
                        self.place((left, y.max(0.0))),
                        self.place((left + width, y.min(0.0))),
                        fill,
                        series.colour,
                    );
                }
            }
            SeriesStyle::Line(_) | SeriesStyle::Dashed(_) => {
                places.windows(2).for_each(|ends| self.line(ends[0], ends[1], series.colour))
            }
            SeriesStyle::Marks(_) => {}
        }
        let has_room = places.len() * LEAST_MARKER_GAP <= self.cells[0].len();
        for (x, y) in places {
            match (sign_of(series.style), series.style) {
                (_, SeriesStyle::Bars { .. }) => {}
                (Some(sign), _) if has_room => {
                    let cell = self.dot(x, y, series.colour);
                    cell.marker = Some(if cell.marker.is_some_and(|other| other != sign) {
                        '*'
                    } else {
                        sign
                    });
                }
                _ => drop(self.dot(x, y, series.colour)),
            }
        }
    }

    fn line(&mut self, (x, y): (i32, i32), (to_x, to_y): (i32, i32), colour: RGBColor) {
        let steps = (to_x - x).abs().max((to_y - y).abs()).max(1);
        let between = |from: i32, to: i32, step: i32| {
            from + (f64::from((to - from) * step) / f64::from(steps)).round() as i32
        };
        for step in 0..=steps {
            self.dot(between(x, to_x, step), between(y, to_y, step), colour);
        }
    }

    fn bar(
        &mut self,
        (left, top): (i32, i32),
        (right, bottom): (i32, i32),
        fill: Fill,
        colour: RGBColor,
    ) {
        for x in left..=right {
            for y in top..=bottom {
                if fill == Fill::Solid || x == left || x == right || y == top || y == bottom {
                    self.dot(x, y, colour);
                }
            }
        }
    }

    fn dot(&mut self, x: i32, y: i32, colour: RGBColor) -> &mut Cell {
        let (x, y) = (
            (x.max(0) as usize).min(2 * self.cells[0].len() - 1),
            (y.max(0) as usize).min(4 * self.cells.len() - 1),
        );
        let cell = &mut self.cells[y / 4][x / 2];
        cell.dots |= DOT_BITS[y % 4][x % 2];
        cell.colour = if cell.marker.is_some() { cell.colour } else { Some(colour) };
        cell
    }

    /// In dots, from the top left.
    fn place(&self, (x, y): (f64, f64)) -> (i32, i32) {
        let (across, down) = (2 * self.cells[0].len() as i32 - 1, 4 * self.cells.len() as i32 - 1);
        (self.x.map(&x, (0, across)), self.y.map(&y, (down, 0)))
    }

    /// Labelled at the top, at the bottom and at zero.
    fn lines(&self) -> Vec<String> {
        let ticks = self.y.ticks();
        let named = [ticks.last(), ticks.first(), ticks.iter().find(|(tick, _)| *tick == 0.0)];
        let line = |(index, cells): (usize, &Vec<Cell>)| {
            let tick = named
                .iter()
                .flatten()
                .find(|(tick, _)| self.place((0.0, *tick)).1 as usize / 4 == index);
            let edge = tick.map_or("│".to_owned(), |(_, name)| format!("{name} ┤"));
            let used = cells.iter().rposition(|cell| cell.dots != 0).map_or(0, |last| last + 1);
            format!(
                "{edge:>0$}{1}",
                LABEL_WIDTH + 1,
                joined(cells[..used].iter().map(|cell| cell.text()), "")
            )
        };
        self.cells.iter().enumerate().map(line).collect()
    }
}

impl Cell {
    fn text(self) -> String {
        let Some(colour) = self.colour else { return " ".to_owned() };
        let sign = self.marker.or(char::from_u32(BLANK + self.dots)).unwrap_or(' ');
        in_colour(colour).apply_to(sign).to_string()
    }
}

fn legend(scale: &Scale) -> String {
    let entry = |series: &Series| {
        let sign = in_colour(series.colour).apply_to(sign_of(series.style).unwrap_or('⠒'));
        format!("{sign} {}", series.label.trim_end_matches(" (right axis)"))
    };
    let entries = scale
        .series
        .iter()
        .filter(|series| !series.points.is_empty() && !series.label.is_empty())
        .map(entry);
    format!("{:LABEL_WIDTH$} {}", "", joined(entries, "   "))
}

/// As many ticks as fit, and the axis's name before them.
fn x_labels(axis: &Axis, columns: usize) -> String {
    let name = axis.label.split([' ', ',']).next().unwrap_or_default();
    let mut text = format!("{name:>LABEL_WIDTH$}");
    for (tick, name) in axis.ticks() {
        let centre = LABEL_WIDTH + 1 + axis.map(tick, (0, 2 * columns as i32 - 1)) as usize / 2;
        let (start, used) = (centre.saturating_sub(name.len() / 2), text.chars().count());
        if start > used && start + name.len() <= LABEL_WIDTH + 1 + columns {
            text += &format!("{}{name}", " ".repeat(start - used));
        }
    }
    text
}

fn sign_of(style: SeriesStyle) -> Option<char> {
    match style {
        SeriesStyle::Bars { fill: Fill::Solid, .. } => Some('⣿'),
        SeriesStyle::Bars { fill: Fill::Hollow, .. } => Some('⣏'),
        SeriesStyle::Line(marker) | SeriesStyle::Dashed(marker) | SeriesStyle::Marks(marker) => {
            match marker {
                Marker::None => None,
                Marker::Disc => Some('●'),
                Marker::Square => Some('■'),
                Marker::Ring => Some('○'),
                Marker::Dash => Some('─'),
                Marker::Cross => Some('✘'),
            }
        }
    }
}

/// The nearest of the 256 colours that reads on light and on dark. Greys are left to the terminal.
fn in_colour(RGBColor(red, green, blue): RGBColor) -> Style {
    let (least, most) = (red.min(green).min(blue), red.max(green).max(blue));
    if most - least < 40 {
        return Style::new();
    }
    let level = |part: u8| (f32::from(part - least) / f32::from(most - least) * 3.6).round() as u8;
    Style::new().color256(16 + 36 * level(red) + 6 * level(green).min(2) + level(blue))
}

//! Finding the rows of dots in a text.

use std::ops::Range;

use super::{TextLine, is_level};

/// Far more than one diagram has. It keeps a text of nothing but numbers from taking long.
const MOST_RUNS: usize = 100;

/// Two dots or more, with only lines or spaces between them. A line of text may have several.
pub struct DotRow {
    /// Its place among the lines of the text.
    pub line: usize,
    /// The columns that each dot takes up.
    pub dots: Vec<Range<usize>>,
    /// Whether each dot but the last is joined to the next.
    pub joined: Vec<bool>,
    /// That of its first dot, if they are numbered.
    pub number: Option<usize>,
}

impl DotRow {
    fn new(line: &TextLine, dots: Vec<Range<usize>>, number: Option<usize>) -> Self {
        let is_joined = |pair: &[Range<usize>]| {
            line.signs[pair[0].end..pair[1].start].iter().any(|&sign| sign != ' ')
        };
        Self {
            line: line.number - 1,
            joined: dots.windows(2).map(is_joined).collect(),
            dots,
            number,
        }
    }

    pub fn columns(&self) -> Range<usize> {
        self.dots[0].start..self.dots[self.dots.len() - 1].end
    }
}

pub fn of_plus_signs(lines: &[TextLine]) -> Vec<DotRow> {
    let mut rows = Vec::new();
    for line in lines {
        let sign_at = |column: usize| line.signs.get(column).copied().unwrap_or(' ');
        // A note may give a margin, like +3.
        let is_a_margin = |column: usize| {
            sign_at(column.wrapping_sub(1)) == ' ' && sign_at(column + 1).is_ascii_digit()
        };
        let columns =
            (0..line.signs.len()).filter(|&column| sign_at(column) == '+' && !is_a_margin(column));
        let dots: Vec<Range<usize>> = columns.map(|column| column..column + 1).collect();
        let runs = dots.chunk_by(|left, right| is_a_gap(line, left.end..right.start, 1));
        rows.extend(
            runs.filter(|run| run.len() >= 2).map(|run| DotRow::new(line, run.to_vec(), None)),
        );
    }
    rows
}

/// Numbered dots count up from 0 through two rows or more. Neither labels nor a list of moves do
/// that, with the gaps of a diagram.
pub fn of_numbers(lines: &[TextLine]) -> Vec<DotRow> {
    let runs: Vec<Run> = lines.iter().flat_map(Run::all_in).collect();
    let mut rows = Vec::new();
    for (place, top) in runs.iter().enumerate().filter(|(_, run)| run.first == 0) {
        // A later 0 begins another diagram, or shows that these were only labels.
        let later =
            runs[place..].iter().take(MOST_RUNS).filter(|run| run.line.number > top.line.number);
        let below: Vec<&Run> = later.take_while(|run| run.first > 0).collect();
        // A label beside the first row may happen to be the next number.
        let widths = (2..=top.dots.len().min(MOST_RUNS)).rev();
        let mut diagrams = widths.map(|cols| rows_from(top, cols, &below));
        rows.extend(diagrams.find(|found| found.len() >= 2).unwrap_or_default());
    }
    rows.sort_by_key(|row| row.line);
    rows
}

/// As far as the numbers go on, each row beginning under the last.
fn rows_from(top: &Run, cols: usize, below: &[&Run]) -> Vec<DotRow> {
    let mut rows: Vec<DotRow> = top.row(0, cols).into_iter().collect();
    for run in below {
        let Some((above, row)) = rows.last().zip(run.row(rows.len() * cols, cols)) else {
            continue;
        };
        let may_have_lost_its_indent = rows.len() == 1 && above.dots[0].start == 0;
        if row.line > above.line
            && (overlap(&above.dots[0], &row.dots[0]) || may_have_lost_its_indent)
        {
            rows.push(row);
        }
    }
    rows
}

pub fn overlap(one: &Range<usize>, other: &Range<usize>) -> bool {
    one.start < other.end && other.start < one.end
}

/// Two numbers or more, each one more than the last.
struct Run<'a> {
    line: &'a TextLine<'a>,
    first: usize,
    dots: Vec<Range<usize>>,
}

impl<'a> Run<'a> {
    fn all_in(line: &'a TextLine) -> Vec<Self> {
        let numbers = numbers_in(line);
        let runs = numbers.chunk_by(|(one, left), (next, right)| {
            one.checked_add(1) == Some(*next) && is_a_gap(line, left.end..right.start, 2)
        });
        let run = |run: &[(usize, Range<usize>)]| Self {
            line,
            first: run[0].0,
            dots: run.iter().map(|(_, columns)| columns.clone()).collect(),
        };
        runs.filter(|run| run.len() >= 2).map(run).collect()
    }

    /// So many dots from that number on, if it has them. A label may be part of it at either end.
    fn row(&self, number: usize, cols: usize) -> Option<DotRow> {
        let start = number.checked_sub(self.first)?;
        Some(DotRow::new(self.line, self.dots.get(start..start + cols)?.to_vec(), Some(number)))
    }
}

/// Each with its columns.
pub fn numbers_in(line: &TextLine) -> Vec<(usize, Range<usize>)> {
    let (mut numbers, mut column) = (Vec::new(), 0);
    for word in line.signs.chunk_by(|one, next| one.is_ascii_digit() && next.is_ascii_digit()) {
        if let Ok(number) = String::from_iter(word).parse() {
            numbers.push((number, column..column + word.len()));
        }
        column += word.len();
    }
    numbers
}

fn is_a_gap(line: &TextLine, columns: Range<usize>, least: usize) -> bool {
    columns.len() >= least && line.signs[columns].iter().all(|&sign| sign == ' ' || is_level(sign))
}

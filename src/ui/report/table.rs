//! Columns of text, lined up.

use console::{Alignment, measure_text_width, pad_str, style};

use crate::text::joined;

const GAP: &str = "  ";

pub struct Table {
    alignments: Vec<Alignment>,
    /// The headings first.
    rows: Vec<Vec<String>>,
}

impl Table {
    /// A heading that starts with `>` is of a column of figures, aligned to the right.
    pub fn new(headings: &[&str]) -> Self {
        let align = |heading: &&str| {
            if heading.starts_with('>') { Alignment::Right } else { Alignment::Left }
        };
        let titles = headings.iter().map(|heading| heading.trim_start_matches('>').to_owned());
        Self { alignments: headings.iter().map(align).collect(), rows: vec![titles.collect()] }
    }

    pub fn add(&mut self, row: impl IntoIterator<Item = String>) {
        self.rows.push(row.into_iter().collect());
    }

    pub fn render(&self) -> String {
        self.lay_out(&self.widths())
    }

    /// Cuts one column short if that is what it takes to fit 80.
    pub fn render_fitting(&self, flexible: usize) -> String {
        let mut widths = self.widths();
        let excess =
            (widths.iter().sum::<usize>() + GAP.len() * (widths.len() - 1)).saturating_sub(80);
        widths[flexible] -= excess.min(widths[flexible].saturating_sub(12));
        self.lay_out(&widths)
    }

    fn widths(&self) -> Vec<usize> {
        let cells = |column| self.rows.iter().filter_map(move |row| row.get(column));
        let width =
            |column| cells(column).map(|cell: &String| measure_text_width(cell)).max().unwrap_or(0);
        (0..self.alignments.len()).map(width).collect()
    }

    fn lay_out(&self, widths: &[usize]) -> String {
        let lines = self.rows.iter().enumerate().map(|(index, row)| {
            let cells =
                row.iter().zip(widths).zip(&self.alignments).map(|((cell, &width), &alignment)| {
                    pad_str(
                        cell,
                        width,
                        alignment,
                        (measure_text_width(cell) > width).then_some("…"),
                    )
                });
            let line = joined(cells, GAP).trim_end().to_owned();
            if index == 0 { style(line).bold().to_string() } else { line }
        });
        joined(lines, "\n")
    }
}

/// A figure, or a dash where there is none.
pub fn or_dash(value: Option<impl ToString>) -> String {
    value.map_or_else(|| "-".to_owned(), |value| value.to_string())
}

pub fn percent(share: Option<f64>) -> String {
    or_dash(share.map(|share| format!("{:.0}%", share * 100.0)))
}

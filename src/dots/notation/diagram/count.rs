//! How many diagrams some rows of dots make. A drawn line always joins its two ends. Without one,
//! it takes an unusual distance or a caption to part them.

use std::collections::BTreeSet;
use std::ops::Range;

use super::rows::DotRow;
use super::{TextLine, is_upright};
use crate::dots::notation::BadNotation;

/// The rows of dots on one line of the text.
type Band<'a> = &'a [DotRow];

/// What lies between two bands.
struct Gap {
    /// In lines, notes apart.
    height: usize,
    has_a_note: bool,
    has_an_upright: bool,
}

pub fn diagrams(rows: &[DotRow], lines: &[TextLine]) -> Result<usize, BadNotation> {
    let bands: Vec<Band> = rows.chunk_by(|one, next| one.line == next.line).collect();
    let stacks = stacks(&bands, lines);
    if let Some(lone) = stacks.iter().find(|stack| stack.len() == 1) {
        let cause =
            "this row of dots stands by itself, and a diagram has at least two, evenly spaced";
        return Err(lines[lone[0][0].line].refuse(cause));
    }
    Ok(stacks.into_iter().map(side_by_side).sum())
}

/// The bands, cut wherever one diagram ends above another.
fn stacks<'a>(bands: &'a [Band<'a>], lines: &[TextLine]) -> Vec<&'a [Band<'a>]> {
    let gaps: Vec<Gap> =
        bands.windows(2).map(|pair| Gap::between(&pair[0][0], &pair[1][0], lines)).collect();
    let mut usual: BTreeSet<usize> =
        gaps.iter().filter(|gap| gap.has_an_upright).map(|gap| gap.height).collect();
    if usual.is_empty() {
        usual.extend(gaps.iter().filter(|gap| !gap.has_a_note).map(|gap| gap.height).min());
    }
    let (mut stacks, mut start) = (Vec::new(), 0);
    for (gap, below) in gaps.iter().zip(1..) {
        let could_be_two = below - start >= 2 && bands.len() - below >= 2;
        let is_a_cut = match bands[below][0].number {
            Some(number) => number == 0,
            None if gap.has_an_upright => false,
            None if gap.has_a_note && could_be_two => true,
            // Some forums drop empty lines.
            None => gap.height > 0 && !usual.is_empty() && !usual.contains(&gap.height),
        };
        if is_a_cut {
            stacks.push(&bands[start..below]);
            start = below;
        }
    }
    stacks.extend(bands.get(start..).filter(|rest| !rest.is_empty()));
    stacks
}

impl Gap {
    fn between(above: &DotRow, below: &DotRow, lines: &[TextLine]) -> Self {
        let columns = below.columns();
        let (notes, others): (Vec<_>, Vec<_>) = lines[above.line + 1..below.line]
            .iter()
            .partition(|line| line.is_a_note(columns.clone()));
        let is_under_a_dot = |line: &TextLine, dot: &Range<usize>| {
            line.part(dot.clone()).iter().any(|&sign| is_upright(sign))
        };
        let has_an_upright = |line: &&TextLine| {
            !line.has_words(columns.clone())
                && below.dots.iter().any(|dot| is_under_a_dot(line, dot))
        };
        Self {
            height: others.len(),
            has_a_note: !notes.is_empty(),
            has_an_upright: others.iter().any(has_an_upright),
        }
    }
}

/// As many as two of its bands agree on. One band alone may only be damaged.
fn side_by_side(stack: &[Band]) -> usize {
    let rows = || stack.iter().flat_map(|band| band.iter());
    let crossed: BTreeSet<usize> = rows()
        .flat_map(|row| row.dots.iter().zip(&row.joined).filter(|(_, is_joined)| **is_joined))
        .map(|(dot, _)| dot.start)
        .collect();
    let mut counts: Vec<usize> =
        stack.iter().map(|band| band.iter().map(|row| parts_of(row, &crossed)).sum()).collect();
    counts.sort_unstable();
    counts[counts.len() - 2]
}

/// `crossed` has the columns of the dots from which some row has a line to the right.
fn parts_of(row: &DotRow, crossed: &BTreeSet<usize>) -> usize {
    if row.number.is_some() {
        return 1;
    }
    let width = |cell: usize| row.dots[cell + 1].start - row.dots[cell].start;
    let (mut parts, mut first, mut cell) = (1, 0, 1);
    while cell + 1 < row.joined.len() {
        if width(cell) != width(first) && !crossed.contains(&row.dots[cell].start) {
            (parts, first) = (parts + 1, cell + 1);
            cell += 1;
        }
        cell += 1;
    }
    parts
}

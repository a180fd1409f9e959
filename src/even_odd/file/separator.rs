//! What stands between a file's values.

use super::number;
use super::row::{Field, FileRow, Separator};

/// Of marks that fit equally well the earlier wins, because a comma can also be part of a number.
const MARKS: [u8; 4] = [b';', b'|', b'\t', b','];

/// How badly a separator fits the lines. The first field counts most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Mismatch {
    unsplit_lines: usize,
    /// Tells `1,0 20,0` from `1, 20`: each is two numbers by one separator only.
    fields_that_are_no_numbers: usize,
}

/// Excel's `sep=;` line.
pub fn declared(line: &str) -> Option<Separator> {
    let line = line.trim_start_matches([' ', '"']);
    let (key, rest) = line.split_at_checked(4)?;
    match rest.bytes().next().filter(|_| key.eq_ignore_ascii_case("sep="))? {
        b' ' => Some(Separator::Spaces),
        mark => mark.is_ascii().then_some(Separator::Mark(mark)),
    }
}

/// The one that fits best. `lines` come with their numbers.
pub fn guess(lines: &[(&str, usize)]) -> Separator {
    let mut marks = MARKS.map(|mark| (mark, Mismatch::of(Separator::Mark(mark), lines)));
    marks.sort_by_key(|&(_, mismatch)| mismatch);
    let [(mark, by_mark), ..] = marks;
    let by_spaces = Mismatch::of(Separator::Spaces, lines);

    let no_mark_splits_anything = !lines
        .iter()
        .any(|&(line, number)| fields_of(line, number, Separator::Mark(mark)).len() > 1);
    // A title or a typo can hold spaces too, so they win only where they explain every field.
    let spaces_fit_better = by_spaces < by_mark && by_spaces.fields_that_are_no_numbers == 0;
    if no_mark_splits_anything || spaces_fit_better {
        Separator::Spaces
    } else {
        Separator::Mark(mark)
    }
}

impl Mismatch {
    fn of(separator: Separator, lines: &[(&str, usize)]) -> Self {
        let mut mismatch = Self { unsplit_lines: 0, fields_that_are_no_numbers: 0 };
        for (index, &(line, number)) in lines.iter().enumerate() {
            let fields = fields_of(line, number, separator);
            // A size line is one number, even if a decimal comma could split it.
            let is_a_size =
                index == 0 && matches!(&fields[..], [only] if number::is_number(&only.text));
            mismatch.unsplit_lines += usize::from(fields.len() < 2 && !is_a_size);
            mismatch.fields_that_are_no_numbers +=
                fields.iter().filter(|field| !number::is_number(&field.text)).count();
        }
        mismatch
    }
}

fn fields_of(line: &str, number: usize, separator: Separator) -> Vec<Field> {
    FileRow::split(line, number, separator).map(|row| row.fields).unwrap_or_default()
}

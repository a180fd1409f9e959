//! Text to rows of fields: finds the separator and drops titles and empty rows.

use super::error::{FileError, Problem};
use super::number::{
    Comma, {self},
};

/// Enough to see that there are too many rows or values for any board.
const MOST_KEPT: usize = 64;

/// The rows from the first one that holds numbers.
pub struct Sheet {
    pub rows: Vec<Row>,
    separator: Separator,
}

pub struct Row {
    pub line: usize,
    /// Those that are not empty; at least one.
    pub fields: Vec<Field>,
    /// How many fields the line has, empty ones too.
    pub columns: usize,
    pub could_be_title: bool,
}

pub struct Field {
    pub column: usize,
    text: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Separator {
    Mark(u8),
    Spaces,
}

impl Sheet {
    pub fn split(text: &str) -> Result<Self, FileError> {
        let mut lines = text.lines().zip(1..).filter(|(line, _)| has_content(line)).peekable();
        let hint = lines.peek().and_then(|(line, _)| separator_hint(line));
        let body = lines.skip_while(|(line, _)| is_title(line)).take(MOST_KEPT);
        let body: Vec<(&str, usize)> = body.collect();
        let separator = hint.unwrap_or_else(|| guess_separator(&body));
        let rows = body.iter().filter_map(|&(line, number)| {
            Some(Row { could_be_title: is_title(line), ..Row::split(line, number, separator)? })
        });
        let rows: Vec<Row> = rows.collect();
        if rows.is_empty() { Err(Problem::NoNumbers.into()) } else { Ok(Self { rows, separator }) }
    }

    pub fn value(&self, row: &Row, field: &Field) -> Result<u32, FileError> {
        // A comma inside a field of a comma-separated file was quoted.
        let comma = match self.separator {
            Separator::Mark(b',') => Comma::GroupsThousands,
            _ => Comma::Unknown,
        };
        number::parse(&field.text, comma).map_err(|problem| problem.at(row.line, field.column))
    }
}

impl Row {
    fn split(line: &str, number: usize, separator: Separator) -> Option<Self> {
        let mut row = Self { line: number, fields: Vec::new(), columns: 0, could_be_title: false };
        match separator {
            Separator::Spaces => {
                csv_fields(&line.replace('\t', " "), b' ', |text| {
                    if !text.trim().is_empty() {
                        row.push(text);
                    }
                });
            }
            Separator::Mark(mark) => csv_fields(line, mark, |text| row.push(text)),
        }
        (!row.fields.is_empty()).then_some(row)
    }

    fn push(&mut self, text: &str) {
        let text = text.trim();
        if !text.is_empty() && self.fields.len() < MOST_KEPT {
            self.fields.push(Field { column: self.columns, text: text.to_owned() });
        }
        self.columns += 1;
    }

    pub fn first_column(&self) -> usize {
        self.fields[0].column
    }

    /// From the first value to the last, gaps included.
    pub fn width(&self) -> usize {
        self.fields.last().map_or(0, |last| last.column - self.first_column() + 1)
    }
}

fn csv_fields(line: &str, separator: u8, mut each: impl FnMut(&str)) {
    // A CSV reader takes longer to set up than a board takes to solve.
    if !line.contains('"') {
        return line.split(char::from(separator)).for_each(each);
    }
    // A quote only opens a field at its very start, so padding before one has to go.
    let is_padding = |c: char| c.is_whitespace() && c != char::from(separator);
    let mut tight = String::with_capacity(line.len());
    for c in line.chars() {
        if c == '"' {
            tight.truncate(tight.trim_end_matches(is_padding).len());
        }
        tight.push(c);
    }
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(separator)
        .from_reader(tight.as_bytes());
    if let Some(Ok(record)) = reader.records().next() {
        record.iter().for_each(&mut each);
    }
}

fn is_filler(c: char) -> bool {
    c.is_whitespace() || ",;|\"".contains(c)
}

fn has_content(line: &str) -> bool {
    // Backticks are the fence around a board that was pasted from a chat.
    !line.chars().all(|c| is_filler(c) || c == '`')
}

/// Excel's `sep=;` line.
fn separator_hint(line: &str) -> Option<Separator> {
    let line = line.trim_start_matches([' ', '"']);
    let (key, rest) = line.split_at_checked(4)?;
    match rest.bytes().next().filter(|_| key.eq_ignore_ascii_case("sep="))? {
        b' ' => Some(Separator::Spaces),
        mark => mark.is_ascii().then_some(Separator::Mark(mark)),
    }
}

/// A title has words. A line of numbers with one mistyped is a row, to be refused in its place.
fn is_title(line: &str) -> bool {
    let mut words = line.split(is_filler).filter(|word| !word.is_empty());
    let has_digit = |word: &str| word.contains(|c: char| c.is_ascii_digit());
    let starts_with_word = words.clone().next().is_some_and(|word| !looks_numeric(word));
    let is_row = words.clone().count() > 2 && words.clone().skip(1).all(looks_numeric);
    let has_prose = words
        .any(|word| !has_digit(word) && word.chars().filter(|c| c.is_alphabetic()).count() > 2);
    let is_date =
        line.split(is_filler).any(|word| word.matches(['-', '/']).count() == 2 && has_digit(word));
    let is_size =
        line.trim_matches(is_filler).split_once(['x', 'X', '×']).is_some_and(|(rows, cols)| {
            [rows, cols].iter().all(|side| side.trim().parse::<u8>().is_ok())
        });
    (starts_with_word && !is_row) || has_prose || is_date || is_size
}

fn looks_numeric(word: &str) -> bool {
    word.trim_start_matches(['-', '−', '+', '\'', '=']).starts_with(|c: char| c.is_ascii_digit())
}

/// The separator that stands between values on the most lines, and leaves the fewest fields that
/// are no numbers: `1,0 20,0` is two numbers, and so is `1, 20`. Of equals the earlier wins,
/// because commas and spaces can also be part of a number.
fn guess_separator(lines: &[(&str, usize)]) -> Separator {
    let misfit = |separator| {
        let rows = lines.iter().filter_map(|&(line, number)| Row::split(line, number, separator));
        let rows: Vec<Row> = rows.collect();
        let unsplit = lines.len() - rows.iter().filter(|row| row.fields.len() > 1).count();
        let fields = rows.iter().flat_map(|row| &row.fields);
        (unsplit, fields.filter(|field| !number::is_number(&field.text)).count())
    };
    let mut marks = [b';', b'|', b'\t', b','].map(Separator::Mark).map(|mark| (mark, misfit(mark)));
    marks.sort_by_key(|&(_, misfit)| misfit);
    let [(best_mark, its_misfit), ..] = marks;
    // A title or a typo can hold spaces too, so they win only where they explain every field.
    match (its_misfit, misfit(Separator::Spaces)) {
        ((unsplit, _), _) if unsplit == lines.len() => Separator::Spaces,
        (mark, spaces @ (_, 0)) if spaces < mark => Separator::Spaces,
        _ => best_mark,
    }
}

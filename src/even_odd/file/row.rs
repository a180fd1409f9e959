//! One line, split into fields.

/// Enough to see that there are too many rows or values for any board.
pub const MOST_KEPT: usize = 64;

pub struct FileRow {
    pub line: usize,
    /// Those that are not empty; at least one.
    pub fields: Vec<Field>,
    /// How many fields the line has, empty ones too.
    pub columns: usize,
    pub could_be_title: bool,
}

pub struct Field {
    pub column: usize,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Separator {
    Mark(u8),
    Spaces,
}

impl FileRow {
    /// `None` if every field is empty.
    pub fn split(line: &str, number: usize, separator: Separator) -> Option<Self> {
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

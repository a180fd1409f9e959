//! Text to rows of fields: finds the separator and drops titles and empty rows.

use super::error::{FileError, Problem};
use super::number::{self, Comma};
use super::row::{Field, FileRow, MOST_KEPT, Separator};
use super::separator;
use super::title::{has_content, is_title};

/// The rows from the first one that holds numbers.
pub struct Sheet {
    pub rows: Vec<FileRow>,
    separator: Separator,
}

impl Sheet {
    pub fn split(text: &str) -> Result<Self, FileError> {
        let mut lines = text.lines().zip(1..).filter(|(line, _)| has_content(line)).peekable();
        let hint = lines.peek().and_then(|(line, _)| separator::declared(line));
        let body = lines.skip_while(|(line, _)| is_title(line)).take(MOST_KEPT);
        let body: Vec<(&str, usize)> = body.collect();
        let separator = hint.unwrap_or_else(|| separator::guess(&body));
        let rows = body.iter().filter_map(|&(line, number)| {
            Some(FileRow {
                could_be_title: is_title(line),
                ..FileRow::split(line, number, separator)?
            })
        });
        let rows: Vec<FileRow> = rows.collect();
        if rows.is_empty() { Err(Problem::NoNumbers.into()) } else { Ok(Self { rows, separator }) }
    }

    pub fn value(&self, row: &FileRow, field: &Field) -> Result<u32, FileError> {
        // A comma inside a field of a comma-separated file was quoted.
        let comma = match self.separator {
            Separator::Mark(b',') => Comma::GroupsThousands,
            _ => Comma::Unknown,
        };
        number::parse(&field.text, comma).map_err(|problem| problem.at(row.line, field.column))
    }
}

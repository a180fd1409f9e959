//! Text to rows of fields: finds the separator and drops titles and empty rows.

use std::collections::VecDeque;

use super::error::{FileError, Problem};
use super::number::{self, Comma};
use super::row::{Field, FileRow, MOST_KEPT, Separator};
use super::separator;
use super::title::{could_be_a_row, has_content, is_title};

/// The rows from the first one that holds numbers.
pub struct Sheet {
    pub rows: Vec<FileRow>,
    separator: Separator,
}

impl Sheet {
    pub fn split(text: &str) -> Result<Self, FileError> {
        let mut lines = text.lines().zip(1..).filter(|(line, _)| has_content(line)).peekable();
        let hint = lines.peek().and_then(|(line, _)| separator::declared(line));
        let mut titles = VecDeque::new();
        while let Some(title) = lines.next_if(|(line, _)| is_title(line)) {
            titles.truncate(MOST_KEPT);
            titles.push_front(title);
        }
        let body: Vec<(&str, usize)> = lines.take(MOST_KEPT).collect();
        let separator = hint.unwrap_or_else(|| separator::guess(&body));
        let split = |&(line, number): &(&str, usize)| {
            Some(FileRow {
                could_be_title: is_title(line),
                ..FileRow::split(line, number, separator)?
            })
        };
        let mut rows: Vec<FileRow> = body.iter().filter_map(split).collect();

        let width = rows.last().map_or(0, |last| last.fields.len());
        // Nothing above a size line is a row.
        if rows.first().is_some_and(|first| first.fields.len() > 1) {
            for row in titles.iter().map_while(split).take_while(|row| could_be_a_row(row, width)) {
                rows.insert(0, row);
            }
        }
        for row in &mut rows {
            row.could_be_title &= !could_be_a_row(row, width);
        }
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

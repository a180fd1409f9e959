//! Board files, as spreadsheets and people write them.
//!
//! Bytes become text (`text`), text becomes rows of fields (`sheet`), and fields become numbers
//! (`number`). This file finds the board among the rows. Where a file could mean two things it is
//! refused.

mod error;
mod number;
mod row;
mod separator;
mod sheet;
mod text;
mod title;

pub use error::FileError;
use error::Problem;
use row::FileRow;
use sheet::Sheet;
pub use text::MAX_BYTES;

use super::Board;
use crate::text::joined;

pub fn read(bytes: &[u8]) -> Result<Board, FileError> {
    let text = text::decode(bytes)?;
    board_in(&text)
        .map_err(|error| if text::is_binary(bytes, &text) { Problem::Binary.into() } else { error })
}

fn board_in(text: &str) -> Result<Board, FileError> {
    let sheet = Sheet::split(text)?;
    let (declared, rows) = sheet.size_line_and_rows()?;
    let size = match declared {
        Some(size) => size,
        None => legal_size(rows[0].width(), &rows[0])?,
    };

    // A board may sit to the right of empty columns.
    let left = rows.iter().map(FileRow::first_column).min().unwrap_or(0);
    let cells = rows.iter().take(size).map(|row| sheet.values(row, left, size));
    let cells = cells.collect::<Result<Vec<_>, _>>()?;
    if let Some(extra) = rows.get(size) {
        return Err(Problem::ExtraRow { size }.on(extra.line));
    }
    Board::try_from(cells).map_err(|_| FileError {
        line: sheet.rows.last().map(|row| row.line),
        column: None,
        problem: Problem::MissingRows { size, found: rows.len() },
    })
}

/// The plain form: a size line, then comma-separated rows.
pub fn write(board: &Board) -> String {
    let rows = board.rows().map(|row| joined(row, ","));
    format!("{}\n{}\n", board.size(), joined(rows, "\n"))
}

impl Sheet {
    /// The declared size, if there is one, and the rows below it. Without it there is a row.
    fn size_line_and_rows(&self) -> Result<(Option<usize>, &[FileRow]), FileError> {
        let (first, rest) = self.rows.split_first().ok_or(Problem::NoNumbers)?;
        match first.fields.as_slice() {
            [only] => {
                let size = self.value(first, only)? as usize;
                let size = legal_size(size, first)?;
                // Only lines that the board does not need can be a title below the size.
                let spare = &rest[..rest.len().saturating_sub(size)];
                let titles = spare.iter().take_while(|row| row.could_be_title).count();
                Ok((Some(size), &rest[titles..]))
            }
            _ => Ok((None, &self.rows)),
        }
    }

    fn values(&self, row: &FileRow, left: usize, size: usize) -> Result<Vec<u32>, FileError> {
        let mut values = Vec::new();
        for field in &row.fields {
            let expected = left + values.len();
            if field.column > expected && values.len() < size {
                return Err(Problem::EmptyCell.at(row.line, expected));
            }
            values.push(self.value(row, field)?);
        }
        match values.len() {
            found if found == size => Ok(values),
            found if found < size && left + found < row.columns => {
                Err(Problem::EmptyCell.at(row.line, left + found))
            }
            found => Err(Problem::RowLength { size, found }.at(row.line, left + found.min(size))),
        }
    }
}

fn legal_size(size: usize, row: &FileRow) -> Result<usize, FileError> {
    Board::SIZES.contains(&size).then_some(size).ok_or_else(|| Problem::Size(size).on(row.line))
}

#[cfg(test)]
mod tests;

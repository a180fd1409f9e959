//! `evenodd solve`

use anyhow::Result;

use crate::cli::{Format, Solve};
use crate::disk::boards::Shelf;
use crate::even_odd::{Style, solver};
use crate::text::printable;
use crate::ui::output::{say, show, show_json};
use crate::ui::report::even_odd;
use crate::ui::report::json::boards::{Shown, Solved};
use crate::ui::report::table::Table;

pub fn run(args: Solve) -> Result<()> {
    let found = Shelf { folder: args.folders.boards.as_deref() }.find(&args.board)?;
    let (par, moves) = solver::solve(&found.board, 0).map(|best| (best.points, best.moves)).unzip();
    let moves = moves.unwrap_or_default();
    if args.report.format == Format::Json {
        return Ok(show_json(&Solved { board: Shown::of(&found, par), moves: &moves })?);
    }

    let title = format!("{} ({})", found.name, printable(&found.source));
    let Some(par) = even_odd::par(&found.board, par, Style::Solo) else {
        return Ok(say(format!("{title}: {}", even_odd::ODD_SIDE))?);
    };
    let mut table = Table::new(&[">Row", ">Column", ">Value", ">Was"]);
    for step in moves {
        let was = found.board.cell(step.row, step.col);
        table.add(
            [step.row as u32, step.col as u32, step.value, was].map(|number| number.to_string()),
        );
    }
    say(format!("{title}. {par}\nThese moves reach par, in any order:"))?;
    Ok(show(table.render())?)
}

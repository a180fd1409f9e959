//! `evenodd rules`

use anyhow::Result;

use crate::ui::output;
use crate::ui::report::{dots, even_odd};

pub fn run() -> Result<()> {
    Ok(output::show(format!("{}\n{}", even_odd::RULES, dots::RULES))?)
}

//! `evenodd rules`

use anyhow::Result;

use crate::ui::output;
use crate::ui::report::{DOTS_RULES, EVEN_ODD_RULES};

pub fn run() -> Result<()> {
    Ok(output::show(format!("{EVEN_ODD_RULES}\n{DOTS_RULES}"))?)
}

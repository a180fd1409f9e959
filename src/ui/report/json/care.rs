//! `import` and `doctor`.

use serde::Serialize;

/// `import`
#[derive(Default, Serialize)]
pub struct ImportCounts {
    pub added: u64,
    pub updated: u64,
    pub unchanged: u64,
    pub conflicts: u64,
    /// New ones. They are in none of the counts of games.
    pub attempts: u64,
}

/// `doctor`
#[derive(Serialize)]
pub struct Checkup {
    pub ok: bool,
    pub data_dir: String,
    pub database: String,
    pub charts: String,
    pub schema: usize,
    pub games: u64,
    pub attempts: u64,
    pub problems: Vec<String>,
}

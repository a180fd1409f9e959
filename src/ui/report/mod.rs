//! Tables, boards, sentences and JSON. These modules only build text.

pub mod board;
pub mod dots;
pub mod even_odd;
pub mod grid;
pub mod history;
pub mod json;
pub mod review;
pub mod simulation;
pub mod sketch;
pub mod stats;
pub mod table;

pub const EVEN_ODD_RULES: &str = include_str!("even_odd_rules.txt");
pub const DOTS_RULES: &str = include_str!("dots_rules.txt");

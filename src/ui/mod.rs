//! Everything that is read from or shown in a terminal. Apart from `dialogue`, `output` and
//! `progress`, these modules only build text.

pub mod board;
pub mod dialogue;
pub mod dots;
pub mod grid;
pub mod history;
pub mod json;
pub mod output;
pub mod progress;
pub mod puzzle;
pub mod review;
pub mod simulation;
pub mod sketch;
pub mod stats;
pub mod table;
pub mod turn_prompt;

pub const EVEN_ODD_RULES: &str = include_str!("even_odd_rules.txt");
pub const DOTS_RULES: &str = include_str!("dots_rules.txt");

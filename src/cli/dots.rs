//! The commands under `evenodd dots`.

use std::num::NonZeroU32;
use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::shared::{MOST_TIME_MS, Pictures, Report, keyword, path, whole};
use crate::dots::engine::Level;
use crate::dots::simulation::Rounds;
use crate::dots::{Grid, Player};
use crate::history::Opponent;
use crate::random::Seed;

#[derive(Subcommand)]
pub enum DotsCommand {
    /// Play as A against the computer or a second person
    #[command(after_help = "Example:\n  evenodd dots play --size 4 --opponent medium")]
    Play(DotsPlay),
    /// Let two random players play, and write single_play.txt and multiple_play.txt
    #[command(after_help = "Example:\n  evenodd dots simulate --size 4 --seed 7 --rounds 100000")]
    Simulate(DotsSimulate),
    /// Find the best move and its exact value
    #[command(after_help = "Example:\n  evenodd dots solve --size 4 --moves \"0-1 4-5\"")]
    Solve(DotsSolve),
    /// Let two levels play each other, taking turns to start
    #[command(after_help = "Example:\n  evenodd dots match hard medium --size 6 --games 100")]
    Match(DotsMatch),
}

#[derive(Args, Default)]
pub struct DotsPlay {
    /// In dots: 4, or 3x5 for 3 rows of 5; at most 12x16
    #[arg(long, value_name = "S", value_parser = Grid::parse_playable)]
    pub size: Option<Grid>,
    /// random, easy, medium, hard, expert or human
    #[arg(long, value_name = "LEVEL|human")]
    pub opponent: Option<Opponent>,
    /// Who starts [default: a coin flip]
    #[arg(long, value_parser = keyword::<Player>())]
    pub first: Option<Player>,
    /// The first game's seed; later games derive theirs from it
    #[arg(long, value_name = "N")]
    pub seed: Option<Seed>,
    /// How long the expert, or a hint, thinks about a move [default: 1000]
    #[arg(long, value_name = "N", value_parser = whole::<NonZeroU32>(1..=MOST_TIME_MS))]
    pub time_ms: Option<NonZeroU32>,
    #[command(flatten)]
    pub pictures: Pictures,
}

#[derive(Args, Default)]
pub struct DotsSimulate {
    /// In dots: 4, or 3x5 for 3 rows of 5; at most 200x200
    #[arg(long, value_name = "S")]
    pub size: Option<Grid>,
    /// The same seed gives the same reports
    #[arg(long, value_name = "N")]
    pub seed: Option<Seed>,
    /// From 1 to 1,000,000,000
    #[arg(long, value_name = "N")]
    pub rounds: Option<Rounds>,
    /// [default: one for each core]
    #[arg(long, value_name = "N", value_parser = whole::<u16>(1..=256))]
    pub threads: Option<u16>,
    /// Folder for the reports and the chart [default: the current folder, and charts/]
    #[arg(long, value_name = "DIR", value_parser = path())]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub report: Report,
}

#[derive(Args)]
pub struct DotsSolve {
    /// In dots: 4, or 3x5 for 3 rows of 5; at most 12x16
    #[arg(long, value_name = "S", value_parser = Grid::parse_playable)]
    pub size: Grid,
    /// The moves so far, A having moved first
    #[arg(long, default_value = "", hide_default_value = true)]
    pub moves: String,
    /// Answer by then, with the move that the expert would play
    #[arg(long, value_name = "N", value_parser = whole::<NonZeroU32>(1..=MOST_TIME_MS))]
    pub time_ms: Option<NonZeroU32>,
    /// [default: one for each core]
    #[arg(long, value_name = "N", value_parser = whole::<u16>(1..=256))]
    pub threads: Option<u16>,
    /// The most memory to use; small grids use less
    #[arg(long, value_name = "N", default_value_t = 1024, value_parser = whole::<u32>(1..=1 << 20))]
    pub memory_mb: u32,
    #[command(flatten)]
    pub report: Report,
}

#[derive(Args)]
pub struct DotsMatch {
    /// Plays A, and starts the first game
    #[arg(value_name = "LEVEL", value_parser = keyword::<Level>())]
    pub a: Level,
    /// Plays B
    #[arg(value_name = "LEVEL", value_parser = keyword::<Level>())]
    pub b: Level,
    /// In dots: 4, or 3x5 for 3 rows of 5; at most 12x16
    #[arg(long, value_name = "S", value_parser = Grid::parse_playable)]
    pub size: Grid,
    /// How many games to play
    #[arg(long, value_name = "N", value_parser = whole::<u32>(1..=100_000))]
    pub games: u32,
    /// The first game's seed; later games derive theirs from it
    #[arg(long, value_name = "N")]
    pub seed: Option<Seed>,
    /// How long the expert thinks about a move [default: 1000]
    #[arg(long, value_name = "N", value_parser = whole::<NonZeroU32>(1..=MOST_TIME_MS))]
    pub time_ms: Option<NonZeroU32>,
    #[command(flatten)]
    pub report: Report,
}

//! What the charts of many games keep of each.

use chrono::NaiveDate;

/// A finished game.
pub struct Scored {
    pub day: NaiveDate,
    pub won: bool,
    pub points: i64,
    pub par: Option<i64>,
    pub seconds: f64,
    pub share_of_par: Option<f64>,
}

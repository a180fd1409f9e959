//! The player's clock.

use chrono::{DateTime, FixedOffset, Local, NaiveDate, SubsecRound};

pub fn now() -> DateTime<FixedOffset> {
    Local::now().fixed_offset().trunc_subsecs(3)
}

pub fn today() -> NaiveDate {
    now().date_naive()
}

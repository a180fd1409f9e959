//! The player's clock, and the countdown that a search is handed.

use std::num::NonZeroU32;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Result, ensure};
use chrono::{DateTime, FixedOffset, Local, NaiveDate, SubsecRound};

pub fn now() -> DateTime<FixedOffset> {
    // `Local::now` would panic before 1970.
    DateTime::<Local>::from(SystemTime::now()).fixed_offset().trunc_subsecs(3)
}

/// Before anything is given a date. A clock that far back has lost its time.
pub fn expect_set() -> Result<()> {
    ensure!(
        SystemTime::now() >= SystemTime::UNIX_EPOCH,
        "this machine's clock says {}, which cannot be right. Set it, and try again.",
        today()
    );
    Ok(())
}

pub fn today() -> NaiveDate {
    now().date_naive()
}

/// A time allowed, running from when it was made.
#[derive(Clone, Copy, Debug)]
pub struct Countdown {
    started: Instant,
    allowed: Duration,
}

impl Countdown {
    pub fn start(allowed: Duration) -> Self {
        Self { started: Instant::now(), allowed }
    }

    pub fn allowed(self) -> Duration {
        self.allowed
    }

    pub fn has_run_out(self) -> bool {
        self.started.elapsed() >= self.allowed
    }

    /// From the same start, for this share of the time.
    pub fn shortened_to(self, share: f64) -> Self {
        Self { allowed: self.allowed.mul_f64(share), ..self }
    }
}

pub fn millis(count: NonZeroU32) -> Duration {
    Duration::from_millis(count.get().into())
}

//! What the unit tests share.

use proptest::test_runner::{Config, RngSeed};

/// Property tests try the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() }
}

/// Counts what a test has checked, so that it cannot pass by checking nothing.
#[derive(Default)]
pub struct Claims(std::cell::Cell<usize>);

impl Claims {
    #[track_caller]
    pub fn check(&self, is_true: bool) {
        assert!(is_true, "a claim is false");
        self.0.update(|count| count + 1);
    }

    pub fn expect_at_least(&self, count: usize) {
        println!("{} claims checked", self.0.get());
        assert!(self.0.get() >= count);
    }
}

//! Progress on standard error, shown only in a terminal and only once there is a wait.

use std::sync::Once;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use super::terminal;

const PATIENCE: Duration = Duration::from_millis(300);

/// Disappears when dropped.
pub struct Progress {
    bar: ProgressBar,
    reveal: Once,
}

impl Progress {
    pub fn bar(total: u64, unit: &'static str) -> Self {
        Self::new(Some(total), "{bar:30} {human_pos}/{human_len} {msg}, {eta} left", unit)
    }

    /// For work of unknown length.
    pub fn counter(unit: &'static str) -> Self {
        Self::new(None, "{spinner} {human_pos} {msg} in {elapsed}; Ctrl-C stops", unit)
    }

    /// For a solver to report its nodes to. It shows until the solver is dropped.
    pub fn of_a_search() -> impl Fn(u64) + Send + Sync {
        let progress = Self::counter("positions");
        move |nodes| progress.set(nodes)
    }

    fn new(total: Option<u64>, template: &str, unit: &'static str) -> Self {
        let mut style = ProgressStyle::with_template(template).expect("the templates are fixed");
        if !terminal::has_unicode() {
            style = style.progress_chars("#-").tick_chars("|/-\\ ");
        }
        let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden())
            .with_style(style)
            .with_message(unit)
            .with_finish(ProgressFinish::AndClear);
        Self { bar, reveal: Once::new() }
    }

    pub fn advance(&self, steps: u64) {
        self.reveal_if_slow();
        self.bar.inc(steps);
    }

    /// There turns out to be more to do.
    pub fn extend(&self, steps: u64) {
        self.bar.inc_length(steps);
    }

    fn set(&self, steps: u64) {
        self.reveal_if_slow();
        self.bar.set_position(steps);
    }

    fn reveal_if_slow(&self) {
        if !self.reveal.is_completed() && self.bar.elapsed() > PATIENCE && terminal::takes_escapes()
        {
            self.reveal.call_once(|| self.bar.set_draw_target(ProgressDrawTarget::stderr()));
        }
    }
}

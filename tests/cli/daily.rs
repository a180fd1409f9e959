//! The board of the day.

use chrono::{Days, NaiveDate, Timelike, Utc};
use serde_json::json;

use crate::support::{Past, Run, Sandbox, column, typed};

/// A place where it is about noon, so that no test runs across midnight.
struct Noon {
    sandbox: Sandbox,
    zone: String,
    today: NaiveDate,
}

impl Noon {
    fn new() -> Self {
        let now = Utc::now();
        let zone = format!("NOON{:+}", now.hour() as i32 - 12);
        Self { sandbox: Sandbox::new(), zone, today: now.date_naive() }
    }

    fn answer(&self, arguments: &str, input: &str) -> Run {
        Run::of(self.sandbox.command(arguments).env("TZ", &self.zone), input).exits(0)
    }

    fn won(&self, days_ago: u64) -> Past {
        let day = self.today - Days::new(days_ago);
        Past::even_odd(&format!("{day}T12:00:00Z"), 50).with("daily", day.to_string())
    }

    /// The moves that reach today's par, found in another history.
    fn solution(&self) -> String {
        let elsewhere = Sandbox::new();
        elsewhere.run(&format!("daily --date {}", self.today));
        typed(&elsewhere.solve(&elsewhere.json("show 1")["initial_board"])["moves"]) + "99\n"
    }
}

#[test]
fn the_first_attempt_extends_the_streak_and_gives_a_line_to_share() {
    let noon = Noon::new();
    noon.sandbox.remember([noon.won(4), noon.won(2), noon.won(1)]);
    noon.answer("daily", &noon.solution())
        .shows("Daily streak: 3 days")
        .shows(&format!("evenodd daily {} ■■■■■■■■■■ 100% of par, streak 3\n", noon.today));
}

#[test]
fn a_later_attempt_is_practice() {
    let noon = Noon::new();
    noon.sandbox.remember([noon.won(1)]);
    noon.answer("daily", "99\n").shows("lost, streak 0");
    noon.answer("daily", &noon.solution()).shows("practice").shows("Daily streak: 0 days");
}

#[test]
fn another_date_is_practice() {
    Noon::new().answer("daily --date yesterday", "99\n").shows("That was practice");
}

#[test]
fn help_sets_no_streak() {
    let noon = Noon::new();
    noon.answer("daily", &format!("hint\n{}", noon.solution())).shows("(assisted), streak 0");
}

#[test]
fn an_unfinished_attempt_goes_on_instead_of_starting_again() {
    let noon = Noon::new();
    noon.answer("daily", "0 0 2\nquit\n");
    noon.answer("daily", "0 1 2\n99\n").shows("Resuming game 1");
    assert_eq!(column(&noon.sandbox.json("history"), "turns"), json!([2]));
}

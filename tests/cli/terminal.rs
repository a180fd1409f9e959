//! The program in a pseudo-terminal, as a person meets it.

use std::process::Command;

use rexpect::process::{Signal, WaitStatus};
use rexpect::session::{PtySession, spawn_command};
use serde_json::json;

use crate::support::{Sandbox, assert_has, assert_includes};

const ENTER: &str = "\r";
const DOWN: &str = "j";
const CTRL_C: &str = "\x03";
const CTRL_D: &str = "\x04";
const SHOW_CURSOR: &str = "\x1b[?25h";
const HIDE_CURSOR: &str = "\x1b[?25l";

struct Terminal {
    session: PtySession,
    screen: String,
}

impl Terminal {
    fn open(sandbox: &Sandbox, arguments: &str) -> Self {
        Self::with(sandbox.with_default_signals(arguments), ("TERM", "xterm"))
    }

    fn with(mut command: Command, (variable, value): (&str, &str)) -> Self {
        command.env("TERM", "xterm").env(variable, value);
        Self { session: spawn_command(command, Some(60_000)).unwrap(), screen: String::new() }
    }

    /// Waits for `text`, then presses `keys`.
    fn at(&mut self, text: &str, keys: &str) -> &mut Self {
        self.screen += &(self.session.exp_string(text).unwrap() + text);
        self.session.send(keys).unwrap();
        self.session.flush().unwrap();
        self
    }

    /// Waits for the exit, and gives all that was shown.
    #[track_caller]
    fn exits(&mut self, code: i32) -> &str {
        self.screen += &self.session.exp_eof().unwrap();
        let status = self.session.process().wait().unwrap();
        assert!(matches!(status, WaitStatus::Exited(_, found) if found == code), "{status:?}");
        &self.screen
    }
}

#[test]
fn a_newcomer_reads_the_goal_and_plays_through_the_menus() {
    let sandbox = Sandbox::new();
    Terminal::open(&sandbox, "")
        .at("every row's sum is even", "")
        .at("Quit", ENTER)
        .at("AI: the computer", ENTER)
        .at("A file of your own", DOWN)
        .at("A file of your own", ENTER)
        .at("to end)", "0 3 50\n")
        .at("to end)", "99\n")
        .at("Another game?", "n\n")
        .at("Quit", "q")
        .exits(0);
    assert_includes(&sandbox.json("show 1"), json!({ "board": "board1", "points": -62 }));
}

#[test]
fn the_home_menu_offers_an_unfinished_game_and_the_daily_board() {
    let sandbox = Sandbox::new();
    sandbox.play_tiny("0 0 50\n");
    let mut terminal = Terminal::open(&sandbox, "");
    terminal.at("Resume game 1", "").at("daily board: not played yet", "").at("Quit", ENTER);
    terminal.at("to end)", "99\n").at("Quit", "q").exits(0);
    assert_eq!(sandbox.json("show 1")["points"], 54);
}

#[test]
fn dots_and_boxes_has_menus_too() {
    let sandbox = Sandbox::new();
    Terminal::open(&sandbox, "dots play --first A")
        .at("Another size", ENTER)
        .at("human", ENTER)
        .at("to move", "0 1\n")
        .at("to move", CTRL_D)
        .exits(0);
    assert_includes(
        &sandbox.json("show 1"),
        json!({ "size": "4x4", "opponent": "easy", "turns": 1, "status": "unfinished" }),
    );
}

#[test]
fn ctrl_c_in_a_menu_shows_the_cursor_again() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::open(&sandbox, "");
    let screen = terminal.at("Quit", CTRL_C).exits(130);
    assert!(screen.contains(HIDE_CURSOR) && screen.rfind(SHOW_CURSOR) > screen.rfind(HIDE_CURSOR));
}

#[test]
fn ctrl_c_or_a_closed_terminal_loses_no_turn() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::open(&sandbox, "play --style solo --board 1");
    terminal.at("to end)", "0 0 1\n").at("to end)", CTRL_C).exits(130);

    let mut terminal = Terminal::open(&sandbox, "resume");
    terminal.at("to end)", "0 0 2\n").at("to end)", "");
    terminal.session.process_mut().kill(Signal::SIGHUP).unwrap();
    assert_includes(&sandbox.json("show 1"), json!({ "turns": 2, "status": "unfinished" }));
}

#[test]
fn a_long_simulation_shows_progress_and_ctrl_c_leaves_no_report() {
    let sandbox = Sandbox::new();
    Terminal::open(&sandbox, "dots simulate --size 30 --seed 1 --rounds 1000000000 --threads 1")
        .at("rounds,", CTRL_C)
        .exits(130);
    assert_eq!(sandbox.files_in(""), ["data", "tiny.csv"]);
    assert_eq!(sandbox.json("history"), json!([]));
}

#[test]
fn a_long_search_shows_progress_and_stops_on_ctrl_c() {
    let sandbox = Sandbox::new();
    Terminal::open(&sandbox, "dots solve --size 7 --threads 1 --memory-mb 32")
        .at("positions in", CTRL_C)
        .exits(130);
}

#[test]
fn colour_is_used_unless_it_is_turned_off() {
    const RED: &str = "\x1b[31m";
    let sandbox = Sandbox::new();
    let board =
        |setting| Terminal::with(sandbox.command("boards show 1"), setting).exits(0).to_owned();
    assert_has(&board(("TERM", "xterm")), RED);
    assert!(!board(("NO_COLOR", "1")).contains('\x1b'));
}

#[test]
fn a_dumb_terminal_gets_typed_questions_and_no_escapes() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::with(sandbox.command(""), ("TERM", "dumb"));
    terminal
        .at("What now", "play\n")
        .at("Style", "solo\n")
        .at("Board", "1\n")
        .at("to end)", "quit\n");
    assert!(!terminal.at("What now", "quit\n").exits(0).contains('\x1b'));
}

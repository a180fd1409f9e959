//! However the program ends or stops, the terminal is whole. [`Terminal::ends`] checks that.

use rexpect::process::{Signal, WaitStatus};

use super::*;

#[test]
fn ctrl_c_in_a_menu_or_on_a_board_loses_no_turn() {
    let sandbox = Sandbox::new();
    sandbox.terminal("").at("Quit", CTRL_C).exits(130);
    sandbox.terminal(BOARD_1).at("to end)", "0 0 1\r").at("Turn 2", CTRL_C).exits(130);
    assert_eq!(sandbox.json("show 1")["turns"], 1);
}

#[test]
fn a_signal_on_a_board_gives_the_terminal_back() {
    let sandbox = Sandbox::new();
    for signal in [Signal::SIGTERM, Signal::SIGHUP] {
        let mut terminal = sandbox.terminal(BOARD_1);
        assert!(!terminal.sees("to end)").is_whole());
        assert!(
            matches!(terminal.signal(signal).ends(), WaitStatus::Signaled(_, found, _) if found == signal)
        );
    }
}

#[test]
fn an_error_on_a_board_is_told_below_it() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.terminal(BOARD_1);
    terminal.sees("to end)");
    sandbox.answer("resume", "0 0 1\n");
    terminal.press("0 0 2\r").exits(1).sees("\nerror: game 1 was played on");
}

#[test]
fn ctrl_z_and_fg_work_in_a_menu_and_on_a_board() {
    let sandbox = Sandbox::new();
    let script =
        r#"set -m; "$EVENODD" play --board 1; read -rp "stop 1: "; fg; read -rp "stop 2: "; fg"#;
    let mut terminal = sandbox.script_in(USUAL, script);
    assert!(terminal.at("Style", "\x1a").sees("stop 1:").is_whole());
    terminal
        .press("\r")
        .until("the menu again", |terminal| terminal.text().matches("❯ SOLO").count() == 2)
        .press("solo\r");
    assert!(terminal.at("Turn 1 of 8", "0 3\x1a").sees("stop 2:").is_whole());
    terminal.press("\r").until("the board again", |terminal| {
        !terminal.is_whole() && terminal.text().split("stop 2").last().unwrap().contains("to end)")
    });
    terminal
        .press("\x150 3 50\r")
        .sees("Turn 2 of 8")
        .click("[50]")
        .at("for row 0, column 3", CTRL_D)
        .exits(0);
}

#[test]
fn a_long_simulation_shows_progress_and_ctrl_c_leaves_no_report() {
    let sandbox = Sandbox::new();
    sandbox
        .terminal("dots simulate --size 30 --seed 1 --rounds 1000000000 --threads 1")
        .at("rounds,", CTRL_C)
        .exits(130);
    assert_eq!(sandbox.files_in(""), ["data", "tiny.csv"]);
    assert_eq!(sandbox.json("history"), json!([]));
}

#[test]
fn a_long_search_shows_progress_and_stops_on_ctrl_c() {
    Sandbox::new()
        .terminal("dots solve --size 7 --threads 1 --memory-mb 32")
        .at("positions in", CTRL_C)
        .exits(130);
}

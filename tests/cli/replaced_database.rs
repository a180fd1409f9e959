//! A sync program puts another `history.db` in the place of the one that is open.

use std::fs;

use serde_json::json;

use crate::support::{Past, Running, Sandbox, column};

/// A game with one turn made, and then a history of forty games put under it.
fn replaced_during_a_game(sandbox: &Sandbox) -> Running {
    let other = Sandbox::new();
    other.remember(Past::one_a_day([2; 40]));
    let mut player = sandbox.start("play --style solo --board 1");
    player.wait_for("to end)").send("0 0 2\n").wait_for("to end)");
    sandbox.write("data/arriving", other.bytes("data/history.db"));
    fs::rename(sandbox.path("data/arriving"), sandbox.path("data/history.db")).unwrap();
    player
}

#[track_caller]
fn assert_the_new_file_is_whole(sandbox: &Sandbox) {
    assert_eq!(sandbox.json("doctor")["games"], 40);
}

/// The values of the rescued game, once its file is imported.
fn rescued_values(sandbox: &Sandbox) -> serde_json::Value {
    let file = sandbox.files_in("data").into_iter().find(|name| name.ends_with(".jsonl")).unwrap();
    sandbox.run(&format!("import data/{file}")).shows("1 new game");
    column(&sandbox.json("show 41")["moves"], "value")
}

#[test]
fn the_next_save_rescues_the_game_with_the_log_left_or_removed() {
    for removed in [&[][..], &["data/history.db-wal", "data/history.db-shm"]] {
        let sandbox = Sandbox::new();
        let mut player = replaced_during_a_game(&sandbox);
        removed.iter().for_each(|file| fs::remove_file(sandbox.path(file)).unwrap());
        player.send("1 1 4\n2 2 6\n");
        player.finish().exits(1).tells("was replaced").tells("evenodd import");
        // Not even a program that knows nothing of this can find our log.
        assert!(sandbox.files_in("data").iter().all(|name| !name.starts_with("history.db-")));
        assert_the_new_file_is_whole(&sandbox);
        assert_eq!(rescued_values(&sandbox), json!([2, 4]));
    }
}

#[test]
fn a_run_that_ends_without_another_save_notices_too() {
    let sandbox = Sandbox::new();
    replaced_during_a_game(&sandbox).finish().exits(1).tells("was replaced");
    assert_the_new_file_is_whole(&sandbox);
    assert_eq!(rescued_values(&sandbox), json!([2]));
}

#[test]
fn the_log_of_a_killed_run_is_not_laid_over_the_new_file() {
    let sandbox = Sandbox::new();
    replaced_during_a_game(&sandbox).kill();
    assert_the_new_file_is_whole(&sandbox);
}

#[test]
fn a_second_program_can_use_the_new_file_meanwhile() {
    let sandbox = Sandbox::new();
    let mut first = replaced_during_a_game(&sandbox);
    assert_the_new_file_is_whole(&sandbox);
    let mut second = sandbox.start("play --style solo --board 1");
    second.wait_for("to end)").send("0 0 8\n").wait_for("to end)");
    first.send("1 1 4\n");
    first.finish().exits(1).tells("was replaced");
    second.kill();
    assert_eq!(sandbox.json("doctor")["games"], 41);
    assert_eq!(column(&sandbox.json("show 41")["moves"], "value"), json!([8]));
}

#[test]
fn doctor_points_out_a_conflict_copy_with_the_import_that_merges_it() {
    for name in [
        "history.sync-conflict-20261227-101500-ABCDEFG.db",
        "history (conflicted copy 2026-12-27).db",
    ] {
        let (sandbox, other) = (Sandbox::new(), Sandbox::new());
        other.remember(Past::one_a_day([2]));
        sandbox.write(&format!("data/{name}"), other.bytes("data/history.db"));
        let told = sandbox.run("doctor").err;
        let import = told.split('`').nth(1).unwrap().strip_prefix("evenodd ").unwrap();
        sandbox.run(import).shows("1 new game");
    }
}

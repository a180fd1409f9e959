//! A disk that is full, and a folder that cannot be written.

use std::fs::{
    Permissions, {self},
};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;

use crate::support::{PROGRAM, Past, Run, Sandbox};

/// No file can grow beyond 80 blocks.
fn on_a_full_disk(sandbox: &Sandbox, arguments: &str, input: &str) -> Run {
    let script = format!("trap '' XFSZ; ulimit -f 80; exec \"$0\" {arguments}");
    Run::of(sandbox.program("sh").args(["-c", &script, PROGRAM]), input)
}

#[test]
fn a_full_disk_gets_a_plain_message_and_loses_nothing() {
    let sandbox = Sandbox::new();
    sandbox.remember(Past::one_a_day([2; 400]));
    on_a_full_disk(&sandbox, "play --style solo --board 2", &"0 0 1\n".repeat(18))
        .exits(1)
        .tells("the disk is full");
    sandbox.run("doctor");
    assert_eq!(sandbox.json("stats")["even_odd"]["won"], 400);
}

#[test]
fn a_copy_that_does_not_fit_leaves_no_part_behind() {
    let sandbox = Sandbox::new();
    sandbox.remember(Past::one_a_day([2; 400]));
    for command in ["export copy", "backup copy"] {
        on_a_full_disk(&sandbox, command, "").exits(1).tells("cannot write copy");
        assert_eq!(sandbox.files_in(""), ["data", "tiny.csv"]);
    }
}

#[test]
fn a_read_only_folder_gets_a_plain_message() {
    const NOBODY: u32 = 65_534;
    let sandbox = Sandbox::new();
    sandbox.remember(Past::one_a_day([2]));
    let before = sandbox.bytes("data/history.db");
    let set_mode =
        |name, mode| fs::set_permissions(sandbox.path(name), Permissions::from_mode(mode));
    set_mode("", 0o755).unwrap();
    set_mode("data", 0o555).unwrap();

    // Root may write anywhere, so it hands over to a user who needs a copy within reach.
    let mut command = sandbox.program(PROGRAM);
    if sandbox.path("").metadata().unwrap().uid() == 0 {
        assert!(sandbox.program("cp").args([PROGRAM, "evenodd"]).status().unwrap().success());
        command = sandbox.program(sandbox.path("evenodd"));
        command.uid(NOBODY);
    }
    let run = Run::of(command.args(["play", "--style", "solo", "--board", "0"]), "");
    set_mode("data", 0o755).unwrap();
    run.exits(1).tells("read-only").tells("--data-dir");
    assert!(sandbox.bytes("data/history.db") == before);
}

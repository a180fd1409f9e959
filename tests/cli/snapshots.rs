//! Compares every kind of output, word for word, with the copies in `snapshots/`.
//!
//! A snapshot shows that something has changed, not that it is right: the other tests check the
//! figures. After an intended change, run `INSTA_UPDATE=always cargo test snapshots` and read the
//! difference.

use insta::assert_snapshot;

use crate::support::{Sandbox, project_text};

/// Runs each command, and returns what it printed under a line that names it.
fn transcript(sandbox: &Sandbox, commands: &[&str]) -> String {
    let mut text = String::new();
    for command in commands {
        text += &format!("$ evenodd {command}\n{}\n", sandbox.run(command).out);
    }
    text
}

/// Like [`transcript`], but asks for JSON. Each object starts a new line, so that a change is easy
/// to read.
fn json_transcript(sandbox: &Sandbox, commands: &[&str]) -> String {
    let mut text = String::new();
    for command in commands {
        let json = sandbox.run(&format!("{command} --format json")).out;
        text += &format!("$ evenodd {command} --format json\n{}\n", json.replace("{\"", "\n{\""));
    }
    text
}

/// Returns both output streams of a piped dialogue, without the lines that depend on the clock or
/// the folder.
fn dialogue(sandbox: &Sandbox, command: &str, answers: &str) -> String {
    let run = sandbox.answer(command, answers);
    let varies = |line: &str| line.starts_with("Chart: ") || line.starts_with("Seconds per turn");
    // A row of a text chart has its axis in the eighth column.
    let is_plotted = |line: &str| line.chars().nth(7) == Some('|');
    let lines = run.out.lines().filter(|line| !varies(line) && !is_plotted(line));
    format!("{}\n--- standard error\n{}", lines.collect::<Vec<_>>().join("\n"), run.err)
}

const LISTS: [&str; 4] = ["history", "players", "players --view boards", "players --board 1"];
const TOTALS: [&str; 3] = ["stats", "stats --player ann", "stats --mistakes"];
const GAMES: [&str; 9] = [
    "show 1",
    "show 2",
    "show 3",
    "show 4 --review",
    "show 5 --review",
    "show 6",
    "show 7",
    "show 10",
    "show 11",
];

#[test]
fn lists_as_text() {
    assert_snapshot!(transcript(&Sandbox::with_sample_history(), &LISTS));
}

#[test]
fn lists_as_json() {
    assert_snapshot!(json_transcript(&Sandbox::with_sample_history(), &LISTS));
}

#[test]
fn lists_as_csv() {
    let commands = LISTS.map(|command| format!("{command} --format csv"));
    let commands = commands.each_ref().map(String::as_str);
    assert_snapshot!(transcript(&Sandbox::with_sample_history(), &commands));
}

#[test]
fn totals_as_text() {
    assert_snapshot!(transcript(&Sandbox::with_sample_history(), &TOTALS));
}

#[test]
fn totals_as_json() {
    assert_snapshot!(json_transcript(&Sandbox::with_sample_history(), &TOTALS));
}

#[test]
fn games_as_text() {
    assert_snapshot!(transcript(&Sandbox::with_sample_history(), &GAMES));
}

#[test]
fn games_as_json() {
    assert_snapshot!(json_transcript(&Sandbox::with_sample_history(), &GAMES));
}

#[test]
fn replays_and_puzzles_as_text() {
    let commands = ["replay 2", "replay 7 --review", "train --list --count 3 --player ann"];
    assert_snapshot!(transcript(&Sandbox::with_sample_history(), &commands));
}

#[test]
fn boards_and_rules_as_text() {
    let commands = ["boards", "boards show 1", "solve 1", "solve 0 --style ai", "rules"];
    assert_snapshot!(transcript(&Sandbox::new(), &commands));
}

#[test]
fn an_export_is_the_same_byte_for_byte() {
    let sample = project_text("tests/data/sample-history.jsonl");
    let exported = Sandbox::with_sample_history().run("export").out;
    assert_snapshot!(exported);
    assert_eq!(exported.lines().count(), sample.lines().count());
}

#[test]
fn a_game_of_even_odd_on_pipes() {
    let answers = "0 0 1\nundo\nhint\n0 3 50\n1 1 50\n2 2 49\n99\nn\n";
    assert_snapshot!(dialogue(&Sandbox::new(), "play --style solo --board 1", answers));
}

#[test]
fn a_game_of_dots_on_pipes() {
    let command = "dots play --size 2x3 --opponent human --first A";
    let answers = "0 1\nundo\nhint\n0 1\n1 2\n3 4\n4 5\n0 3\n1 4\n2 5\nn\n";
    assert_snapshot!(dialogue(&Sandbox::new(), command, answers));
}

#[test]
fn a_lesson_of_each_game_on_pipes() {
    let sandbox = Sandbox::new();
    let even_odd = dialogue(&sandbox, "learn crossing", "0 2 50\n0 0 2\n99\n");
    let dots = dialogue(&sandbox, "learn double-cross", "1 6\n3 8\n2 6\n");
    assert_snapshot!(format!("{even_odd}\n{dots}"));
}

#[test]
fn the_page() {
    let sandbox = Sandbox::with_sample_history();
    sandbox.run("chart --all --format svg --out pictures");
    let page = sandbox.read("pictures/index.html");
    let (_, body) = page.split_once("<main>").unwrap();
    let (body, _) = body.split_once("</main>").unwrap();
    // The drawings are left out, so that the words and the tables can be read.
    let pieces = body.split("</svg>").filter_map(|piece| piece.split("<svg").next());
    let text: String = pieces.filter(|piece| !piece.contains("class=\"mark\"")).collect();
    assert_snapshot!(text.replace("><", ">\n<"));
}

//! Kinds of mistake, the diagnosis, and training by theme or to the end.

use serde_json::{Value, json};

use crate::support::{Past, Sandbox, assert_includes, column};

/// Two chains of four. The upper one is open, and A has taken two of its boxes.
const HALF_TAKEN: &str = "0-1 1-2 2-3 3-4 5-6 6-7 7-8 8-9 10-11 11-12 12-13 13-14 0-5 1-6 2-7";
const KINDS: [&str; 12] = [
    "took-all",
    "needless-decline",
    "missed-box",
    "wrong-safe-line",
    "no-sacrifice",
    "third-side",
    "wrong-gift",
    "stopped-early",
    "played-on",
    "low-value",
    "wrong-parity",
    "wrong-cell",
];

/// A takes all of the first chain and gets 4 boxes, where declining would get 6.
fn play_greedily(sandbox: &Sandbox) -> String {
    let arguments =
        format!("dots play --size 3x5 --opponent human --first B --moves '{HALF_TAKEN}'");
    sandbox.answer(&arguments, "3-8 4-9 5-10 6-11 7-12 8-13 9-14\nn\n").out
}

fn habits(sandbox: &Sandbox, flags: &str) -> Vec<Value> {
    let report = sandbox.json(&format!("stats --mistakes {flags}"));
    let brief =
        |habit: &Value| json!([habit["game"], habit["kind"], habit["count"], habit["cost"]]);
    report["mistakes"].as_array().unwrap().iter().map(brief).collect()
}

#[test]
fn a_mistake_has_a_kind_and_a_reason_and_a_good_move_has_neither() {
    let sandbox = Sandbox::new();
    assert!(play_greedily(&sandbox).contains(
        "Costliest proved mistake: move 16 took a box at the wrong time, which cost 2 boxes."
    ));
    let moves = &sandbox.json("show 1 --review")["moves"];
    let reason = "It takes a box; the better 4-9 declines the chain's last 2 boxes. In one best continuation \
        A opens a chain of 4, and it ends A 4, B 4; in one after 4-9, B opens a chain of 4, and it ends A 6, B 2.";
    assert_includes(&moves[15], json!({ "kind": "took-all", "reason": reason }));
    assert_includes(&moves[16], json!({ "kind": null, "reason": null }));

    // On 3 4 / 3 3 par is 54, by 50 in the corner and a stop.
    let turns = [
        ("0 0 40\n0 1 50\n", json!(["low-value", null])),
        ("0 0 49\n0 0 50\n", json!(["wrong-parity", null])),
        ("1 1 50\n99\n", json!(["wrong-cell"])),
        ("0 0 50\n0 1 50\n", json!([null, "played-on"])),
    ];
    for ((typed, kinds), id) in turns.into_iter().zip(2..) {
        sandbox.play_tiny(typed);
        assert_eq!(column(&sandbox.json(&format!("show {id}"))["moves"], "kind"), kinds, "{typed}");
    }
    sandbox
        .play_tiny("99\n")
        .shows("Costliest mistake: you stopped too early, which cost 54 points");
    assert_eq!(sandbox.json("show 6")["early_stop"]["kind"], "stopped-early");
}

#[test]
fn against_the_ai_no_mistake_is_proved() {
    let sandbox = Sandbox::new();
    sandbox.answer("play --style ai --board 1 --seed 3", "0 0 1\n99\nn\n");
    assert_includes(&sandbox.json("show 1")["moves"][0], json!({ "kind": null, "reason": null }));
    sandbox.run("stats --mistakes").shows("nothing to judge");
}

#[test]
fn the_diagnosis_ranks_kinds_by_cost_and_follows_the_filters() {
    let sandbox = Sandbox::new();
    play_greedily(&sandbox);
    play_greedily(&sandbox);
    // 40 costs 54 - 45, and stopping at 44 then costs 1 more.
    sandbox.play_tiny("0 0 40\n99\n");
    let of_even_odd =
        [json!(["even-odd", "low-value", 1, 9]), json!(["even-odd", "stopped-early", 1, 1])];
    assert_eq!(
        habits(&sandbox, ""),
        [&[json!(["dots", "took-all", 2, 4])], &of_even_odd[..]].concat()
    );
    assert_eq!(habits(&sandbox, "--game even-odd"), of_even_odd);
    assert!(habits(&sandbox, "--player Nobody").is_empty());
    sandbox
        .run("stats --mistakes")
        .shows("2 finished games, with 6 of 6 own moves (100%) proved")
        .shows("game 2, move 16")
        .shows("evenodd train --theme took-all");
}

#[test]
fn what_was_judged_is_kept_until_its_game_goes() {
    let sandbox = Sandbox::new();
    sandbox.remember(Past::one_a_day([40]));
    assert_eq!(habits(&sandbox, "")[0][3], 9);
    let forged = "UPDATE judgements SET judgement = replace(judgement, '\"cost\":9', '\"cost\":7')";
    sandbox.database().execute(forged, []).unwrap();
    assert_eq!(habits(&sandbox, "")[0][3], 7);
    sandbox.run("delete 1 --yes");
    assert!(!sandbox.database().prepare("SELECT 1 FROM judgements").unwrap().exists([]).unwrap());
}

#[test]
fn a_habit_is_called_rarer_only_beyond_chance() {
    let change = |values: &[i64]| {
        let sandbox = Sandbox::new();
        sandbox.remember(Past::one_a_day(values.iter().copied()));
        sandbox.json("stats --mistakes")["mistakes"][0]["change"].clone()
    };
    assert_eq!(change(&[40, 40, 40, 40, 40, 50, 50, 50, 50, 50]), "down");
    assert_eq!(change(&[40, 40, 40, 50, 50, 40, 40, 50, 50, 50]), "within-chance");
    assert_eq!(change(&[40, 40, 50, 50]), Value::Null);
}

#[test]
fn every_kind_has_a_lesson_and_puzzles() {
    let sandbox = Sandbox::new();
    for kind in KINDS {
        sandbox.run(&format!("learn {kind}")).shows("Position 1 of");
        let listed = sandbox.json(&format!("train --list --count 2 --theme {kind}"));
        assert_eq!(column(&listed, "theme"), json!([kind, kind]));
    }
    sandbox.fails(2, "train --theme took-all --game even-odd").tells("Leave out --game");
    sandbox.fails(2, "train --theme greed").tells("took-all");
}

#[test]
fn a_theme_starts_with_ones_own_game_and_playing_out_needs_every_move_right() {
    let sandbox = Sandbox::new();
    play_greedily(&sandbox);
    let listed = sandbox.json("train --list --count 2 --theme took-all");
    assert_eq!(column(&listed, "from_game"), json!([1, null]));

    let play_out = "train --count 1 --theme took-all --play-out";
    sandbox.answer(play_out, "4-9\n");
    assert_eq!(sandbox.json("stats")["training"]["attempts"], 0);
    sandbox
        .answer(play_out, "4-9\ntake\n")
        .shows("B took 2 boxes")
        .shows("Right! Every move was a best one. Played out, you win by 4 boxes.");
    assert_eq!(sandbox.json("stats")["training"], json!({ "attempts": 1, "solved": 1 }));
    sandbox.run("doctor");
}

#[test]
fn a_slip_late_in_a_puzzle_is_what_is_recorded() {
    let sandbox = Sandbox::new();
    sandbox.remember(Past::one_a_day([40]));
    sandbox
        .answer("train --count 1 --theme low-value --play-out", "0 0 50\n0 1 50\n")
        .shows("Not quite. You wrote 50 in row 0, column 1 (played-on).")
        .shows("Played out, you score 50.");
    let attempt = sandbox
        .run("export")
        .out
        .lines()
        .find(|line| line.contains("\"training\""))
        .unwrap()
        .to_owned();
    let attempt: Value = serde_json::from_str(&attempt).unwrap();
    assert_includes(&attempt, json!({ "answer": "0 1 50", "status": "lost" }));
    sandbox.run("doctor");
}

//! A history that several people share.

use serde_json::json;

use crate::support::{Past, Sandbox, assert_has, assert_includes, column};

/// An export from a history of its own, where the player is "me".
fn write_export(sandbox: &Sandbox, file: &str, values: &[i64]) {
    let games = Past::one_a_day(values.iter().copied());
    sandbox.write(file, games.map(|game| format!("{}\n", game.0)).collect::<String>());
}

/// "steady" wins 24 three times. "bold" wins 54 and loses 4.
fn class() -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, values) in [("steady", &[20, 20, 20][..]), ("bold", &[50, 1])] {
        write_export(&sandbox, &format!("{name}.jsonl"), values);
        sandbox.run(&format!("import {name}.jsonl --as {name}"));
    }
    sandbox
}

#[test]
fn players_are_ranked_by_points_or_by_their_best_on_a_board() {
    let sandbox = class();
    let ranking = sandbox.json("players");
    assert_includes(&ranking[0], json!({ "player": "steady", "games": 3, "won": 3, "points": 72 }));
    assert_includes(
        &ranking[1],
        json!({ "player": "bold", "won": 1, "points": 50, "share_of_par": 0.5 }),
    );
    for flags in ["--board tiny", "--by share-of-par", "--by name"] {
        let order = column(&sandbox.json(&format!("players {flags}")), "player");
        assert_eq!(order, json!(["bold", "steady"]), "{flags}");
    }
    sandbox
        .run("players --format csv")
        .shows("rank,player,games,won,points")
        .shows("2,bold,2,1,50");
    sandbox.run("players --view boards --format csv").shows("player,tiny\nsteady,24\nbold,54\n");
    sandbox.run("players --chart").shows("players.png");
}

#[test]
fn an_assisted_win_is_nobodys_best() {
    let sandbox = class();
    sandbox
        .remember(Past::one_a_day([50]).map(|game| game.with("player", "steady").with("hints", 1)));
    let ranking = sandbox.json("players --board tiny");
    assert_includes(&ranking[1], json!({ "player": "steady", "best": 24, "won_assisted": 1 }));
}

#[test]
fn importing_again_under_the_same_name_adds_nothing() {
    let counts = class().json("import bold.jsonl --as bold");
    assert_includes(&counts, json!({ "added": 0, "unchanged": 2, "conflicts": 0 }));
}

#[test]
fn many_files_are_taken_all_or_none() {
    let sandbox = Sandbox::new();
    write_export(&sandbox, "one.jsonl", &[2]);
    write_export(&sandbox, "two.jsonl", &[4, 6]);
    sandbox.write("bad.jsonl", "{\"format\":1}\n");
    sandbox.fails(1, "import one.jsonl bad.jsonl two.jsonl").tells("bad.jsonl");
    assert_eq!(sandbox.json("history"), json!([]));
    assert_eq!(sandbox.json("import one.jsonl two.jsonl one.jsonl")["added"], 3);
}

#[test]
fn an_import_warns_before_two_people_become_one() {
    let sandbox = Sandbox::new();
    write_export(&sandbox, "one.jsonl", &[2]);
    write_export(&sandbox, "two.jsonl", &[4]);
    sandbox.run("import one.jsonl --player other").tells("--player has no effect");
    sandbox.run("import two.jsonl").tells("from another history").tells("--as NAME");

    // A later export of the same history is no stranger.
    write_export(&sandbox, "later.jsonl", &[6]);
    sandbox.write("later.jsonl", sandbox.read("one.jsonl") + &sandbox.read("later.jsonl"));
    assert_eq!(sandbox.run("import later.jsonl").err, "");
}

#[test]
fn a_renamed_player_keeps_the_name_through_an_import_of_the_old_export() {
    let sandbox = class();
    sandbox.run("export before.jsonl");
    sandbox.run("players rename bold daring").shows("2 games");
    assert_includes(
        &sandbox.json("import before.jsonl"),
        json!({ "unchanged": 5, "conflicts": 0 }),
    );
    assert_eq!(column(&sandbox.json("players"), "player"), json!(["steady", "daring"]));
    assert_eq!(sandbox.json("doctor")["ok"], true);
    sandbox.fails(1, "players rename bold x").tells("there is no player bold");
}

#[test]
fn a_merge_is_asked_about() {
    let sandbox = class();
    sandbox.fails(1, "players rename bold steady").tells("--yes");
    sandbox.answer("players rename bold steady", "n\n");
    assert_eq!(column(&sandbox.json("players"), "points"), json!([72, 50]));
    sandbox.answer("players rename bold steady", "y\n");
    assert_eq!(column(&sandbox.json("players"), "points"), json!([122]));
}

#[test]
fn trends_are_for_one_player_and_every_best_can_be_listed() {
    let sandbox = Sandbox::new();
    let games = Past::one_a_day((0..24).map(|day| 2 * day)).zip(0..);
    sandbox
        .remember(games.map(|(game, day)| {
            game.with("player", format!("player-{}", day / 2 % 12 * (day % 2)))
        }));
    let all = sandbox.run("stats").out;
    assert!(!all.contains("better"), "{all}");
    assert_has(&all, "--bests");
    sandbox.run("stats --player player-0").shows("better");
    assert_eq!(
        sandbox.run("stats --bests").out.lines().filter(|line| line.starts_with("tiny")).count(),
        12
    );
}

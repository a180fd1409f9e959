//! Pins the games and boards that a seed gives, which must never change. Unless a test says
//! otherwise, the values come from a second implementation of the scheme in `docs/formats.md`, and
//! not from this program.

use serde_json::{Value, json};

use crate::support::{Sandbox, assert_includes, column, typed};

/// Writes a game of dots and boxes as its first player and its moves, such as `B: 0-1 7-8`.
fn starter_and_moves(game: &Value) -> String {
    let moves = column(&game["moves"], "move");
    let moves: Vec<_> = moves.as_array().unwrap().iter().filter_map(Value::as_str).collect();
    format!("{}: {}", game["first"].as_str().unwrap(), moves.join(" "))
}

#[test]
fn the_ais_moves_and_the_next_games_seed_are_pinned() {
    let pinned = [
        (0_u64, ["3 2 30", "0 0 17", "2 1 16"], 2_942_018_053_452_584_u64),
        (42, ["2 0 7", "3 0 27", "2 3 27"], 4_548_707_519_481_331),
        (9_007_199_254_740_991, ["3 0 7", "3 1 19", "0 1 31"], 3_464_845_131_728_838),
    ];
    for (seed, answers, next_seed) in pinned {
        let sandbox = Sandbox::new();
        let play = format!("play --style ai --board 1 --seed {seed}");
        sandbox.answer(&play, "0 0 0\n0 0 0\n0 0 0\n99\ny\n");
        let expected = answers.map(|answer| format!("0 0 0\n{answer}\n")).concat();
        assert_eq!(typed(&sandbox.json("show 1")["moves"]), expected);
        assert_eq!(sandbox.json("show 2")["seed"], next_seed);
    }
}

#[test]
fn new_boards_are_pinned() {
    let sandbox = Sandbox::new();
    let board = |level| sandbox.run(&format!("boards new --size 4 --difficulty {level} --seed 7"));
    assert_eq!(board("easy").out, "4\n4,9,3,6\n9,1,5,0\n6,6,2,6\n2,0,3,9\n");
    assert_eq!(board("hard").out, "4\n51,28,4,7\n16,30,95,15\n70,32,70,97\n37,73,7,45\n");
}

#[test]
fn daily_boards_are_pinned() {
    let pinned = [
        ("2024-02-29", [38, 39, 23, 46, 35, 45], [24, 37, 4, 38, 22, 5], 185),
        ("2026-12-24", [45, 21, 18, 40, 5, 0], [36, 34, 37, 24, 8, 30], 139),
        ("2036-01-01", [9, 2, 30, 4, 9, 30], [28, 8, 39, 11, 25, 50], 188),
    ];
    for (date, first_row, last_row, par) in pinned {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("daily --date {date}"));
        let game = sandbox.json("show 1");
        let board = &game["initial_board"];
        assert_eq!([&board[0], &board[5]], [&json!(first_row), &json!(last_row)]);
        assert_includes(&game, json!({ "par": par, "style": "solo" }));
    }
}

#[test]
fn the_coin_flip_and_the_random_player_are_pinned() {
    let sandbox = Sandbox::new();
    sandbox.answer("dots play --size 3 --opponent random --seed 42", "7 8\n");
    assert_eq!(starter_and_moves(&sandbox.json("show 1")), "B: 0-1 7-8 1-4");
}

#[test]
fn simulated_games_are_pinned() {
    let sandbox = Sandbox::new();
    sandbox.run("dots simulate --size 3 --seed 7 --rounds 2000");
    sandbox.run("dots simulate --size 13 --seed 7 --rounds 3");
    let game = |which: &str| starter_and_moves(&sandbox.json(&format!("show {which}")));
    assert_eq!(game("1"), "A: 0-3 5-8 7-8 2-5 4-7 6-7 3-6 3-4 1-2 0-1 4-5 1-4");
    assert_eq!(game("1 --round 1"), "B: 5-8 0-1 0-3 1-2 1-4 2-5 4-7 6-7 3-4 4-5 7-8 3-6");
    assert_eq!(game("1 --round 2000"), "A: 4-7 3-4 4-5 2-5 6-7 1-2 5-8 7-8 3-6 1-4 0-1 0-3");
    assert!(game("2 --round 3").starts_with("A: 31-32 44-45 129-142 160-161 71-72 30-43 "));
}

#[test]
fn the_openings_of_a_match_are_pinned() {
    let sandbox = Sandbox::new();
    sandbox.run("dots match easy random --size 4 --games 4 --opening 6 --seed 7");
    let game = |round: u32| starter_and_moves(&sandbox.json(&format!("show 1 --round {round}")));
    assert!(game(1).starts_with("A: 2-3 5-6 9-10 12-13 0-4 7-11 "));
    assert!(game(4).starts_with("B: 8-9 2-6 3-7 8-12 10-14 11-15 "));
}

/// These are the games that the first release played, which every later one has to repeat.
#[test]
fn the_games_of_medium_and_hard_are_pinned() {
    const OPENING: &str = "A: 12-17 13-14 21-22 2-7 3-8 7-12 23-24 4-9 22-23 5-6 15-20 16-21 18-19 \
                           10-11 11-12 1-6 10-15 12-13 9-14";
    let pinned = [
        (
            "medium",
            "0-5 0-1 19-24 18-23 6-11 5-10 6-7 1-2 8-13 7-8 8-9 2-3 3-4 17-22 17-18 13-18 14-19 \
             16-17 11-16 15-16 20-21",
            [[6, 43], [38, 11], [19, 30], [28, 21], [16, 33], [25, 24]],
        ),
        (
            "hard",
            "19-24 18-23 0-5 0-1 6-11 5-10 1-2 6-7 8-13 8-9 3-4 2-3 7-8 17-22 16-17 11-16 17-18 \
             13-18 14-19 15-16 20-21",
            [[39, 10], [35, 14], [27, 22], [21, 28], [40, 9], [27, 22]],
        ),
    ];
    for (level, ending, scores) in pinned {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("dots match {level} {level} --size 5 --games 1 --seed 11"));
        sandbox.run(&format!("dots match {level} {level} --size 8 --games 6 --seed 11"));
        assert_eq!(
            starter_and_moves(&sandbox.json("show 1 --round 1")),
            format!("{OPENING} {ending}")
        );
        assert_eq!(sandbox.json("show 2")["scores"], json!(scores));
    }
}

#[test]
fn any_64_bit_integer_is_a_seed() {
    let sandbox = Sandbox::new();
    let simulate = |seed: &str| {
        let mut report = sandbox.json(&format!("dots simulate --size 4 --rounds 50 --seed {seed}"));
        report["id"].take();
        report
    };
    // These are the low 53 bits of SplitMix64's output function, as a Python script gives them.
    let cases = [
        ("-7", 7_936_382_063_146_739_u64),
        ("-9223372036854775808", 684_606_945_667_466_u64),
        ("9007199254740992", 3_580_262_363_007_228_u64),
        ("18446744073709551615", 4_598_144_520_928_635_u64),
    ];
    for (typed, stored) in cases {
        assert_eq!(simulate(typed)["seed"], stored);
        assert_eq!(simulate(typed), simulate(&stored.to_string()));
    }
    sandbox.answer("dots simulate", "3\n-7\n10\n").shows("Game");
}

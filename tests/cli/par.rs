//! Par, hints, undo and the review of an Even/Odd game.

use serde_json::{Value, json};

use crate::support::{Sandbox, assert_includes, column, project_text, typed};

#[test]
fn par_and_the_fewest_turns_are_those_of_the_reference_boards() {
    let sandbox = Sandbox::new();
    for line in project_text("tests/data/even-odd-par.jsonl").lines() {
        let expected: Value = serde_json::from_str(line).unwrap();
        assert_includes(&sandbox.solve(&expected["cells"]), expected);
    }
}

#[test]
fn the_moves_of_solve_score_par_on_every_built_in_board() {
    let sandbox = Sandbox::new();
    for number in 0..4 {
        let solution = sandbox.json(&format!("solve {number}"));
        assert_ne!(solution["min_turns"], 0);
        let play = format!("play --style solo --board {number}");
        sandbox.answer(&play, &(typed(&solution["moves"]) + "99\nn\n"));
        assert_includes(
            &sandbox.json("history")[0],
            json!({ "status": "won", "points": solution["par"] }),
        );
    }
}

#[test]
fn an_odd_side_has_no_par_and_solve_says_why() {
    let sandbox = Sandbox::new();
    sandbox.write("odd.csv", "1,2,3\n4,5,6\n7,8,9\n");
    sandbox.run("solve odd.csv").shows("rows make the total even, columns odd");
    assert_includes(
        &sandbox.json("solve odd.csv"),
        json!({ "winnable": false, "par": null, "min_turns": null, "moves": [] }),
    );
}

#[test]
fn a_hint_gives_a_move_then_says_to_stop() {
    let sandbox = Sandbox::new();
    sandbox
        .play_tiny("hint\n0 0 50\nhint\n99\nn\n")
        .shows("Write 50 in row 0, column 0: it mends row 0 and column 0, and adds 50")
        .shows("Stop now");
    assert_eq!(sandbox.json("show 1")["assisted"], true);
}

#[test]
fn a_hint_says_when_the_game_can_no_longer_be_won() {
    // Both rows are then odd, and one turn is left.
    Sandbox::new().play_tiny("1 1 2\nhint\n").shows("can no longer be won");
}

#[test]
fn undo_takes_back_the_ais_answer_too_and_never_rolls_again() {
    let sandbox = Sandbox::new();
    sandbox
        .answer("play --style ai --board 1 --seed 42", "undo\n0 0 1\nundo\n1 1 2\n99\nn\n")
        .tells("no turn to undo");
    let game = sandbox.json("show 1");
    assert_eq!(typed(&game["moves"]), "1 1 2\n2 0 7\n");
    assert_eq!(typed(&game["undone"]), "0 0 1\n");
    assert_includes(&game, json!({ "turns": 1, "assisted": true }));
}

#[test]
fn only_a_better_win_without_help_is_a_personal_best() {
    let sandbox = Sandbox::new();
    sandbox.play_tiny("0 0 20\n99\nn\n").shows("You scored 24 of par 54.\n");
    sandbox.play_tiny("hint\n0 0 50\n99\nn\n").shows("sets no best");
    sandbox.play_tiny("0 0 18\n99\nn\n").shows("Your best on this board is 24");

    sandbox.write("renamed.csv", sandbox.read("tiny.csv"));
    sandbox.answer("play --style solo --board renamed.csv", "0 0 30\n99\nn\n").shows("(was 24)");
}

#[test]
fn the_review_names_what_a_turn_cost_and_what_would_have_kept_it() {
    let sandbox = Sandbox::new();
    // After 40 at 0,0 the best is (40 + 50) / 2 = 45, where par was 54.
    sandbox
        .play_tiny("0 0 40\n0 1 50\nn\n")
        .shows("Costliest mistake: turn 1 wrote too small a value, which cost 9 points");
    sandbox.run("show 1").shows("45 is left in reach. 50 there adds 50, and keeps 54.");
    assert_eq!(column(&sandbox.json("show 1")["moves"], "cost"), json!([9, 0]));
}

#[test]
fn a_new_board_can_be_chosen_at_the_board_prompt() {
    let sandbox = Sandbox::new();
    sandbox.answer("play --style solo --seed 7", "new 4 hard\n99\nn\n");
    let printed = sandbox.json("boards new --size 4 --difficulty hard --seed 7");
    sandbox.run("play --style solo --seed 7 --board 'new 4 hard'");
    for id in [1, 2] {
        assert_eq!(sandbox.json(&format!("show {id}"))["initial_board"], printed["cells"]);
    }
}

/// The richest crossing each time, with ties going to the first.
#[test]
fn on_an_expert_board_the_competent_method_falls_clearly_short_of_par() {
    let sandbox = Sandbox::new();
    for (size, seed) in [2, 4, 6].into_iter().flat_map(|size| (1..=4).map(move |seed| (size, seed)))
    {
        let board =
            sandbox.json(&format!("boards new --size {size} --difficulty expert --seed {seed}"));
        let mut cells: Vec<Vec<i64>> = serde_json::from_value(board["cells"].clone()).unwrap();
        let turns = board["min_turns"].as_i64().unwrap();
        for _ in 0..turns {
            let rank = |&(row, col): &(usize, usize)| {
                let mended = cells[row].iter().sum::<i64>() % 2 + 1
                    - cells.iter().map(|cells| cells[col]).sum::<i64>() % 2;
                (-mended, if cells[row][col] % 2 == 1 { -50 } else { cells[row][col] })
            };
            let (row, col) =
                (0..size * size).map(|cell| (cell / size, cell % size)).min_by_key(rank).unwrap();
            cells[row][col] = 49 + cells[row][col] % 2;
        }
        let (points, par) = (
            cells.concat().iter().filter(|&value| value % 2 == 0).sum::<i64>() / turns,
            board["par"].as_i64().unwrap(),
        );
        assert!(points + 10 <= par && 10 * points <= 9 * par, "{points} of {par}: {board}");
    }
}

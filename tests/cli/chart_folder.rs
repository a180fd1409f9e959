//! `chart --all` keeps its folder true, and touches nothing that is not its own.

use std::fs;

use crate::support::{Past, Sandbox};

const DRAW: &str = "chart --all --out site --format svg";

fn drawn() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.remember(Past::one_a_day([2, 4]));
    // Two games, their sessions, and three charts of all time.
    sandbox.run(DRAW).shows("Drew 7 charts");
    sandbox
}

#[test]
fn only_what_is_missing_or_changed_is_drawn_again() {
    let sandbox = drawn();
    sandbox.run(DRAW).shows("Drew 0 charts").shows("7 up to date");
    let picture = sandbox.read("site/game-1.svg");
    fs::remove_file(sandbox.path("site/game-1.svg")).unwrap();
    sandbox.write("site/game-2.svg", "<svg>as the first release drew it</svg>");
    sandbox.run(DRAW).shows("Drew 2 charts");
    assert_eq!(sandbox.read("site/game-1.svg"), picture);
    sandbox.run(&format!("{DRAW} --force")).shows("Drew 7 charts");

    sandbox.run("players rename me renamed");
    sandbox.run(DRAW);
    assert!(sandbox.read("site/game-1.svg").contains("renamed"));
}

#[test]
fn a_game_that_went_on_is_drawn_again() {
    let sandbox = Sandbox::new();
    sandbox.play_tiny("0 0 50\n");
    sandbox.run(DRAW);
    sandbox.answer("resume", "99\n");
    sandbox.run(DRAW);
    assert!(sandbox.read("site/game-1.svg").contains("Won"));
}

#[test]
fn pictures_of_what_is_gone_are_removed_and_nothing_else() {
    let sandbox = drawn();
    sandbox.play_one_box("");
    sandbox.run(DRAW);
    sandbox.write("site/favourite.svg", sandbox.read("site/game-3.svg"));
    sandbox.write("site/game-99.svg", "<svg>the user's own</svg>");
    sandbox.run("delete 2 3 --yes");
    sandbox.run(DRAW).shows("removed");
    let left = "all-time.svg calendar.svg favourite.svg game-1.svg game-99.svg index.html \
                session-1.svg share-of-par.svg";
    assert_eq!(sandbox.files_in("site").join(" "), left);
    assert!(!sandbox.read("site/index.html").contains("dots.svg"));

    sandbox.run("delete 1 --yes");
    sandbox.run(DRAW);
    assert_eq!(sandbox.files_in("site"), ["favourite.svg", "game-99.svg"]);
}

#[test]
fn what_a_filter_leaves_out_is_not_gone() {
    let sandbox = drawn();
    sandbox.run(&format!("{DRAW} --since 2021-03-02"));
    assert!(sandbox.path("site/game-1.svg").exists());
}

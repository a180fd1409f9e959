//! Tests the PNG and SVG charts, and the HTML page that gathers them.

use std::fs;
use std::io::Cursor;

use crate::support::{Past, Sandbox, assert_has, plotted};

/// Returns every piece of text in the chart `STEM.svg`, starting with its title.
pub fn texts_of(sandbox: &Sandbox, stem: &str) -> Vec<String> {
    let svg = sandbox.read(&format!("data/charts/{stem}.svg"));
    let document = roxmltree::Document::parse(&svg).unwrap();
    let nodes = document.descendants().filter(|node| node.has_tag_name("text"));
    nodes.filter_map(|node| Some(node.text()?.trim().to_owned())).collect()
}

/// Asserts that a series has the expected values. They are read from pixel positions, so a small
/// error is allowed.
#[track_caller]
pub fn assert_plotted(sandbox: &Sandbox, stem: &str, [axis, series]: [&str; 2], expected: &[f64]) {
    let found = plotted::values(&sandbox.read(&format!("data/charts/{stem}.svg")), axis, series);
    let largest = expected.iter().fold(0.0, |largest, value| value.abs().max(largest));
    let tolerance = largest / 30.0 + 0.5;
    let is_near =
        found.iter().zip(expected).all(|(found, value)| (found - value).abs() <= tolerance);
    assert!(found.len() == expected.len() && is_near, "{series}: {found:?} for {expected:?}");
}

#[test]
fn a_games_chart_plots_the_moves_that_were_made() {
    let sandbox = Sandbox::new();
    sandbox.answer("play --style solo --board 1", "0 0 10\n0 1 40\n1 1 25\n99\nn\n");
    sandbox.run("chart 1 --format svg");
    assert_plotted(&sandbox, "game-1", ["Value written", "Player's value"], &[10.0, 40.0, 25.0]);
}

#[test]
fn the_all_time_charts_plot_the_results_in_the_history() {
    let sandbox = Sandbox::new();
    sandbox.remember(Past::one_a_day([50, 1, 14, 32]));
    sandbox.run("chart --format svg");
    assert_plotted(&sandbox, "all-time", ["Points", "Won"], &[54.0, 18.0, 36.0]);
    assert_plotted(&sandbox, "all-time", ["Points", "Lost"], &[-4.0]);
    assert_plotted(&sandbox, "all-time", ["Seconds", "Seconds (right axis)"], &[2.5; 4]);
    assert_plotted(&sandbox, "all-time", ["Running total"; 2], &[54.0, 50.0, 68.0, 104.0]);
}

#[test]
fn a_simulations_chart_plots_the_stored_counts() {
    let sandbox = Sandbox::new();
    sandbox.run("dots simulate --size 3 --seed 1 --rounds 200");
    sandbox.run("chart 1 --format svg");
    let database = sandbox.database();
    let sql = "SELECT total(rounds) FROM simulation_counts GROUP BY boxes ORDER BY boxes";
    let mut query = database.prepare(sql).unwrap();
    let counts: Vec<f64> = query.query_map([], |row| row.get(0)).unwrap().flatten().collect();
    assert_plotted(&sandbox, "game-1", ["Rounds", "Rounds with that score"], &counts);
}

#[test]
fn the_chart_after_a_game_is_drawn_again_from_the_database_alone() {
    let sandbox = Sandbox::new();
    sandbox.answer("play --style ai --board tiny.csv", "0 0 50\n99\nn\n");
    let pictures =
        || ["game-1", "session-1"].map(|stem| sandbox.bytes(&format!("data/charts/{stem}.png")));
    let after_play = pictures();
    fs::remove_dir_all(sandbox.path("data/charts")).unwrap();
    fs::remove_file(sandbox.path("tiny.csv")).unwrap();
    sandbox.run("chart --all");
    assert!(pictures() == after_play);
}

#[test]
fn a_png_can_be_decoded_and_has_its_title_drawn() {
    let sandbox = Sandbox::new();
    sandbox.play_tiny("99\nn\n");
    let bytes = Cursor::new(sandbox.bytes("data/charts/game-1.png"));
    let mut reader = png::Decoder::new(bytes).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    assert_eq!((frame.width, frame.height), (1200, 700));
    let title_rows = &pixels[..55 * frame.line_size];
    let dark_in_title = title_rows.iter().filter(|&&channel| channel < 100);
    assert!(dark_in_title.count() > 1000);
}

#[test]
fn a_games_chart_names_the_game_its_axes_and_its_series() {
    let sandbox = Sandbox::new();
    sandbox.answer("play --style ai --board 1", "0 0 1\n0 0 2\n0 0 3\n99\nn\n");
    sandbox.run("chart 1 --format svg");
    let texts = texts_of(&sandbox, "game-1");
    let title = "Game 1: Even/Odd on board1 (4×4, AI)";
    for text in [
        title,
        "Turn",
        "Seconds",
        "Player's value",
        "AI's value",
        "3",
        "The final board",
        "% chance to win",
    ] {
        assert!(texts.iter().any(|found| found == text), "{text} in {texts:?}");
    }
    assert_eq!(texts.iter().filter(|found| *found == "Value written").count(), 1);
}

#[test]
fn chart_all_draws_every_kind_of_entry_and_links_each_from_the_index() {
    let sandbox = Sandbox::new();
    sandbox.play_tiny("0 0 50\n99\nn\n");
    sandbox.play_one_box("");
    sandbox.run("dots simulate --size 3 --seed 1 --rounds 5");
    sandbox.run("dots match easy random --size 3 --games 2");
    sandbox.run("chart --all --out site --format svg");

    let index = sandbox.read("site/index.html");
    for stem in ["all-time", "all-time-dots"] {
        assert_has(&sandbox.read(&format!("site/{stem}.svg")), "</svg>");
        assert_has(&index, &format!("href=\"{stem}.svg\""));
    }
    let (_, table) = index.split_once("<tbody>").unwrap();
    let offsets = ["game-4", "game-3", "game-2", "game-1"].map(|stem| {
        assert_has(&sandbox.read(&format!("site/{stem}.svg")), "</svg>");
        assert_has(&sandbox.read(&format!("site/{stem}.html")), &format!("href=\"{stem}.svg\""));
        table.find(&format!("href=\"{stem}.html\"")).unwrap()
    });
    assert!(offsets.is_sorted());
    assert_has(&index, "<h1>Your games</h1>");
    assert!(!index.contains("all players") && !index.contains("class=\"players"));
    assert!(!index.contains("http"));
}

/// A PNG is drawn from the SVG with each opacity applied to the fill alone, so it would show a
/// translucent line as an opaque one.
#[test]
fn only_fills_are_translucent() {
    let sandbox = Sandbox::with_sample_history();
    sandbox.run("chart --all --out site --format svg");

    let mut translucent_shapes = 0;
    for name in sandbox.files_in("site").iter().filter(|name| name.ends_with(".svg")) {
        let svg = sandbox.read(&format!("site/{name}"));
        for node in roxmltree::Document::parse(&svg).unwrap().descendants() {
            if node.attribute("opacity").is_some_and(|opacity| opacity != "1") {
                assert_eq!(node.attribute("stroke").unwrap_or("none"), "none", "in {name}");
                translucent_shapes += 1;
            }
        }
    }
    assert!(translucent_shapes > 0);
}

#[test]
fn many_games_are_grouped_and_the_chart_says_how() {
    for (games, legend) in [
        (30, "Won"),
        (400, "Mean of a week's games, won or lost"),
        (1500, "Mean of a month's games, won or lost"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.remember(Past::one_a_day(vec![2; games]));
        sandbox.run("chart --format svg");
        let texts = texts_of(&sandbox, "all-time");
        let bar_legends: Vec<_> =
            texts.iter().filter(|text| *text == "Won" || text.starts_with("Mean of")).collect();
        assert_eq!(bar_legends, [legend]);
        assert!(texts.iter().any(|text| text.contains("2021")), "{texts:?}");
    }
}

#[test]
fn filters_choose_what_is_drawn() {
    let sandbox = Sandbox::new();
    sandbox.remember(Past::one_a_day([50, 1]));
    sandbox.run("chart --all --status won --format svg");
    assert_has(&texts_of(&sandbox, "all-time").join("\n"), "1 game, 1 won, +54 in total");
    assert!(!sandbox.path("data/charts/game-2.svg").exists());
}

#[test]
fn a_game_is_recorded_even_if_its_chart_cannot_be_written() {
    let sandbox = Sandbox::new();
    sandbox
        .answer("play --style solo --board tiny.csv --out tiny.csv/charts", "0 0 50\n99\nn\n")
        .tells("The game is recorded");
    assert_eq!(sandbox.json("show 1")["points"], 54);
    sandbox.fails(1, "chart 1 --out tiny.csv/charts").tells("cannot write");
}

#[test]
fn an_index_of_the_users_own_is_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.remember(Past::one_a_day([2]));
    sandbox.write("site/index.html", "mine");
    sandbox.fails(1, "chart --all --out site").tells("left alone");
    assert_eq!(sandbox.read("site/index.html"), "mine");
}

#[test]
fn a_session_that_a_filter_empties_is_reported_and_not_drawn() {
    let sandbox = Sandbox::new();
    sandbox.remember(Past::one_a_day([2]));
    sandbox.run("chart --session 1 --game dots").shows("No games match");
    sandbox.run("chart --session 1").shows("session-1.png");
    sandbox.fails(1, "chart --session 2").tells("there is no session 2");
}

#[test]
fn a_filtered_chart_names_its_filter() {
    let sandbox = Sandbox::new();
    sandbox.remember(Past::one_a_day([2]));
    let subtitle = |arguments: &str| {
        sandbox.run(&format!("chart --session 1 --format svg {arguments}"));
        texts_of(&sandbox, "session-1")[2].clone()
    };
    assert_has(&subtitle("--status won"), "status won");
    assert!(!subtitle("").contains("status"));
}

#[test]
fn an_unfinished_game_of_dots_is_reviewed_in_its_chart_only_once_that_is_asked_for() {
    let sandbox = Sandbox::new();
    sandbox.answer("dots play --size 2 --opponent human --first A", "0 1\n0 2\n");
    sandbox.run("chart 1 --format svg");
    let has_text =
        |text: &str| texts_of(&sandbox, "game-1").iter().any(|found| found.contains(text));
    assert!(has_text("The final grid: A 0, B 0") && !has_text("with best play"));
    sandbox.run("show 1 --review");
    sandbox.run("chart --all --format svg");
    assert!(has_text("with best play"));
}

#[test]
fn the_charts_of_progress_name_each_player() {
    let sandbox = Sandbox::new();
    let games = Past::one_a_day([2, 4, 6, 8]).zip(["first", "second"].into_iter().cycle());
    sandbox.remember(games.map(|(game, name)| game.with("player", name)));
    sandbox.run("chart --format svg");
    for stem in ["share-of-par", "all-time"] {
        let texts = texts_of(&sandbox, stem);
        for name in ["first", "second"] {
            assert!(texts.iter().any(|text| text == name));
        }
    }
}

#[test]
fn a_name_in_any_script_is_drawn_and_one_that_no_font_has_is_reported() {
    let draw = |name: &str| {
        let sandbox = Sandbox::new();
        sandbox.remember(Past::one_a_day([2]).map(|game| game.with("player", name)));
        sandbox.run("players --chart");
        sandbox.run("chart 1")
    };
    for name in ["a अर्जुन", "क्षत्रिय b 王", "สมชาย"] {
        draw(name).shows("game-1.png");
    }
    // Unicode has assigned no characters in this plane, so no font has this one.
    draw("\u{50000}").tells("no font");
    assert!(!draw("Ζωή").err.contains("no font"));
}

#[test]
fn a_right_to_left_name_does_not_reorder_the_date_after_it() {
    let sandbox = Sandbox::new();
    sandbox.remember(Past::one_a_day([2]).map(|game| game.with("player", "שלום")));
    sandbox.run("chart 1 --format svg");
    // The left-to-right mark keeps the digits that follow from being laid out as part of the name.
    assert_has(&texts_of(&sandbox, "game-1")[2], "שלום\u{200e}");
}

//! Charts, shown in the terminal.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::*;

const SIXEL: Window = Window { identity: "\x1b[?63;1;4c", ..USUAL };
const SIXEL_START: &str = "\x1bP";

fn with_a_game() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.answer(BOARD_1, "0 3 50\n1 1 10\n2 2 49\n99\n");
    sandbox
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split_once(start)
        .unwrap_or_else(|| panic!("no {start:?} in {text:?}"))
        .1
        .split(end)
        .next()
        .unwrap()
}

/// A picture has 17 of the 24 rows, at the 16 pixels a row of a terminal that does not say.
fn assert_is_a_fitting_png(base64: &str) {
    let bytes = BASE64_STANDARD.decode(base64).unwrap();
    let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
    let frame = reader.next_frame(&mut vec![0; reader.output_buffer_size().unwrap()]).unwrap();
    assert!(frame.height.abs_diff(17 * 16) <= 1 && frame.width <= 80 * 8, "{frame:?}");
}

#[test]
fn a_terminal_that_offers_sixel_gets_the_chart_after_a_game_and_after_the_session() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.terminal_in(SIXEL, BOARD_1);
    let received = terminal.at("to end)", "0 3 50\r99\rn\r").exits(0).received();
    assert_eq!(received.matches(SIXEL_START).count(), 2);
    let sixel = format!("{SIXEL_START}{}\x1b\\", between(&received, SIXEL_START, "\x1b\\"));
    let picture = icy_sixel::SixelImage::decode(sixel.as_bytes()).unwrap();
    let is_the_charts_blue = |pixel: &[u8]| pixel[2] > 150 && pixel[0] < 80;
    assert!(picture.width > 400 && picture.pixels.chunks(4).any(is_the_charts_blue));
}

#[test]
fn kitty_and_iterm_get_a_whole_png() {
    let sandbox = with_a_game();
    let kitty = Window { identity: "\x1b_Gi=31;OK\x1b\\\x1b[?62c", ..USUAL };
    let received = sandbox.terminal_in(kitty, "chart 1").exits(0).received();
    let chunks = received.split("\x1b_G").filter(|chunk| chunk.contains("m="));
    assert_is_a_fitting_png(&chunks.map(|chunk| between(chunk, ";", "\x1b")).collect::<String>());

    let iterm = Window { setup: "export TERM_PROGRAM=iTerm.app", ..USUAL };
    let received = sandbox.terminal_in(iterm, "chart 1").exits(0).received();
    assert_is_a_fitting_png(between(
        between(&received, "\x1b]1337;File=inline=1", "\x07"),
        ":",
        "\x07",
    ));
}

#[test]
fn the_flag_and_the_variable_overrule_the_terminal() {
    let sandbox = with_a_game();
    let has_sixel = |window, arguments| {
        sandbox.terminal_in(window, arguments).exits(0).received().contains(SIXEL_START)
    };
    assert!(has_sixel(USUAL, "chart 1 --pictures sixel"));
    assert!(!has_sixel(Window { setup: "export EVENODD_PICTURES=off", ..SIXEL }, "chart 1"));
    assert!(!has_sixel(SIXEL, "chart 1 --plain"));
    assert!(!sandbox.run("chart 1 --pictures sixel").out.contains('\x1b'));
    sandbox.fails(2, "chart 1 --pictures jpeg");
}

#[test]
fn a_terminal_that_answers_nothing_gets_a_text_chart_and_a_link() {
    let sandbox = with_a_game();
    let mut terminal = sandbox.terminal_in(Window { identity: "", ..USUAL }, "chart 1");
    let address =
        format!("\x1b]8;;file://{}\x1b\\", sandbox.path("data/charts/game-1.png").display());
    assert_has(&terminal.exits(0).received(), &address);
    // From 50 down to 10 and up to 49, with a line through every row between.
    let text = terminal.text();
    let rows: Vec<&str> = between(&text, "Player's value\n", "Seconds").lines().collect();
    assert_eq!(
        rows.iter().map(|row| row.matches('●').count()).take(6).collect::<Vec<_>>(),
        [2, 0, 0, 0, 1, 0],
        "{text}"
    );
    assert!(rows[1..4].iter().all(|row| row.contains(|c| ('⠁'..='⣿').contains(&c))), "{text}");
}

#[test]
fn looking_for_pictures_leaves_typed_keys_to_the_shell() {
    let sandbox = with_a_game();
    let mut terminal = sandbox
        .script_in(SIXEL, r#"read -r go; "$EVENODD" chart 1; read -r rest; echo "left: $rest""#);
    terminal.press("go\nmy keys\n").exits(0).sees("left: my keys\n");
}

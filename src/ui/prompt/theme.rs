//! Prompts, menu items and answers, as dialoguer's themes draw them.

use std::fmt;

use dialoguer::theme::{ColorfulTheme, SimpleTheme, Theme};

use crate::ui::terminal;

pub fn prompt(question: &str) -> String {
    drawn(|theme, out| theme.format_input_prompt(out, question, None))
}

pub fn answered(question: &str, answer: &str) -> String {
    drawn(|theme, out| theme.format_input_prompt_selection(out, question, answer))
}

pub fn item(label: &str) -> String {
    drawn(|theme, out| theme.format_select_prompt_item(out, label, false))
}

pub fn chosen_item(label: &str) -> String {
    drawn(|theme, out| theme.format_select_prompt_item(out, label, true))
}

fn drawn(draw: impl FnOnce(&dyn Theme, &mut String) -> fmt::Result) -> String {
    let mut text = String::new();
    // Writing to a string cannot fail.
    let _ = if terminal::has_keys() {
        draw(&for_any_background(), &mut text)
    } else {
        draw(&SimpleTheme, &mut text)
    };
    text
}

/// The usual cyan and green are too pale on white.
fn for_any_background() -> ColorfulTheme {
    let ink = |colour| console::Style::new().for_stderr().color256(colour);
    ColorfulTheme {
        active_item_style: ink(32).bold(),
        values_style: ink(29),
        ..ColorfulTheme::default()
    }
}

//! Questions and answers: menus and prompts in a terminal, one answer a line anywhere else.
//!
//! Every question gives `None` when the input has ended, or it is left with `quit` or Escape.

use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Read, Write};

use anyhow::{Result, ensure};
use console::{Term, style};
use dialoguer::Select;
use dialoguer::theme::{ColorfulTheme, SimpleTheme, Theme};

use crate::text::{printable, shortened};
use crate::ui::command::Request;
use crate::ui::output::note;

const LONGEST_LINE: u64 = 1_000_000;

/// Whether a person is typing.
pub fn is_interactive() -> bool {
    io::stdin().is_terminal() && io::stderr().is_terminal()
}

/// Whether the terminal can redraw a menu.
pub fn has_menus() -> bool {
    is_interactive() && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// Asks until `parse` accepts the answer, giving its reason each time it does not.
pub fn ask<T, E: Display>(
    prompt: &str,
    mut parse: impl FnMut(&str) -> Result<T, E>,
) -> Result<Option<T>> {
    while let Some(answer) = read_answer(prompt)? {
        match parse(&answer) {
            Ok(value) => return Ok(Some(value)),
            Err(_) if Request::find(&answer) == Some(Request::Quit) => break,
            Err(_) if answer.contains('\x1b') => {
                refuse("arrow keys do not edit here: use Backspace")
            }
            Err(reason) => refuse(reason),
        }
    }
    Ok(None)
}

/// A flag skips its question.
pub fn unless_given<T>(
    flag: Option<T>,
    ask: impl FnOnce() -> Result<Option<T>>,
) -> Result<Option<T>> {
    flag.map_or_else(ask, |value| Ok(Some(value)))
}

pub fn refuse(reason: impl Display) {
    let reason = printable(&format!("{reason:#}"));
    note(format!("{} {}.", style("Try again:").for_stderr().red(), reason.trim_end_matches('.')));
}

pub fn confirm(question: &str) -> Result<Option<bool>> {
    ask(&format!("{question} (y/n)"), |answer| match answer.to_lowercase().as_str() {
        "y" | "yes" => Ok(true),
        "n" | "no" | "q" | "quit" => Ok(false),
        _ => Err("answer y or n"),
    })
}

/// Only for terminals that [`has_menus`].
pub fn menu<T>(
    prompt: &str,
    choices: impl IntoIterator<Item = (String, T)>,
    default: usize,
) -> Result<Option<T>> {
    let (labels, values): (Vec<String>, Vec<T>) = choices.into_iter().unzip();
    let theme = theme();
    let select =
        Select::with_theme(theme.as_ref()).with_prompt(prompt).items(&labels).default(default);
    let chosen = select.interact_on_opt(&Term::stderr()).map_err(io::Error::from)?;
    Ok(chosen.and_then(|index| values.into_iter().nth(index)))
}

/// A menu where there can be one, and otherwise a typed answer with `options` in its prompt.
pub fn choose<T, E: Display>(
    [prompt, options]: [&str; 2],
    choices: impl IntoIterator<Item = (String, T)>,
    default: usize,
    parse: impl FnMut(&str) -> Result<T, E>,
) -> Result<Option<T>> {
    if has_menus() {
        menu(prompt, choices, default)
    } else {
        ask(&format!("{prompt} ({options})"), parse)
    }
}

fn theme() -> Box<dyn Theme> {
    if has_menus() { Box::new(ColorfulTheme::default()) } else { Box::new(SimpleTheme) }
}

/// dialoguer draws the prompt, but the line is read here: its own reader cannot see Ctrl-D and
/// sets no limit on a line's length.
fn read_answer(prompt: &str) -> Result<Option<String>> {
    let mut drawn = String::new();
    theme().format_input_prompt(&mut drawn, prompt, None)?;
    let _ = io::stderr().write_all(drawn.as_bytes());

    let mut line = Vec::new();
    let length = io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut line)?;
    let answer = String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_owned();
    if !io::stdin().is_terminal() || length == 0 {
        // Nothing echoed the answer, so finish the line as a terminal would have.
        note(shortened(&answer, 60));
    }
    ensure!(
        (length as u64) < LONGEST_LINE,
        "a line of standard input is over 1 MB long, which is no answer. Give one answer a line; \
         `evenodd resume` goes on with a game that was under way."
    );
    Ok((length > 0).then_some(answer))
}

//! Questions and answers: menus and prompts in a terminal, one answer a line anywhere else.
//!
//! Every question gives `None` when the input has ended, or it is left with `quit` or Escape.

use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Read, Write};

use anyhow::{Result, ensure};
use console::style;

use super::menu::{self, Answer};
use super::theme;
use crate::text::{printable, shortened};
use crate::ui::command::Request;
use crate::ui::output::{fit_for, note};
use crate::ui::terminal;

const LONGEST_LINE: u64 = 1_000_000;

/// Asks until `parse` accepts the answer, giving its reason each time it does not.
pub fn ask<T, E: Display>(
    prompt: &str,
    parse: impl FnMut(&str) -> Result<T, E>,
) -> Result<Option<T>> {
    menu(prompt, [], 0, parse)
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
    ask(&format!("{question} (y/n)"), yes_or_no)
}

pub fn yes_or_no(answer: &str) -> Result<bool, &'static str> {
    match answer.to_lowercase().as_str() {
        "y" | "yes" => Ok(true),
        "n" | "no" | "q" | "quit" => Ok(false),
        _ => Err("answer y or n"),
    }
}

/// Like [`ask`], with `choices` to pick from too, where the terminal gives keys.
pub fn menu<T, E: Display>(
    prompt: &str,
    choices: impl IntoIterator<Item = (String, T)>,
    default: usize,
    mut parse: impl FnMut(&str) -> Result<T, E>,
) -> Result<Option<T>> {
    let (labels, mut values): (Vec<String>, Vec<T>) = choices.into_iter().unzip();
    loop {
        let answer = match terminal::has_keys() {
            true => menu::read(prompt, &labels, default)?,
            false => read_line(prompt)?.map_or(Answer::Left, Answer::Typed),
        };
        let text = match answer {
            Answer::Picked(index) => return Ok(Some(values.swap_remove(index))),
            Answer::Typed(text) => text,
            Answer::Left => return Ok(None),
        };
        match parse(&text) {
            Ok(value) => return Ok(Some(value)),
            Err(_) if Request::find(&text) == Some(Request::Quit) => return Ok(None),
            Err(_) if text.contains('\x1b') => refuse("arrow keys do not edit here: use Backspace"),
            Err(reason) => refuse(reason),
        }
    }
}

/// Like [`menu`]. Where there can be none, the prompt lists the `options`.
pub fn choose<T, E: Display>(
    [prompt, options]: [&str; 2],
    choices: impl IntoIterator<Item = (String, T)>,
    default: usize,
    parse: impl FnMut(&str) -> Result<T, E>,
) -> Result<Option<T>> {
    match terminal::has_keys() {
        true => menu(prompt, choices, default, parse),
        false => ask(&format!("{prompt} ({options})"), parse),
    }
}

fn read_line(prompt: &str) -> Result<Option<String>> {
    let _ = io::stderr().write_all(fit_for(&io::stderr(), &theme::prompt(prompt)).as_bytes());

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

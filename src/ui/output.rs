//! Standard output for results, standard error for everything else.
//!
//! A closed pipe is an error to pass up, never a panic as with `println!`.

use std::borrow::Cow;
use std::cell::RefCell;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use console::{Term, style};

use super::terminal;
use crate::text::printable;

thread_local! {
    static GATHERED: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Text that is laid out already.
pub fn show(text: impl Display) -> io::Result<()> {
    let line = fit_for(&io::stdout(), text.to_string().trim_end_matches('\n')).into_owned() + "\n";
    GATHERED.with_borrow_mut(|gathered| match gathered {
        Some(text) => {
            text.push_str(&line);
            Ok(())
        }
        None => io::stdout().write_all(line.as_bytes()),
    })
}

/// What `report` would have shown, for a pager.
pub fn gathered(report: impl FnOnce() -> anyhow::Result<()>) -> anyhow::Result<String> {
    GATHERED.set(Some(String::new()));
    let result = report();
    let text = GATHERED.take().unwrap_or_default();
    result.map(|()| text)
}

pub fn show_json(value: &impl serde::Serialize) -> io::Result<()> {
    writeln!(io::stdout(), "{}", super::report::json::line(value)?)
}

/// Sentences, wrapped to fit a terminal.
pub fn say(text: impl Display) -> io::Result<()> {
    show(wrapped(&text.to_string(), &Term::stdout()))
}

pub fn note(text: impl Display) {
    // With standard error gone there is nobody left to tell.
    let _ = writeln!(
        io::stderr(),
        "{}",
        fit_for(&io::stderr(), &wrapped(&text.to_string(), &Term::stderr()))
    );
}

/// One line, whatever the terminal's width.
pub fn warn(text: impl Display) {
    let label = style("warning:").for_stderr().yellow().bold();
    let _ = writeln!(
        io::stderr(),
        "{label} {}",
        fit_for(&io::stderr(), &printable(&format!("{text:#}")))
    );
}

pub fn waiting() {
    terminal::step_aside();
    note("Waiting for another program to finish with the history. Ctrl-C gives up.");
}

pub fn error(text: impl Display) {
    note(format!(
        "{} {}",
        style("error:").for_stderr().red().bold(),
        printable(&format!("{text:#}"))
    ));
}

/// A pipe gets UTF-8 whatever the locale, unless plain text was asked for.
pub fn fit_for<'a>(stream: &impl IsTerminal, text: &'a str) -> Cow<'a, str> {
    if text.is_ascii() || !(stream.is_terminal() || terminal::wishes().plain) {
        text.into()
    } else {
        terminal::legible(text)
    }
}

fn wrapped(text: &str, terminal: &Term) -> String {
    terminal
        .size_checked()
        .map_or_else(|| text.to_owned(), |(_, columns)| wrapped_to(text, columns.into()))
}

/// Paths and moves stay whole, so that they can be copied.
pub fn wrapped_to(text: &str, columns: usize) -> String {
    let options = textwrap::Options::new(columns.min(100))
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options)
}

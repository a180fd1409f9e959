//! Standard output for results, standard error for everything else.
//!
//! A closed pipe is an error to pass up, never a panic as with `println!`.

use std::fmt::Display;
use std::io::{self, Write};

use console::{Term, style};

use crate::text::printable;

/// Text that is laid out already.
pub fn show(text: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{}", text.to_string().trim_end_matches('\n'))
}

pub fn show_json(value: &impl serde::Serialize) -> io::Result<()> {
    show(super::report::json::line(value)?)
}

/// Sentences, wrapped to fit a terminal.
pub fn say(text: impl Display) -> io::Result<()> {
    show(wrapped(&text.to_string(), &Term::stdout()))
}

pub fn note(text: impl Display) {
    // With standard error gone there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{}", wrapped(&text.to_string(), &Term::stderr()));
}

/// One line, whatever the terminal's width.
pub fn warn(text: impl Display) {
    let label = style("warning:").for_stderr().yellow().bold();
    let _ = writeln!(io::stderr(), "{label} {}", printable(&format!("{text:#}")));
}

pub fn waiting() {
    note("Waiting for another program to finish with the history. Ctrl-C gives up.");
}

pub fn error(text: impl Display) {
    note(format!(
        "{} {}",
        style("error:").for_stderr().red().bold(),
        printable(&format!("{text:#}"))
    ));
}

fn wrapped(text: &str, terminal: &Term) -> String {
    let Some((_, columns)) = terminal.size_checked() else { return text.to_owned() };
    // Paths and moves stay whole, so that they can be copied.
    let options = textwrap::Options::new(usize::from(columns).min(100))
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options)
}

//! Asks the terminal, once, what it can show.

use std::sync::OnceLock;
use std::time::Duration;

use super::abilities::setting;
use super::{Hold, Mouse, has_input, has_keys, system};

/// Does it take kitty's pictures, how large is a cell, and what is the background? The last
/// question is one that every terminal answers, so its reply ends the wait.
const QUESTIONS: &str = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\\x1b[16t\x1b]11;?\x1b\\\x1b[c";
/// Some terminals print a question that they do not know.
const WIPE_THE_ROW: &str = "\r\x1b[K";
const SIXEL_ATTRIBUTE: &str = "4";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Survey {
    pub has_kitty: bool,
    pub has_sixel: bool,
    /// Width and height.
    pub cell_pixels: Option<[usize; 2]>,
    pub background: Option<Background>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Background {
    Light,
    Dark,
}

/// Not while the terminal is held. Replies queue up behind whatever has been typed ahead, which
/// may be meant for the shell, so then nothing is asked and nothing is known yet.
pub fn survey() -> Survey {
    static SURVEY: OnceLock<Survey> = OnceLock::new();
    if SURVEY.get().is_none()
        && let Some(replies) = ask()
    {
        SURVEY.get_or_init(|| Survey::of(&replies));
    }
    let survey = SURVEY.get().copied().unwrap_or_default();
    Survey { cell_pixels: system::cell_pixels().or(survey.cell_pixels), ..survey }
}

fn ask() -> Option<Vec<String>> {
    if !system::is_in_front() || !has_keys() {
        return None;
    }
    let hold = Hold::take(Mouse::LeftAlone).ok()?;
    if has_input() {
        return None;
    }
    let patience = Duration::from_millis(if setting("SSH_TTY").is_some() { 1000 } else { 250 });
    let replies = system::ask(QUESTIONS, 'c', patience);
    hold.paint(WIPE_THE_ROW, None);
    replies.ok()
}

impl Survey {
    fn of(replies: &[String]) -> Self {
        let after = |start: &str| replies.iter().find_map(|reply| reply.strip_prefix(start));
        let attributes = after("[?").unwrap_or_default().trim_end_matches('c');
        Self {
            has_kitty: after("_Gi=31;") == Some("OK"),
            has_sixel: attributes.split(';').skip(1).any(|code| code == SIXEL_ATTRIBUTE),
            cell_pixels: after("[6;").and_then(cell_pixels),
            background: after("]11;rgb:").and_then(Background::of),
        }
    }
}

/// From "16;8t".
fn cell_pixels(reply: &str) -> Option<[usize; 2]> {
    let (height, width) = reply.strip_suffix('t')?.split_once(';')?;
    let cell = [width.parse().ok()?, height.parse().ok()?];
    cell.iter().all(|side| (1..=200).contains(side)).then_some(cell)
}

impl Background {
    /// From "ffff/ffff/dddd". Green is most of what the eye sees as brightness.
    fn of(colour: &str) -> Option<Self> {
        let green = colour.split('/').nth(1)?.chars().next()?.to_digit(16)?;
        Some(if green >= 8 { Self::Light } else { Self::Dark })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn xterms_replies_say_sixel_on_a_light_background() {
        let replies = ["[6;13;6t", "]11;rgb:ffff/ffff/dddd", "[?63;1;2;4;6;9;15;22c"];
        let expected = Survey {
            has_kitty: false,
            has_sixel: true,
            cell_pixels: Some([6, 13]),
            background: Some(Background::Light),
        };
        assert_eq!(Survey::of(&replies.map(str::to_owned)), expected);
        assert!(!Survey::of(&["[?4;6c".to_owned()]).has_sixel);
    }
}

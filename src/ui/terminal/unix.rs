//! Single keys from a Unix terminal. Ctrl-C and Ctrl-Z stay signals, so they work at any time.

use std::io::{self, Read, Write, stdin};
use std::os::unix::net::UnixStream;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use nix::unistd::{getpgrp, tcgetpgrp};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::termios::{self, LocalModes, OptionalActions, SpecialCodeIndex, Termios};
use signal_hook::consts::{SIGCONT, SIGWINCH};

use super::decode::decode;
use super::event::set_aside;
use super::{Event, Key};

/// Longer than the gaps within one key's bytes, and shorter than a person notices after Escape.
const WITHIN_A_KEY: Duration = Duration::from_millis(40);

/// Gets a byte when the window is resized, or the program goes on after a stop.
static ALARM: LazyLock<Option<UnixStream>> = LazyLock::new(|| {
    let (alarm, cord) = UnixStream::pair().ok()?;
    for signal in [SIGWINCH, SIGCONT] {
        signal_hook::low_level::pipe::register(signal, cord.try_clone().ok()?).ok()?;
    }
    Some(alarm)
});

/// The terminal's settings from before.
pub struct Mode(Termios);

pub fn gives_single_keys() -> bool {
    let Ok(before) = take_keys() else { return false };
    let now = termios::tcgetattr(stdin());
    restore(before);
    now.is_ok_and(|now| !now.local_modes.contains(LocalModes::ICANON))
}

/// Keeps whatever has been typed ahead.
pub fn take_keys() -> io::Result<Mode> {
    LazyLock::force(&ALARM);
    // This stops a job in the background until it is brought back, when the settings are its own.
    termios::tcdrain(stdin())?;
    let before = termios::tcgetattr(stdin())?;
    let mut keys = before.clone();
    keys.local_modes -= LocalModes::ICANON | LocalModes::ECHO | LocalModes::IEXTEN;
    keys.special_codes[SpecialCodeIndex::VMIN] = 1;
    keys.special_codes[SpecialCodeIndex::VTIME] = 0;
    termios::tcsetattr(stdin(), OptionalActions::Now, &keys)?;
    Ok(Mode(before))
}

pub fn restore(Mode(before): Mode) {
    // In the background the settings are somebody else's by now.
    if is_in_front() {
        let _ = termios::tcsetattr(stdin(), OptionalActions::Now, &before);
    }
}

pub fn is_in_front() -> bool {
    // 0 stands for a group that cannot be seen from here.
    !tcgetpgrp(stdin()).is_ok_and(|group| group.as_raw() != 0 && group != getpgrp())
}

pub fn mouse_on() {
    let _ = io::stderr().write_all(b"\x1b[?1000h\x1b[?1006h");
}

pub fn mouse_off() {
    let _ = io::stderr().write_all(b"\x1b[?1006l\x1b[?1000l");
}

pub fn has_input() -> bool {
    is_readable(Duration::ZERO)
}

pub fn read(patience: Option<Duration>) -> io::Result<Option<Event>> {
    let mut events = read_events(patience)?.into_iter();
    let first = events.next();
    set_aside().extend(events);
    Ok(first)
}

/// Sends `question`, and gathers replies up to one that ends in `last`. Keys are kept for later.
pub fn ask(question: &str, last: char, patience: Duration) -> io::Result<Vec<String>> {
    io::stderr().write_all(question.as_bytes())?;
    let (asked, mut replies) = (Instant::now(), Vec::new());
    while let Some(left) = patience.checked_sub(asked.elapsed()) {
        for event in read_events(Some(left))? {
            match event {
                Event::Reply(reply) => replies.push(reply),
                Event::End => return Ok(replies),
                other => set_aside().push_back(other),
            }
        }
        if replies.last().is_some_and(|reply| reply.starts_with('[') && reply.ends_with(last)) {
            break;
        }
    }
    Ok(replies)
}

/// The window's row that the cursor is on, from 0.
pub fn cursor_row() -> Option<usize> {
    let replies = ask("\x1b[6n", 'R', Duration::from_secs(1)).ok()?;
    let (row, _) = replies.last()?.strip_prefix('[')?.split_once(';')?;
    row.parse::<usize>().ok()?.checked_sub(1)
}

/// A character cell's width and height in pixels.
pub fn cell_pixels() -> Option<[usize; 2]> {
    let window = termios::tcgetwinsize(io::stdout()).ok()?;
    let cell = [
        window.ws_xpixel.checked_div(window.ws_col)?,
        window.ws_ypixel.checked_div(window.ws_row)?,
    ];
    (!cell.contains(&0)).then(|| cell.map(usize::from))
}

fn read_events(patience: Option<Duration>) -> io::Result<Vec<Event>> {
    let stdin = stdin();
    let mut watched = vec![PollFd::new(&stdin, PollFlags::IN)];
    watched.extend(ALARM.as_ref().map(|alarm| PollFd::new(alarm, PollFlags::IN)));
    match poll(&mut watched, patience.and_then(|time| Timespec::try_from(time).ok()).as_ref()) {
        Ok(0) | Err(Errno::INTR) => return Ok(Vec::new()),
        result => result?,
    };
    if let (Some(rung), Some(mut alarm)) = (watched.get(1), ALARM.as_ref())
        && !rung.revents().is_empty()
    {
        return alarm.read(&mut [0; 64]).map(|_| vec![Event::Redraw]);
    }
    Ok(match read_byte() {
        None => vec![Event::End],
        // What a Ctrl-D leaves behind if it was typed while the terminal still gave lines.
        Some(0) => vec![Event::Key(Key::Ctrl('d'))],
        Some(first) => decode(first, &mut || is_readable(WITHIN_A_KEY).then(read_byte).flatten()),
    })
}

fn is_readable(patience: Duration) -> bool {
    let stdin = stdin();
    let patience = Timespec::try_from(patience).unwrap_or_default();
    poll(&mut [PollFd::new(&stdin, PollFlags::IN)], Some(&patience)) == Ok(1)
}

/// Past the standard library's buffer, which would read ahead.
fn read_byte() -> Option<u8> {
    let mut byte = [0];
    let count = rustix::io::retry_on_intr(|| rustix::io::read(stdin(), &mut byte));
    (count == Ok(1)).then_some(byte[0])
}

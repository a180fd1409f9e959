//! From a terminal's bytes to keys, clicks and replies.
//!
//! It asks for one byte at a time, and never for one past the event's end. The crates that do this
//! job read ahead, and so would swallow what a script has typed for the shell that comes after.

use super::{Direction, Event, Key};

const ESCAPE: u8 = 0x1b;
const BELL: u8 = 0x07;
const LONGEST_SEQUENCE: usize = 256;

/// What begins with `first`. `more` gives `None` if no further byte follows at once. Anything
/// unknown gives no event, and an Escape with a key right behind it gives two.
pub fn decode(first: u8, more: &mut impl FnMut() -> Option<u8>) -> Vec<Event> {
    if first != ESCAPE {
        return plain_key(first, more).map(Event::Key).into_iter().collect();
    }
    let event = match more() {
        None => Some(Event::Key(Key::Escape)),
        Some(b'[') => control_sequence(more),
        Some(b'O') => more().and_then(|last| special_key("", last)).map(Event::Key),
        Some(kind @ (b']' | b'_' | b'P')) => Some(string_reply(kind, more)),
        Some(b'b') => Some(Event::Key(Key::Leap(Direction::Left))),
        Some(b'f') => Some(Event::Key(Key::Leap(Direction::Right))),
        Some(0x7f) => Some(Event::Key(Key::Ctrl('w'))),
        Some(next) => return [vec![Event::Key(Key::Escape)], decode(next, more)].concat(),
    };
    event.into_iter().collect()
}

fn plain_key(first: u8, more: &mut impl FnMut() -> Option<u8>) -> Option<Key> {
    Some(match first {
        b'\r' | b'\n' => Key::Enter,
        b'\t' => Key::Tab,
        0x7f | 0x08 => Key::Backspace,
        1..=26 => Key::Ctrl(char::from(b'a' + first - 1)),
        ..b' ' => return None,
        _ => {
            // In UTF-8, a first byte begins with as many ones as the character has bytes.
            let rest = (1..first.leading_ones().min(4)).map_while(|_| more());
            let bytes: Vec<u8> = [first].into_iter().chain(rest).collect();
            Key::Char(str::from_utf8(&bytes).ok()?.chars().next()?)
        }
    })
}

/// After `ESC [`: parameters, and then a letter that says what they are for.
fn control_sequence(more: &mut impl FnMut() -> Option<u8>) -> Option<Event> {
    let mut parameters = String::new();
    let last = loop {
        match more()? {
            byte @ ..b'@' if parameters.len() < LONGEST_SEQUENCE => parameters.push(byte.into()),
            last => break last,
        }
    };
    match (parameters.as_str(), last) {
        // The Linux console's F1 to F5.
        ("", b'[') => Some(Event::Key(Key::Function(more()?.checked_sub(b'@')?))),
        // The old form of a click: three bytes, each 32 above its number.
        ("", b'M') => mouse([more()?, more()?, more()?].map(|byte| byte.saturating_sub(32).into())),
        (_, b'M') => {
            let numbers = parameters.strip_prefix('<')?.split(';').map(|part| part.parse().ok());
            mouse(numbers.collect::<Option<Vec<_>>>()?.try_into().ok()?)
        }
        (_, b'R' | b'c' | b't') => Some(Event::Reply(format!("[{parameters}{}", char::from(last)))),
        _ => special_key(&parameters, last).map(Event::Key),
    }
}

fn special_key(parameters: &str, last: u8) -> Option<Key> {
    let is_modified = parameters.contains(';');
    Some(match (last, parameters) {
        (b'A', _) => Key::Arrow(Direction::Up),
        (b'B', _) => Key::Arrow(Direction::Down),
        (b'C', _) if is_modified => Key::Leap(Direction::Right),
        (b'D', _) if is_modified => Key::Leap(Direction::Left),
        (b'C', _) => Key::Arrow(Direction::Right),
        (b'D', _) => Key::Arrow(Direction::Left),
        (b'H', _) | (b'~', "1" | "7") => Key::Home,
        (b'F', _) | (b'~', "4" | "8") => Key::End,
        (b'Z', _) => Key::BackTab,
        (b'M', _) => Key::Enter,
        (b'P'..=b'S', _) => Key::Function(last - b'O'),
        (b'~', "3") => Key::Delete,
        (b'~', "5") => Key::PageUp,
        (b'~', "6") => Key::PageDown,
        (b'~', number) => match number.parse().ok()? {
            code @ 11..=15 => Key::Function(code - 10),
            code @ 17..=21 => Key::Function(code - 11),
            _ => return None,
        },
        _ => return None,
    })
}

/// The left button, or the wheel as arrows.
fn mouse([button, col, row]: [usize; 3]) -> Option<Event> {
    match button {
        0 => Some(Event::Click { row: row.checked_sub(1)?, col: col.checked_sub(1)? }),
        64 => Some(Event::Key(Key::Arrow(Direction::Up))),
        65 => Some(Event::Key(Key::Arrow(Direction::Down))),
        _ => None,
    }
}

/// Runs to a bell, or to `ESC \`.
fn string_reply(kind: u8, more: &mut impl FnMut() -> Option<u8>) -> Event {
    let mut reply = String::from(char::from(kind));
    while let Some(byte) = more().filter(|&byte| byte != BELL && reply.len() < LONGEST_SEQUENCE) {
        if byte == ESCAPE {
            more();
            break;
        }
        reply.push(byte.into());
    }
    Event::Reply(reply)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn events(bytes: &[u8]) -> Vec<Event> {
        let (mut bytes, mut events) = (bytes.iter().copied(), Vec::new());
        while let Some(first) = bytes.next() {
            events.extend(decode(first, &mut || bytes.next()));
        }
        events
    }

    #[test]
    fn each_terminals_spelling_of_a_key_is_that_key() {
        let spellings = [
            ("\x1b[A\x1bOA\x1b[<64;9;9M", Key::Arrow(Direction::Up), 3),
            ("\x1bOQ\x1b[12~\x1b[[B", Key::Function(2), 3),
            ("\x1b[H\x1bOH\x1b[1~\x1b[7~", Key::Home, 4),
            ("\x1b[1;5D\x1bb", Key::Leap(Direction::Left), 2),
            ("\x1b\x1b", Key::Escape, 2),
            ("ЖЖ", Key::Char('Ж'), 2),
        ];
        for (bytes, key, count) in spellings {
            assert_eq!(events(bytes.as_bytes()), vec![Event::Key(key); count], "{bytes:?}");
        }
    }

    #[test]
    fn a_click_counts_from_zero_and_its_release_is_nothing() {
        let click = Event::Click { row: 4, col: 9 };
        assert_eq!(events(b"\x1b[<0;10;5M\x1b[<0;10;5m\x1b[M *%\x1b[M#*%"), [click.clone(), click]);
    }

    #[test]
    fn a_reply_is_never_taken_for_typing() {
        let found = events(b"\x1b_Gi=1;OK\x1b\\a\x1b]11;rgb:0/0/0\x07\x1b[?62;4c");
        let reply = |text: &str| Event::Reply(text.to_owned());
        let expected = [
            reply("_Gi=1;OK"),
            Event::Key(Key::Char('a')),
            reply("]11;rgb:0/0/0"),
            reply("[?62;4c"),
        ];
        assert_eq!(found, expected);
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn no_bytes_give_more_events_than_there_are_bytes(
            bytes in prop::collection::vec(prop_oneof![any::<u8>(), prop::sample::select(&b"\x1b[[<;0M~O"[..])], 0..40),
        ) {
            prop_assert!(events(&bytes).len() <= bytes.len());
        }
    }
}

//! The JSON objects in a file, one at a time and each of bounded size. They may stand one on a
//! line, spread over many lines, or in one array.

use std::io::{self, BufRead};

use crate::history::exchange::LONGEST_ENTRY;

/// Above the largest entry that the program can write.
const MOST_BRACKETS: usize = 2_000_000;

const DOS_END_OF_FILE: u8 = 0x1a;
/// Files that were joined end to end can have one before any object.
const BYTE_ORDER_MARK: [u8; 3] = [0xef, 0xbb, 0xbf];

pub struct Records {
    source: Box<dyn BufRead>,
    line: u64,
    is_in_array: bool,
}

pub struct Record {
    /// Where it begins, from 1.
    pub line: u64,
    pub text: io::Result<String>,
}

impl Records {
    pub fn of(source: Box<dyn BufRead>) -> Self {
        Self { source, line: 1, is_in_array: false }
    }

    /// Whether there is another object.
    fn skip_to_object(&mut self) -> io::Result<bool> {
        while let Some(&byte) = self.source.fill_buf()?.first() {
            match byte {
                b'{' => return Ok(true),
                b'\n' => self.line += 1,
                b'[' if !self.is_in_array => self.is_in_array = true,
                b']' if self.is_in_array => self.is_in_array = false,
                b',' | b' ' | b'\t' | b'\r' | DOS_END_OF_FILE => {}
                _ if BYTE_ORDER_MARK.contains(&byte) => {}
                _ => {
                    return Err(io::Error::other(
                        "it is not an entry as `evenodd export` writes them",
                    ));
                }
            }
            self.source.consume(1);
        }
        if self.is_in_array {
            return Err(io::Error::other("the file ends before its list of games does"));
        }
        Ok(false)
    }

    /// Up to the brace that closes it. One that is never closed is left to the parser to refuse.
    fn read_object(&mut self) -> io::Result<String> {
        let mut object = Object::default();
        while !object.is_closed() {
            let bytes = self.source.fill_buf()?;
            if bytes.is_empty() {
                break;
            }
            let mut used = 0;
            for &byte in bytes {
                used += 1;
                self.line += u64::from(byte == b'\n');
                object.push(byte);
                if object.is_closed() {
                    break;
                }
            }
            self.source.consume(used);
            if object.text.len() > LONGEST_ENTRY {
                return Err(io::Error::other("it is over 64 MB long"));
            }
            if object.brackets > MOST_BRACKETS {
                return Err(io::Error::other("it has far more parts than any game"));
            }
        }
        String::from_utf8(object.text)
            .map_err(|_| io::Error::other("it is neither UTF-8 nor UTF-16"))
    }
}

impl Iterator for Records {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        match self.skip_to_object() {
            Ok(false) => None,
            Ok(true) => Some(Record { line: self.line, text: self.read_object() }),
            Err(error) => Some(Record { line: self.line, text: Err(error) }),
        }
    }
}

/// An object as far as it has been read.
#[derive(Default)]
struct Object {
    text: Vec<u8>,
    depth: usize,
    brackets: usize,
    within: Within,
}

#[derive(Clone, Copy, Default)]
enum Within {
    #[default]
    Structure,
    Quotes,
    Escape,
}

impl Object {
    fn is_closed(&self) -> bool {
        self.depth == 0 && self.brackets > 0
    }

    fn push(&mut self, byte: u8) {
        match (self.within, byte) {
            (Within::Quotes, b'\\') => self.within = Within::Escape,
            (Within::Quotes, b'"') => self.within = Within::Structure,
            (Within::Escape, _) | (Within::Structure, b'"') => self.within = Within::Quotes,
            (Within::Structure, b'{' | b'[') => {
                self.depth += 1;
                self.brackets += 1;
            }
            (Within::Structure, b'}' | b']') => {
                self.drop_zero_decimals();
                self.depth -= 1;
            }
            (Within::Structure, b',' | b' ' | b'\t' | b'\r' | b'\n') => self.drop_zero_decimals(),
            _ => {}
        }
        self.text.push(byte);
    }

    /// Programs that know only one kind of number write 45 back as `45.0`.
    fn drop_zero_decimals(&mut self) {
        let zeros = self.text.iter().rev().take_while(|&&byte| byte == b'0').count();
        if let [kept @ .., b'.'] = &self.text[..self.text.len() - zeros]
            && zeros > 0
        {
            self.text.truncate(kept.len());
        }
    }
}

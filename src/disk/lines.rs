//! The lines of a text file, one at a time and each of bounded length.

use std::io::{
    BufRead, BufReader, Read, {self},
};

use encoding_rs_io::DecodeReaderBytesBuilder;

/// Above the largest entry that the program can write.
const LONGEST: u64 = 64 << 20;

pub struct Lines(Box<dyn BufRead>);

impl Lines {
    /// UTF-8, or the UTF-16 that a redirection in Windows PowerShell makes.
    pub fn of(source: impl Read + 'static) -> Self {
        let decoded =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        Self(Box::new(BufReader::new(decoded)))
    }
}

impl Iterator for Lines {
    type Item = io::Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut line = String::new();
        match self.0.by_ref().take(LONGEST).read_line(&mut line) {
            Ok(0) => None,
            Ok(length) if length as u64 == LONGEST => {
                Some(Err(io::Error::other("it is over 64 MB long")))
            }
            result => Some(result.map(|_| line)),
        }
    }
}

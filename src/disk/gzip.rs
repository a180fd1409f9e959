//! Unpacking gzip, with a limit on what a small file may turn into.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Take};

use flate2::bufread::GzDecoder;

/// A history packs to about a tenth. This much, and the allowance, is more than any has.
const MOST_RATIO: u64 = 100;
const ALLOWANCE: u64 = 64 << 20;

#[derive(Debug, thiserror::Error)]
pub enum BadGzip {
    #[error(
        "is incomplete: it ends in the middle of its packed data. Nothing was imported; get a whole copy"
    )]
    CutShort,
    #[error("is a damaged gzip file ({0}). Nothing was imported; get a whole copy")]
    Damaged(io::Error),
    #[error(
        "unpacks to over {MOST_RATIO} times its size, which no history does. Nothing was imported; if you trust it, unpack it first"
    )]
    TooLarge,
}

/// The `Take` only counts.
type Packed = Take<BufReader<Box<dyn Read>>>;

/// Reads one member after another. Zeros may follow them, as on a tape.
pub struct Unpacker {
    member: Option<GzDecoder<Packed>>,
    unpacked: u64,
}

impl Unpacker {
    pub fn new(source: Box<dyn Read>) -> Self {
        Self { member: Some(GzDecoder::new(BufReader::new(source).take(u64::MAX))), unpacked: 0 }
    }
}

impl Read for Unpacker {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = self.member.as_mut().filter(|_| !buffer.is_empty()) {
            let count = member.read(buffer).map_err(|cause| match cause.kind() {
                ErrorKind::UnexpectedEof => io::Error::other(BadGzip::CutShort),
                ErrorKind::InvalidInput | ErrorKind::InvalidData => {
                    io::Error::other(BadGzip::Damaged(cause))
                }
                _ => cause,
            })?;
            self.unpacked += count as u64;
            let packed = u64::MAX - member.get_ref().limit();
            if self.unpacked > ALLOWANCE + MOST_RATIO * packed {
                return Err(io::Error::other(BadGzip::TooLarge));
            }
            if count > 0 {
                return Ok(count);
            }
            let has_more = skip_zeros(member.get_mut())?;
            self.member = self
                .member
                .take()
                .filter(|_| has_more)
                .map(|ended| GzDecoder::new(ended.into_inner()));
        }
        Ok(0)
    }
}

/// Whether anything comes after them.
fn skip_zeros(source: &mut Packed) -> io::Result<bool> {
    loop {
        let bytes = source.fill_buf()?;
        match bytes.iter().take_while(|&&byte| byte == 0).count() {
            0 => return Ok(!bytes.is_empty()),
            zeros => source.consume(zeros),
        }
    }
}

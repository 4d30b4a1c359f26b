//! The parts of a file that `identify` looks at, however long the file is.

use std::io::{self, Read, Write};

/// A tag is checked only in a capture that is no longer than this.
pub const START_BYTES: usize = 1 << 20;

/// Two of the largest blocks, which is enough to decrypt the last one.
const END_BYTES: usize = 32;

#[derive(Default)]
pub struct Capture {
    pub start: Vec<u8>,
    pub end: Vec<u8>,
    pub len: u64,
}

impl Capture {
    pub fn read(input: impl Read) -> io::Result<Self> {
        let mut capture = Self::default();
        io::copy(&mut io::BufReader::with_capacity(256 * 1024, input), &mut capture)?;
        Ok(capture)
    }

    pub fn is_whole(&self) -> bool {
        self.len == self.start.len() as u64
    }
}

impl Write for Capture {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.start.extend(&bytes[..bytes.len().min(START_BYTES - self.start.len())]);
        self.end.extend(&bytes[bytes.len().saturating_sub(END_BYTES)..]);
        self.end.drain(..self.end.len().saturating_sub(END_BYTES));
        self.len += bytes.len() as u64;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

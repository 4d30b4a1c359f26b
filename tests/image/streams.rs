//! Readers and writers that are slow, interrupted or broken.

use crate::support::{SALT, Speck, key, plaintext, speck_model};
use lwc_modes::image;
use std::io::{self, ErrorKind, Read, Write};

const CHUNK: usize = 20;

/// Moves a few bytes at a time, is interrupted before each move, and breaks after `breaks_after`.
struct Awkward {
    bytes: Vec<u8>,
    moved: usize,
    calls: usize,
    breaks_after: usize,
    can_flush: bool,
}

impl Awkward {
    fn new(bytes: &[u8], breaks_after: usize) -> Self {
        Self { bytes: bytes.to_vec(), moved: 0, calls: 0, breaks_after, can_flush: true }
    }

    /// How many of `wanted` bytes move in this call.
    fn allow(&mut self, wanted: usize) -> io::Result<usize> {
        self.calls += 1;
        if self.calls % 2 == 1 {
            return Err(ErrorKind::Interrupted.into());
        }
        if self.moved == self.breaks_after {
            return Err(ErrorKind::BrokenPipe.into());
        }
        let len = wanted.min(1 + self.calls % 7).min(self.breaks_after - self.moved);
        self.moved += len;
        Ok(len)
    }
}

impl Read for Awkward {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let start = self.moved;
        let len = self.allow(buffer.len().min(self.bytes.len() - start))?;
        buffer[..len].copy_from_slice(&self.bytes[start..][..len]);
        Ok(len)
    }
}

impl Write for Awkward {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let len = self.allow(bytes.len())?;
        self.bytes.extend(&bytes[..len]);
        Ok(len)
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.can_flush { Ok(()) } else { Err(ErrorKind::StorageFull.into()) }
    }
}

const NEVER: usize = usize::MAX;

fn seal(input: &mut Awkward, output: &mut Awkward) -> Result<(), ErrorKind> {
    image::seal::<Speck>(&key::<Speck>(), CHUNK, input, output).map_err(|error| error.kind())
}

fn open(input: &mut Awkward, output: &mut Awkward) -> Result<(), ErrorKind> {
    image::open::<Speck>(&key::<Speck>(), input, output).map_err(|error| error.kind())
}

#[test]
fn short_and_interrupted_calls_change_nothing() {
    for plaintext in [0, 1, CHUNK, 3 * CHUNK + 7].map(plaintext) {
        let [sealed, opened] = &mut [(); 2].map(|()| Awkward::new(&[], NEVER));
        seal(&mut Awkward::new(&plaintext, NEVER), sealed).unwrap();
        assert_eq!(speck_model().open(&sealed.bytes).unwrap(), plaintext);
        open(&mut Awkward::new(&sealed.bytes, NEVER), opened).unwrap();
        assert_eq!(opened.bytes, plaintext);
    }
}

#[test]
fn a_reader_that_breaks_is_not_taken_to_have_ended() {
    let plaintext = plaintext(2 * CHUNK + 7);
    for len in 0..=plaintext.len() {
        let output = &mut Awkward::new(&[], NEVER);
        assert_eq!(seal(&mut Awkward::new(&plaintext, len), output), Err(ErrorKind::BrokenPipe));
        assert_eq!(speck_model().open(&output.bytes), None);
    }
    let sealed = speck_model().seal(CHUNK, &SALT, &plaintext);
    for len in 0..=sealed.len() {
        let outcome = open(&mut Awkward::new(&sealed, len), &mut Awkward::new(&[], NEVER));
        assert_eq!(outcome, Err(ErrorKind::BrokenPipe));
    }
}

#[test]
fn a_writer_that_breaks_or_cannot_flush_is_reported() {
    let plaintext = plaintext(2 * CHUNK + 7);
    let sealed = speck_model().seal(CHUNK, &SALT, &plaintext);
    let directions = [
        (seal as fn(&mut _, &mut _) -> _, &plaintext, sealed.len()),
        (open, &sealed, plaintext.len()),
    ];
    for (run, input, output_len) in directions {
        for len in 0..output_len {
            let outcome = run(&mut Awkward::new(input, NEVER), &mut Awkward::new(&[], len));
            assert_eq!(outcome, Err(ErrorKind::BrokenPipe));
        }
        let output = &mut Awkward { can_flush: false, ..Awkward::new(&[], NEVER) };
        assert_eq!(run(&mut Awkward::new(input, NEVER), output), Err(ErrorKind::StorageFull));
    }
}

//! Whole images, from a reader to a writer.

use super::{HEADER_BYTES, Header, ImageCipher, ImageError, Opener, Sealer, TAG_BYTES};
use lwc_simd::{cipher::Key, internal::wipe};
use std::io::{self, ErrorKind, Read, Write};
use std::vec;

/// A size of chunk that is fast on a computer: 256 KiB. For a device, choose what its RAM can hold.
pub const DEFAULT_CHUNK_BYTES: usize = 256 * 1024;

/// Seals all that `input` holds, and writes the image to `output`. It needs memory for one chunk.
///
/// # Errors
///
/// If reading, writing or the system's random generator fails, or with an [`ImageError`] inside.
pub fn seal<C: ImageCipher>(
    key: &Key<C>,
    chunk_bytes: usize,
    mut input: impl Read,
    mut output: impl Write,
) -> io::Result<()> {
    let mut salt = [0; 16];
    getrandom::fill(&mut salt)?;
    let mut started = Sealer::<C>::new(key, chunk_bytes, salt);
    // Taking the sealer out of its `Result` would leave a copy of its key behind.
    let sealer = started.as_mut().map_err(|cause| *cause)?;
    output.write_all(&sealer.header().to_bytes())?;
    with_buffer(chunk_bytes + TAG_BYTES, |buffer| {
        while !sealer.is_finished() {
            let len = fill(&mut input, &mut buffer[..chunk_bytes])?;
            output.write_all(sealer.seal_chunk(buffer, len)?)?;
        }
        output.flush()
    })
}

/// Opens the image that `input` holds, and writes its plaintext to `output`. It needs memory for one chunk.
///
/// No chunk is written before its tag is checked. But a later one may be refused, so **discard the
/// output unless this succeeds.**
///
/// # Errors
///
/// If reading or writing fails, or with an [`ImageError`] inside.
pub fn open<C: ImageCipher>(
    key: &Key<C>,
    mut input: impl Read,
    mut output: impl Write,
) -> io::Result<()> {
    let mut header = [0; HEADER_BYTES];
    let len = fill(&mut input, &mut header)?;
    let mut started = Opener::<C>::new(key, &Header::read(&header[..len])?);
    let opener = started.as_mut().map_err(|cause| *cause)?;
    with_buffer(opener.sealed_chunk_bytes(), |buffer| {
        while !opener.is_finished() {
            let len = fill(&mut input, buffer)?;
            output.write_all(opener.open_chunk(&mut buffer[..len])?)?;
        }
        output.flush()
    })
}

/// Lends `work` a buffer, which with `zeroize` is wiped before it is freed.
fn with_buffer(len: usize, work: impl FnOnce(&mut [u8]) -> io::Result<()>) -> io::Result<()> {
    let mut buffer = vec![0; len];
    let outcome = work(&mut buffer);
    wipe(&mut buffer);
    outcome
}

/// Reads until `buffer` is full or the input ends, and returns how much came.
pub fn fill(input: &mut impl Read, buffer: &mut [u8]) -> io::Result<usize> {
    let mut len = 0;
    while len < buffer.len() {
        match input.read(&mut buffer[len..]) {
            Ok(0) => break,
            Ok(more) => len += more,
            Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
            Err(cause) => return Err(cause),
        }
    }
    Ok(len)
}

impl From<ImageError> for io::Error {
    fn from(cause: ImageError) -> Self {
        Self::new(ErrorKind::InvalidData, cause)
    }
}

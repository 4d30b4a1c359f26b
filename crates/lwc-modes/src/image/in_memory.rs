//! An image that can be read twice, such as an update in a bootloader's flash.

use super::{HEADER_BYTES, Header, ImageCipher, ImageError, Opener};
use crate::tag::copy_prefix;
use lwc_simd::{cipher::Key, internal::wipe};

/// Checks the whole of `image`, and only then passes its plaintext to `take`, a chunk at a time.
///
/// `buffer` holds one chunk and its tag. Each chunk is checked again as it is passed on, so flash that
/// changes in between cannot slip anything in.
///
/// # Errors
///
/// If the image is refused, or `take` fails. A refusal comes before any call to `take`, unless the image
/// changes in between.
pub fn check_then_open<C: ImageCipher, E: From<ImageError>>(
    key: &Key<C>,
    image: &[u8],
    buffer: &mut [u8],
    mut take: impl FnMut(&[u8]) -> Result<(), E>,
) -> Result<(), E> {
    let mut opened = Opener::<C>::new(key, &Header::read(image)?);
    // Taking the opener out of its `Result` would leave a copy of its key behind.
    let opener = opened.as_mut().map_err(|cause| *cause)?;
    let needed = opener.sealed_chunk_bytes();
    let buffer = buffer.get_mut(..needed).ok_or(ImageError::BufferTooSmall { needed })?;
    let chunks = image.get(HEADER_BYTES..).unwrap_or_default();

    let outcome = each_chunk(opener, chunks, buffer, &mut |_| Ok(()))
        .and_then(|()| each_chunk(opener, chunks, buffer, &mut take));
    wipe(buffer);
    outcome
}

/// `take` is `dyn`, so that firmware holds this loop only once.
fn each_chunk<C: ImageCipher, E: From<ImageError>>(
    opener: &mut Opener<C>,
    mut chunks: &[u8],
    buffer: &mut [u8],
    take: &mut dyn FnMut(&[u8]) -> Result<(), E>,
) -> Result<(), E> {
    opener.rewind();
    while !opener.is_finished() {
        let (sealed, rest) = chunks.split_at_checked(buffer.len()).unwrap_or((chunks, &[]));
        copy_prefix(buffer, sealed);
        take(opener.open_chunk(buffer.get_mut(..sealed.len()).unwrap_or_default())?)?;
        chunks = rest;
    }
    Ok(())
}

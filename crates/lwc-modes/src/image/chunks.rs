//! Seals and opens an image a chunk at a time, with the STREAM construction.
//!
//! The bytes are those of `aead-stream`'s `StreamBE32`. That crate is not used, because it links a panic
//! into firmware that is built for size.
//!
//! Every chunk is full but the last, which is shorter and may be empty. So a chunk's length says whether
//! it is the last, and nobody has to look ahead.

use super::{Header, ImageCipher, ImageError};
use crate::{Ocb, derive::derive_into, tag, wiped::Wiped};
use aead::{AeadInOut, KeyInit, Nonce};
use core::fmt;
use lwc_simd::cipher::{Key, consts::U16};
use lwc_simd::internal::{BATCH_FRAMES, ZeroizeOnDrop, wiping_stack};

/// The bytes that sealing adds to each chunk.
pub const TAG_BYTES: usize = 16;

/// What sealing and opening share: an image's key, and how far it has come.
struct Chunks<C: ImageCipher> {
    ocb: Ocb<C>,
    header: Header,
    /// The next chunk's number, until the last one is done.
    next: Option<u32>,
}

impl<C: ImageCipher> Chunks<C> {
    /// The caller wipes the stack, where the moves leave copies.
    #[inline(always)]
    fn new(key: &Key<C>, header: Header) -> Self {
        let image_key = &mut *Wiped::default();
        derive_into::<C>(key, b"lwc image", &header.to_bytes(), image_key);
        Self { ocb: Ocb::new(image_key), header, next: Some(0) }
    }

    /// Lets `work` do the next chunk, which holds `len` bytes, given its number and its nonce.
    /// It counts as done only if that succeeds.
    #[inline(always)]
    fn advance(
        &mut self,
        len: usize,
        work: impl FnOnce(&Ocb<C>, u32, &Nonce<Ocb<C>>) -> Result<(), ImageError>,
    ) -> Result<(), ImageError> {
        let number = self.next.ok_or(ImageError::PastTheEnd)?;
        let next =
            match self.header.chunk_bytes().checked_sub(len).ok_or(ImageError::ChunkTooLong)? {
                0 => Some(number.checked_add(1).ok_or(ImageError::TooManyChunks)?),
                _ => None,
            };
        let mut nonce = [0; 12];
        tag::copy_prefix(&mut nonce, &self.header.salt());
        let [_, _, _, _, _, _, _, place @ .., is_last] = &mut nonce;
        (*place, *is_last) = (number.to_be_bytes(), next.is_none().into());
        work(&self.ocb, number, &nonce.into())?;
        self.next = next;
        Ok(())
    }

    fn fmt(&self, name: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct(name).field("header", &self.header).field("next", &self.next).finish()
    }
}

/// Seals an image a chunk at a time. The image is its [`header`](Self::header), and then the chunks.
pub struct Sealer<C: ImageCipher>(Chunks<C>);

impl<C: ImageCipher> Sealer<C> {
    /// Starts an image whose chunks hold `chunk_bytes` each. Whoever opens it needs that much memory.
    ///
    /// **`random_salt` must be new for each image**, from a cryptographic generator. Two images with the
    /// same key and salt can be read and forged. With the feature `std`, `image::seal` draws it for you.
    ///
    /// # Errors
    ///
    /// [`ImageError::ChunkSize`]
    pub fn new(
        key: &Key<C>,
        chunk_bytes: usize,
        random_salt: [u8; 16],
    ) -> Result<Self, ImageError> {
        let header = Header::new::<C>(chunk_bytes, random_salt)?;
        wiping_stack::<BATCH_FRAMES, _>(|| Ok(Self(Chunks::new(key, header))))
    }

    /// What goes before the first chunk.
    pub fn header(&self) -> &Header {
        &self.0.header
    }

    /// Seals the first `len` bytes of `buffer` in place, and returns them with their tag.
    ///
    /// A chunk that is not full ends the image. If the data ends with a full one, seal an empty one
    /// after it.
    ///
    /// # Errors
    ///
    /// If the chunk is too long or comes after the last, or the buffer has no room for its tag.
    pub fn seal_chunk<'b>(
        &mut self,
        buffer: &'b mut [u8],
        len: usize,
    ) -> Result<&'b [u8], ImageError> {
        let needed = len.saturating_add(TAG_BYTES);
        let sealed = buffer.get_mut(..needed).ok_or(ImageError::BufferTooSmall { needed })?;
        self.0.advance(len, |ocb, _, nonce| {
            let (chunk, tag) =
                tag::split_off::<U16>(sealed).map_err(|_| ImageError::BufferTooSmall { needed })?;
            ocb.seal(nonce, TAG_BYTES, &[], chunk.into(), |full| *tag = tag::truncate(full));
            Ok(())
        })?;
        Ok(sealed)
    }

    /// Whether the last chunk has been sealed. Until then, the image would not open.
    pub fn is_finished(&self) -> bool {
        self.0.next.is_none()
    }
}

/// Opens an image a chunk at a time.
///
/// Each chunk that opens is genuine and in its place, but **the image may still be cut short** until
/// [`finish`](Self::finish) says otherwise.
pub struct Opener<C: ImageCipher>(Chunks<C>);

impl<C: ImageCipher> Opener<C> {
    /// Starts on the image that has this header.
    ///
    /// # Errors
    ///
    /// [`ImageError::OtherCipher`]
    pub fn new(key: &Key<C>, header: &Header) -> Result<Self, ImageError> {
        if !header.names::<C>() {
            return Err(ImageError::OtherCipher);
        }
        wiping_stack::<BATCH_FRAMES, _>(|| Ok(Self(Chunks::new(key, *header))))
    }

    /// How many of the image's bytes to pass to [`open_chunk`](Self::open_chunk) each time, until fewer
    /// are left.
    pub fn sealed_chunk_bytes(&self) -> usize {
        self.0.header.chunk_bytes() + TAG_BYTES
    }

    /// Opens the next chunk in place, and returns the part of it that is now plaintext.
    ///
    /// # Errors
    ///
    /// If this is not the image's next chunk. The opener is as it was then, so a chunk that was damaged
    /// on the way can be fetched again.
    pub fn open_chunk<'b>(&mut self, sealed: &'b mut [u8]) -> Result<&'b mut [u8], ImageError> {
        let too_short =
            if self.is_finished() { ImageError::PastTheEnd } else { ImageError::Truncated };
        let (data, tag) = tag::split_off(sealed).map_err(|_| too_short)?;
        self.0.advance(data.len(), |ocb, chunk, nonce| {
            let done = ocb.decrypt_inout_detached(nonce, &[], data.into(), tag);
            done.map_err(|_| ImageError::WrongTag { chunk })
        })?;
        Ok(data)
    }

    /// Whether the last chunk has been opened.
    pub fn is_finished(&self) -> bool {
        self.0.next.is_none()
    }

    /// Call this when the image's bytes have run out.
    ///
    /// # Errors
    ///
    /// [`ImageError::Truncated`], unless the last chunk has been opened.
    pub fn finish(&self) -> Result<(), ImageError> {
        if self.is_finished() { Ok(()) } else { Err(ImageError::Truncated) }
    }

    /// Goes back to the first chunk.
    pub fn rewind(&mut self) {
        self.0.next = Some(0);
    }
}

impl<C: ImageCipher> fmt::Debug for Sealer<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt("Sealer", f)
    }
}

impl<C: ImageCipher> fmt::Debug for Opener<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt("Opener", f)
    }
}

impl<C: ImageCipher + ZeroizeOnDrop> ZeroizeOnDrop for Sealer<C> {}
impl<C: ImageCipher + ZeroizeOnDrop> ZeroizeOnDrop for Opener<C> {}

#[cfg(test)]
mod tests {
    use super::*;

    /// Four billion chunks would take too long, so this sets the count.
    #[test]
    fn a_chunk_number_never_wraps() {
        let mut sealer =
            Sealer::<lwc_speck::Speck128_128>::new(&[1; 16].into(), 4, [2; 16]).unwrap();
        let mut buffer = [7; 20];
        sealer.0.next = Some(u32::MAX);
        assert_eq!(sealer.seal_chunk(&mut buffer, 4), Err(ImageError::TooManyChunks));
        assert_eq!(buffer, [7; 20]);
        assert!(sealer.seal_chunk(&mut buffer, 3).is_ok() && sealer.is_finished());
    }
}

//! The start of a sealed image.

use super::ImageError;
use crate::WideBlock;
use lwc_simd::{BatchDecrypt, BatchKeys, Endian, Variant};

/// The size of a header.
pub const HEADER_BYTES: usize = 44;

/// The largest chunk, without its tag: 1 MiB.
pub const MAX_CHUNK_BYTES: u32 = 1 << 20;

const MAGIC: [u8; 7] = *b"lwc-img";
const VERSION: u8 = 1;

/// A cipher that can seal images: a variant's own type, with a 128-bit block.
pub trait ImageCipher: WideBlock + BatchDecrypt + BatchKeys {}

impl<C: WideBlock + BatchDecrypt + BatchKeys> ImageCipher for C {}

/// The start of an image. Nothing in it is secret, or can be trusted until a chunk has opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    /// The variant's name, a space and its byte order, padded with zeros.
    cipher: [u8; 16],
    chunk_bytes: u32,
    salt: [u8; 16],
}

impl Header {
    pub(super) fn new<C: ImageCipher>(
        chunk_bytes: usize,
        salt: [u8; 16],
    ) -> Result<Self, ImageError> {
        let chunk_bytes = checked_size(chunk_bytes as u64)?;
        Ok(Self { cipher: const { name_of::<C>() }, chunk_bytes, salt })
    }

    /// Reads the header at the start of `image`.
    ///
    /// # Errors
    ///
    /// If there is none of this version, or its chunks are too large.
    pub fn read(image: &[u8]) -> Result<Self, ImageError> {
        fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], ImageError> {
            let (front, rest) = bytes.split_first_chunk().ok_or(ImageError::Truncated)?;
            *bytes = rest;
            Ok(*front)
        }
        let rest = &mut image.strip_prefix(&MAGIC).ok_or(ImageError::NotAnImage)?;
        match take(rest)? {
            [VERSION] => Ok(Self {
                cipher: take(rest)?,
                chunk_bytes: checked_size(u32::from_be_bytes(take(rest)?).into())?,
                salt: take(rest)?,
            }),
            [version] => Err(ImageError::UnknownVersion(version)),
        }
    }

    /// The bytes that start the image.
    pub fn to_bytes(&self) -> [u8; HEADER_BYTES] {
        let size = self.chunk_bytes.to_be_bytes();
        let fields: [&[u8]; 5] = [&MAGIC, &[VERSION], &self.cipher, &size, &self.salt];
        let mut bytes = [0; HEADER_BYTES];
        bytes.iter_mut().zip(fields.into_iter().flatten()).for_each(|(to, from)| *to = *from);
        bytes
    }

    /// The cipher that the image claims, such as `Speck128_128 le`. It is empty unless it is plain text.
    pub fn cipher_name(&self) -> &str {
        let name = self.cipher.split(|&byte| byte == 0).next().unwrap_or_default();
        let is_plain = name.iter().all(|&byte| byte == b' ' || byte.is_ascii_graphic());
        str::from_utf8(name).ok().filter(|_| is_plain).unwrap_or_default()
    }

    /// The bytes in every chunk but the last, without the tag.
    pub fn chunk_bytes(&self) -> usize {
        self.chunk_bytes as usize
    }

    pub(super) fn names<C: ImageCipher>(&self) -> bool {
        self.cipher == const { name_of::<C>() }
    }

    pub(super) fn salt(&self) -> [u8; 16] {
        self.salt
    }
}

/// A 16-bit processor also refuses a chunk that none of its buffers could hold.
fn checked_size(bytes: u64) -> Result<u32, ImageError> {
    let most = u64::from(MAX_CHUNK_BYTES).min(isize::MAX as u64);
    if (1..=most).contains(&bytes) { Ok(bytes as u32) } else { Err(ImageError::ChunkSize(bytes)) }
}

const fn name_of<C: ImageCipher>() -> [u8; 16] {
    let (name, mut field) = (<C::Variant as Variant>::NAME.as_bytes(), [0; 16]);
    assert!(name.len() <= 13, "an image has room for a cipher's name of at most 13 bytes");
    let (front, back) = field.split_at_mut(name.len());
    front.copy_from_slice(name);
    let order = if matches!(C::ORDER, Endian::Little) { b" le" } else { b" be" };
    back.split_at_mut(order.len()).0.copy_from_slice(order);
    field
}

//! Why an image was not sealed, or not opened.

use super::MAX_CHUNK_BYTES;
use core::{error::Error, fmt};

/// Why an image or one of its chunks was refused. The buffer is as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ImageError {
    /// The bytes do not start as a sealed image does.
    NotAnImage,
    /// The image has a later version of the format.
    UnknownVersion(u8),
    /// The image was sealed with another cipher or byte order, which
    /// [`Header::cipher_name`](super::Header::cipher_name) gives.
    OtherCipher,
    /// The size of a chunk is zero, or past [`MAX_CHUNK_BYTES`].
    ChunkSize(u64),
    /// The buffer has no room for a chunk and its tag.
    BufferTooSmall {
        /// The bytes that those take.
        needed: usize,
    },
    /// More was given at once than one of the image's chunks holds.
    ChunkTooLong,
    /// The image would have more than 2<sup>32</sup> chunks.
    TooManyChunks,
    /// The image ends before its last chunk.
    Truncated,
    /// There is more after the image's last chunk.
    PastTheEnd,
    /// A chunk was changed, moved, cut or extended, or the key is wrong.
    WrongTag {
        /// The chunk's number, counted from zero.
        chunk: u32,
    },
}

impl fmt::Display for ImageError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotAnImage => f.write_str("this is not a sealed image"),
            Self::UnknownVersion(version) => {
                write!(
                    f,
                    "the image has version {version} of the format, and this program reads only 1"
                )
            }
            Self::OtherCipher => {
                f.write_str("the image was sealed with another cipher or byte order")
            }
            Self::ChunkSize(bytes) => {
                write!(f, "a chunk has 1 to {MAX_CHUNK_BYTES} bytes, not {bytes}")
            }
            Self::BufferTooSmall { needed } => {
                write!(f, "the image's chunks need a buffer of {needed} bytes")
            }
            Self::ChunkTooLong => f.write_str("this is longer than one of the image's chunks"),
            Self::TooManyChunks => {
                f.write_str("an image has at most 2^32 chunks: make them larger")
            }
            Self::Truncated => f.write_str("the image is cut short"),
            Self::PastTheEnd => f.write_str("there is more after the image's last chunk"),
            Self::WrongTag { chunk: 0 } => {
                f.write_str("the key is wrong, or the image was changed, cut or extended")
            }
            Self::WrongTag { chunk } => {
                write!(f, "the image was changed, cut or extended in chunk {chunk}")
            }
        }
    }
}

impl Error for ImageError {}

//! Sealed images: files and firmware of any size, which open a chunk at a time in little memory.
//!
//! An image is a header and then chunks, each sealed with [`Ocb`](crate::Ocb) under a key of the image's
//! own. Any change is refused, and so are chunks that are missing, added, reordered or from another image.
//!
//! **A shared key is not a signature.** Whoever can open an image can also make one. If every device
//! holds the same key, one that is taken apart can forge firmware for all the others.
//!
//! | to | call |
//! | --- | --- |
//! | seal or open a file or any other stream, with the feature `std` | `seal`, `open` |
//! | check a whole image in flash before using any of it | [`check_then_open`] |
//! | take chunks as they come | [`Sealer`], [`Opener`] |
//!
//! The repository's `docs/images.md` has examples, and specifies the format.

mod chunks;
mod error;
mod header;
mod in_memory;
#[cfg(feature = "std")]
pub(crate) mod io;

pub use chunks::{Opener, Sealer, TAG_BYTES};
pub use error::ImageError;
pub use header::{HEADER_BYTES, Header, ImageCipher, MAX_CHUNK_BYTES};
pub use in_memory::check_then_open;
#[cfg(feature = "std")]
pub use io::{DEFAULT_CHUNK_BYTES, open, seal};

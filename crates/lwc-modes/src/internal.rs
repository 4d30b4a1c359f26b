//! What `lwc-ciphers` and the command need of this crate. Any release may change it.

#[cfg(feature = "std")]
pub use crate::image::io::fill;
pub use crate::{data_limit::default_data_limit, verdict::reveal_verdict};

use crate::{Eax, Ocb, TagSize, WideBlock};
use aead::Result;
use lwc_simd::cipher::typenum::NonZero;
use lwc_simd::{BatchDecrypt, BatchEncrypt};

/// A mode that takes the sizes of its nonce and tag from the slices. The caller has checked them.
pub trait AnySizes {
    /// `encrypt_inout_detached`
    fn seal_any(
        &self,
        nonce: &[u8],
        associated_data: &[u8],
        data: &mut [u8],
        tag: &mut [u8],
    ) -> Result<()>;

    /// `decrypt_inout_detached`
    fn open_any(
        &self,
        nonce: &[u8],
        associated_data: &[u8],
        data: &mut [u8],
        tag: &[u8],
    ) -> Result<()>;
}

impl<C: BatchEncrypt<BlockSize: TagSize<C::BlockSize> + NonZero>> AnySizes for Eax<C> {
    fn seal_any(
        &self,
        nonce: &[u8],
        associated_data: &[u8],
        data: &mut [u8],
        tag: &mut [u8],
    ) -> Result<()> {
        self.admit(nonce.len(), associated_data.len(), data.len())?;
        self.seal(nonce, associated_data, data.into(), |full| {
            full.write_start(tag);
            Ok(())
        })
    }

    fn open_any(
        &self,
        nonce: &[u8],
        associated_data: &[u8],
        data: &mut [u8],
        tag: &[u8],
    ) -> Result<()> {
        self.open(nonce, associated_data, data.into(), tag)
    }
}

impl<C: WideBlock + BatchDecrypt> AnySizes for Ocb<C> {
    fn seal_any(
        &self,
        nonce: &[u8],
        associated_data: &[u8],
        data: &mut [u8],
        tag: &mut [u8],
    ) -> Result<()> {
        self.seal(nonce, tag.len(), associated_data, data.into(), |full| {
            full.write_start(tag);
            Ok(())
        })
    }

    fn open_any(
        &self,
        nonce: &[u8],
        associated_data: &[u8],
        data: &mut [u8],
        tag: &[u8],
    ) -> Result<()> {
        self.open(nonce, associated_data, data.into(), tag)
    }
}

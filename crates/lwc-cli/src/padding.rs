//! How ECB and CBC fill a last block.

use block_padding::{Iso7816, Padding as _, Pkcs7, ZeroPadding};
use clap::ValueEnum;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Padding {
    /// The message is whole blocks
    #[default]
    None,
    /// n bytes of the value n
    #[value(aliases = ["pkcs5", "pkcs#7", "pkcs-7"])]
    Pkcs7,
    /// Zeros, and none after a whole block. Decrypting also removes the message's own last zeros
    #[value(alias = "zeros")]
    Zero,
    /// The byte 80, and then zeros
    Iso7816,
}

impl Padding {
    /// Pads the last `block` of a message, of which `used` bytes are taken, and returns its new length.
    pub fn add(self, block: &mut [u8], used: usize) -> usize {
        match self {
            Self::None => return used,
            Self::Zero if used == 0 => return 0,
            Self::Zero => ZeroPadding::raw_pad(block, used),
            Self::Pkcs7 => Pkcs7::raw_pad(block, used),
            Self::Iso7816 => Iso7816::raw_pad(block, used),
        }
        block.len()
    }

    /// The bytes of padding in a message's last block, if that is padded in this way.
    pub fn len_in(self, block: &[u8]) -> Option<usize> {
        let message = match self {
            Self::None => Ok(block),
            Self::Zero => ZeroPadding::raw_unpad(block),
            _ if block.is_empty() => return None,
            Self::Pkcs7 => Pkcs7::raw_unpad(block),
            Self::Iso7816 => Iso7816::raw_unpad(block),
        };
        Some(block.len() - message.ok()?.len())
    }
}

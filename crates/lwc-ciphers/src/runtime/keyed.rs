//! A suite with its key, as whichever type its block and mode need.

use super::{Mode, Suite};
use crate::{Eax, Ocb, Xts};
use lwc_modes::internal::{AnySizes, default_data_limit};
use lwc_simd::internal::{BlockSwaps, Erased, wipe};
use lwc_simd::{U24, U48};

macro_rules! blocks {
    ($($name:ident: $word:ty),+) => {
        /// A block cipher, by the bits of its block.
        #[allow(clippy::large_enum_variant, reason = "there may be no heap")]
        pub enum Blocks {
            $($name(Erased<$word>)),+
        }

        impl Blocks {
            /// The bytes that a counter mode may take by default.
            pub fn data_limit(&self) -> u128 {
                match self {
                    $(Self::$name(_) => default_data_limit::<$word>()),+
                }
            }
        }

        $(impl From<Erased<$word>> for Blocks {
            fn from(cipher: Erased<$word>) -> Self {
                Self::$name(cipher)
            }
        })+
    };
}
blocks!(Of32: u16, Of48: U24, Of64: u32, Of96: U48, Of128: u64);

#[allow(clippy::large_enum_variant, reason = "there may be no heap")]
pub enum Keyed {
    /// The modes that keep nothing but the cipher.
    Plain(Blocks),
    Xts64(Xts<Erased<u32>>),
    Xts128(Xts<Erased<u64>>),
    Eax64(Eax<Erased<u32>>),
    Eax128(Eax<Erased<u64>>),
    Ocb(Ocb<Erased<u64>>),
}

impl Keyed {
    /// The key has the suite's size. The caller wipes the stack, where the moves leave copies.
    #[inline(always)]
    pub fn new(suite: Suite, key: &[u8], is_limited: bool) -> Self {
        let (first, second) = key.split_at(suite.variant().key_size);
        let second = (!second.is_empty()).then(|| expand(suite, second));
        match (suite.mode(), expand(suite, first), second) {
            (_, Blocks::Of64(data), Some(Blocks::Of64(tweak))) => {
                let xts = Xts::from_ciphers(data, tweak);
                Self::Xts64(if is_limited { xts } else { xts.without_data_limit() })
            }
            (_, Blocks::Of128(data), Some(Blocks::Of128(tweak))) => {
                Self::Xts128(Xts::from_ciphers(data, tweak))
            }
            (Mode::Eax, Blocks::Of64(cipher), _) => {
                let eax = Eax::from_cipher(cipher);
                Self::Eax64(if is_limited { eax } else { eax.without_data_limit() })
            }
            (Mode::Eax, Blocks::Of128(cipher), _) => Self::Eax128(Eax::from_cipher(cipher)),
            (Mode::Ocb, Blocks::Of128(cipher), _) => Self::Ocb(Ocb::from_cipher(cipher)),
            (_, cipher, _) => Self::Plain(cipher),
        }
    }

    /// The mode, if it has a tag.
    // Out of line, so that the modes are compiled in this crate.
    #[inline(never)]
    pub fn with_tag(&self) -> Option<&dyn AnySizes> {
        match self {
            Self::Eax64(eax) => Some(eax),
            Self::Eax128(eax) => Some(eax),
            Self::Ocb(ocb) => Some(ocb),
            _ => None,
        }
    }
}

/// The block cipher for one key, once the conventions have been applied to that key.
#[inline(never)]
fn expand(suite: Suite, key: &[u8]) -> Blocks {
    let (variant, conventions, mut room) = (suite.variant(), suite.conventions(), [0; 32]);
    let copy = &mut room[..key.len()];
    copy.copy_from_slice(key);
    if conventions.reversed_key_words {
        copy.reverse();
        copy.chunks_mut(variant.block_size / 2).for_each(<[u8]>::reverse);
    }
    if conventions.swapped_nibbles {
        copy.iter_mut().for_each(|byte| *byte = byte.rotate_left(4));
    }
    let swaps =
        BlockSwaps { halves: conventions.swapped_halves, nibbles: conventions.swapped_nibbles };
    let cipher = (variant.keyed)(copy, suite.order(), swaps);
    wipe(copy);
    cipher
}

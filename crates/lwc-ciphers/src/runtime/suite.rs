//! What two ends must agree on, apart from the key.

use super::{Error, Mode, VariantInfo, parse_order};
use core::ops::RangeInclusive;
use lwc_simd::Endian;

/// What some programs do that is neither byte order. None is the default.
///
/// Swapped blocks go through the cipher one at a time, without SIMD.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Conventions {
    /// The key's words come in the opposite order. TWINE's key has no words.
    pub reversed_key_words: bool,
    /// The two halves of each block trade places, before the cipher and after it.
    pub swapped_halves: bool,
    /// The two halves of each byte do, in the key too. Only TWINE works on nibbles.
    pub swapped_nibbles: bool,
}

/// A variant, a byte order and a mode that fit together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Suite {
    variant: &'static VariantInfo,
    order: Endian,
    mode: Mode,
    conventions: Conventions,
}

impl Suite {
    /// Takes names such as `Speck64/128`, `le` and `ctr-be`, in any case and with any punctuation.
    ///
    /// # Errors
    ///
    /// If a name is unknown, or as for [`new`](Self::new).
    pub fn from_names(cipher: &str, order: &str, mode: &str) -> Result<Self, Error> {
        Self::new(VariantInfo::find(cipher)?, parse_order(order)?, mode.parse()?)
    }

    /// # Errors
    ///
    /// If the variant lacks the byte order, or its block does not fit the mode.
    pub fn new(variant: &'static VariantInfo, order: Endian, mode: Mode) -> Result<Self, Error> {
        match (mode, variant.block_size) {
            _ if !variant.orders.contains(&order) => Err(Error::OnlyBigEndian),
            (Mode::Ocb, ..16) => Err(Error::NeedsWideBlock),
            (Mode::Xts | Mode::Eax, ..8 | 12) => Err(Error::NeedsField),
            _ => Ok(Self { variant, order, mode, conventions: Conventions::default() }),
        }
    }

    /// The same, with these conventions.
    ///
    /// # Errors
    ///
    /// [`Error::Convention`], if one does not apply to the variant.
    pub fn with_conventions(self, conventions: Conventions) -> Result<Self, Error> {
        let misfit = match self.variant.family {
            "twine" => conventions.reversed_key_words,
            _ => conventions.swapped_nibbles,
        };
        if misfit { Err(Error::Convention) } else { Ok(Self { conventions, ..self }) }
    }

    /// The variant.
    pub fn variant(&self) -> &'static VariantInfo {
        self.variant
    }

    /// The cipher's byte order.
    pub fn order(&self) -> Endian {
        self.order
    }

    /// The mode.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// The conventions.
    pub fn conventions(&self) -> Conventions {
        self.conventions
    }

    /// Bytes in a key: the variant's, or twice as many for XTS.
    pub fn key_size(&self) -> usize {
        self.variant.key_size * if self.mode == Mode::Xts { 2 } else { 1 }
    }

    /// The bytes that an IV may have. XTS calls it a tweak, and EAX and OCB a nonce. ECB has none.
    pub fn iv_sizes(&self) -> RangeInclusive<usize> {
        match self.mode {
            Mode::Ecb => 0..=0,
            Mode::Eax => 1..=usize::MAX,
            Mode::Ocb => 1..=15,
            _ => self.variant.block_size..=self.variant.block_size,
        }
    }

    /// The bytes that a tag may have, in a mode that has one.
    pub fn tag_sizes(&self) -> RangeInclusive<usize> {
        if self.mode.has_tag() { 4..=self.variant.block_size } else { 0..=0 }
    }
}

//! The one parser of names, and the modes and byte orders that it knows.

use super::Error;
use core::{fmt, str::FromStr};
use lwc_simd::Endian;

/// Whether two names have the same letters and digits, whatever their case and punctuation.
pub fn same_name(a: &str, b: &str) -> bool {
    fn plain(name: &str) -> impl Iterator<Item = char> {
        let is_punctuation = |c: char| c.is_whitespace() || "-_/".contains(c);
        name.chars().filter(move |&c| !is_punctuation(c)).map(|c| c.to_ascii_lowercase())
    }
    plain(a).eq(plain(b))
}

/// Reads `le` or `be`, or `little`, `big-endian` and the like.
///
/// # Errors
///
/// [`Error::UnknownOrder`]
pub fn parse_order(name: &str) -> Result<Endian, Error> {
    let is_among = |names: [&str; 3]| names.iter().any(|known| same_name(known, name));
    if is_among(["le", "little", "little-endian"]) {
        Ok(Endian::Little)
    } else if is_among(["be", "big", "big-endian"]) {
        Ok(Endian::Big)
    } else {
        Err(Error::UnknownOrder)
    }
}

/// A mode of operation. It parses from its [`name`](Self::name), in any case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mode {
    /// Each block alone. It shows which blocks are equal.
    Ecb,
    /// Cipher block chaining, with no padding.
    Cbc,
    /// Cipher feedback, a whole block at a time.
    Cfb,
    /// Output feedback.
    Ofb,
    /// [`CtrBe`](crate::CtrBe)
    CtrBe,
    /// [`CtrLe`](crate::CtrLe)
    CtrLe,
    /// [`CtrHalfLe`](crate::CtrHalfLe)
    CtrHalfLe,
    /// [`Xts`](crate::Xts). Its key is the data key and then the tweak key.
    Xts,
    /// [`Eax`](crate::Eax)
    Eax,
    /// [`Ocb`](crate::Ocb)
    Ocb,
}

impl Mode {
    /// Every mode.
    pub const ALL: &[Self] = {
        use Mode::*;
        &[Ecb, Cbc, Cfb, Ofb, CtrBe, CtrLe, CtrHalfLe, Xts, Eax, Ocb]
    };

    /// A name such as `cbc` or `ctr-half-le`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ecb => "ecb",
            Self::Cbc => "cbc",
            Self::Cfb => "cfb",
            Self::Ofb => "ofb",
            Self::CtrBe => "ctr-be",
            Self::CtrLe => "ctr-le",
            Self::CtrHalfLe => "ctr-half-le",
            Self::Xts => "xts",
            Self::Eax => "eax",
            Self::Ocb => "ocb",
        }
    }

    /// Whether it has a tag, and so detects changes.
    pub fn has_tag(self) -> bool {
        matches!(self, Self::Eax | Self::Ocb)
    }

    /// Whether a message must be whole blocks.
    pub fn needs_whole_blocks(self) -> bool {
        matches!(self, Self::Ecb | Self::Cbc)
    }

    /// Whether it is one of the three counter modes.
    pub fn is_counter(self) -> bool {
        matches!(self, Self::CtrBe | Self::CtrLe | Self::CtrHalfLe)
    }
}

impl FromStr for Mode {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL
            .iter()
            .copied()
            .find(|mode| same_name(mode.name(), name))
            .ok_or(Error::UnknownMode)
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

//! Why a name, a key or a message was refused.

use super::{Mode, VARIANTS};
use crate::XtsError;
use core::fmt::{self, Display};

/// Why a call of this module refused. Any buffer is as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// No variant has that name. The message lists the names.
    UnknownCipher,
    /// No byte order has that name.
    UnknownOrder,
    /// No mode has that name. The message lists the names.
    UnknownMode,
    /// TWINE has only one byte order.
    OnlyBigEndian,
    /// This takes only a 128-bit block.
    NeedsWideBlock,
    /// XTS and EAX take only a 64- or 128-bit block.
    NeedsField,
    /// A convention does not apply to the variant.
    Convention,
    /// The key, the IV or the tag has the wrong length.
    Length {
        /// `key`, `IV` or `tag`.
        of: &'static str,
        /// Its bytes.
        given: usize,
        /// The fewest that it may have.
        least: usize,
        /// The most that it may have.
        most: usize,
    },
    /// The mode needs whole blocks. In CFB and OFB, only the last piece may end in part of one.
    PartOfABlock {
        /// A block's bytes.
        block_size: usize,
    },
    /// The message would pass the data limit.
    DataLimit,
    /// XTS refused.
    Xts(XtsError),
    /// The mode has a tag, so call `seal` or `open`.
    HasTag,
    /// The mode has no tag, so call `encrypt` or `decrypt`.
    HasNoTag,
    /// The message was changed, or the sender had another key, suite, nonce, associated data or tag size.
    WrongTag,
}

fn list(f: &mut fmt::Formatter<'_>, lead: &str, names: &[impl Display]) -> fmt::Result {
    f.write_str(lead)?;
    let mut separators = core::iter::once(" ").chain(core::iter::repeat(", "));
    names
        .iter()
        .zip(&mut separators)
        .try_for_each(|(name, separator)| write!(f, "{separator}{name}"))
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::UnknownCipher => list(f, "unknown cipher; the ciphers are", VARIANTS),
            Self::UnknownOrder => f.write_str("unknown byte order; the orders are le, be"),
            Self::UnknownMode => list(f, "unknown mode; the modes are", Mode::ALL),
            Self::OnlyBigEndian => f.write_str("this cipher has one byte order, be"),
            Self::NeedsWideBlock => f.write_str("this needs a cipher with a 128-bit block"),
            Self::NeedsField => f.write_str("XTS and EAX need a cipher with a 64- or 128-bit block"),
            Self::Convention => f.write_str("only TWINE can have swapped nibbles, and its key has no words to reverse"),
            Self::Length { of, most: 0, .. } => write!(f, "this mode takes no {of}"),
            Self::Length { of, given, least, most } => match most {
                usize::MAX => write!(f, "the {of} must have {least} or more bytes, not {given}"),
                _ if most == least => write!(f, "the {of} must have {least} bytes, not {given}"),
                _ => write!(f, "the {of} must have {least} to {most} bytes, not {given}"),
            },
            Self::PartOfABlock { block_size } => {
                write!(f, "this mode needs whole blocks of {block_size} bytes here")
            }
            Self::DataLimit => f.write_str("the message would pass the data limit for this size of block"),
            Self::Xts(cause) => cause.fmt(f),
            Self::HasTag => f.write_str("this mode has a tag: call `seal` or `open`"),
            Self::HasNoTag => f.write_str("this mode has no tag: call `encrypt` or `decrypt`"),
            Self::WrongTag => f.write_str(
                "wrong tag: the message was changed, or has another key, cipher, nonce, associated data or size of tag",
            ),
        }
    }
}

impl core::error::Error for Error {}

impl From<XtsError> for Error {
    fn from(cause: XtsError) -> Self {
        if matches!(cause, XtsError::DataLimit { .. }) { Self::DataLimit } else { Self::Xts(cause) }
    }
}

//! Why a packet was not sealed, or not opened.

use core::{error::Error, fmt};

/// Why a message was not sealed. The buffer is as it was. `E` is the error of the store.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SealError<E> {
    /// The buffer has no room for the packet.
    BufferTooSmall {
        /// The packet's bytes.
        needed: usize,
    },
    /// The message alone would overfill an epoch. With a 64-bit block, the most is 131,056 bytes.
    TooLong,
    /// The key has had all its [epochs](super::LinkMode::EPOCHS).
    EpochsSpent,
    /// A new epoch is due, and the store failed. It is safe to try again.
    Store(E),
    /// A packet of a burst names a device that has no sealer.
    UnknownDevice,
}

impl<E: fmt::Display> fmt::Display for SealError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BufferTooSmall { needed } => {
                write!(f, "the packet needs a buffer of {needed} bytes")
            }
            Self::TooLong => f.write_str("the message is too long for one packet of this cipher"),
            Self::EpochsSpent => {
                f.write_str("the key has no epochs left: give both ends a new one")
            }
            Self::Store(cause) => write!(f, "the epoch could not be loaded or saved: {cause}"),
            Self::UnknownDevice => f.write_str("there is no sealer for this device"),
        }
    }
}

impl<E: fmt::Debug + fmt::Display> Error for SealError<E> {}

/// Why a packet was refused. The packet and the replay window are as they were.
///
/// Anyone can write a header, so no error proves who sent the packet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OpenError {
    /// It is shorter than a header and a tag.
    TooShort,
    /// It is longer than any that a sealer makes.
    TooLong,
    /// Its header is not one that this version of the format has.
    UnknownFormat,
    /// It comes from this end of the link.
    Reflected,
    /// A packet with its number has been opened already.
    Replay,
    /// It is too far behind the newest packet to tell whether it is a replay.
    TooOld,
    /// It was changed, or the sender has another key, cipher, mode or size of tag.
    WrongTag,
    /// A packet of a burst names a device that has no opener.
    UnknownDevice,
}

impl fmt::Display for OpenError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TooShort => "the packet is shorter than a header and a tag",
            Self::TooLong => "the packet is longer than any that this cipher seals",
            Self::UnknownFormat => "this is not a packet of version 1 of the link's format",
            Self::Reflected => {
                "the packet comes from this end: it was reflected, or both ends have the same `End`"
            }
            Self::Replay => "the packet has been opened before, or its sender's store was reset",
            Self::TooOld => {
                "the packet is behind the replay window, or its sender's store was reset"
            }
            Self::WrongTag => {
                "wrong tag: the packet was changed, or has another key, cipher, mode or size of tag"
            }
            Self::UnknownDevice => "there is no opener for this device",
        })
    }
}

impl Error for OpenError {}

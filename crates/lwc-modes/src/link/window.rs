//! Which packets an opener has accepted.

use super::{OpenError, header::Header};
use core::{error::Error, fmt};

/// The first byte of a saved window.
const VERSION: u8 = 1;

/// An opener's memory of the packets that it has accepted. It is not secret.
///
/// It covers the two newest epochs that the opener has heard from. In each, a packet may come up to 64
/// places behind the newest. Anything older is refused.
///
/// To refuse replays across a restart, save [`to_bytes`](Self::to_bytes) durably after opening a packet
/// or a burst, and **before acting on its messages**.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReplayWindow {
    newest: Epoch,
    previous: Epoch,
}

/// The packets that were accepted in one epoch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Epoch {
    number: u32,
    /// One more than the highest sequence number, or zero if there is none.
    end: u32,
    /// Bit k stands for the packet k + 1 places behind the highest.
    behind: u64,
}

impl ReplayWindow {
    /// The window of a key under which nothing has ever been opened.
    pub const NEW_KEY: Self = Self { newest: Epoch::empty(0), previous: Epoch::empty(0) };

    /// The size of a saved window.
    pub const BYTES: usize = 33;

    /// The window, to save.
    pub fn to_bytes(&self) -> [u8; Self::BYTES] {
        let mut bytes = [VERSION; Self::BYTES];
        let [_, epochs @ ..] = &mut bytes;
        for (bytes, epoch) in epochs.as_chunks_mut().0.iter_mut().zip([self.newest, self.previous])
        {
            let place = u64::from(epoch.number) << 32 | u64::from(epoch.end);
            *bytes = (u128::from(place) << 64 | u128::from(epoch.behind)).to_be_bytes();
        }
        bytes
    }

    /// Undoes [`to_bytes`](Self::to_bytes).
    ///
    /// # Errors
    ///
    /// If the bytes are not a saved window. There is no checksum, so save them in a way that cannot tear.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, UnreadableWindow> {
        let [VERSION, epochs @ ..] = bytes else { return Err(UnreadableWindow) };
        let (&[newest, previous], []) = epochs.as_chunks() else { return Err(UnreadableWindow) };
        let read = |bytes| {
            let all = u128::from_be_bytes(bytes);
            Epoch { number: (all >> 96) as u32, end: (all >> 64) as u32, behind: all as u64 }
        };
        let (newest, previous) = (read(newest), read(previous));
        let is_in_order = previous.number < newest.number || previous == Epoch::empty(0);
        let is_possible = is_in_order && newest.is_possible() && previous.is_possible();
        if is_possible { Ok(Self { newest, previous }) } else { Err(UnreadableWindow) }
    }

    #[inline(always)]
    pub(super) fn newest_epoch(&self) -> u32 {
        self.newest.number
    }

    /// The window as it would be after accepting this packet, unless it must be refused.
    #[inline(always)]
    pub(super) fn with(&self, header: Header) -> Result<Self, OpenError> {
        let (Self { newest, previous }, epoch, sequence) =
            (*self, header.epoch(), header.sequence());
        Ok(if epoch == newest.number {
            Self { newest: newest.with(sequence)?, previous }
        } else if epoch > newest.number {
            Self { newest: Epoch::empty(epoch).with(sequence)?, previous: newest }
        } else if epoch > previous.number {
            Self { newest, previous: Epoch::empty(epoch).with(sequence)? }
        } else if epoch == previous.number {
            Self { newest, previous: previous.with(sequence)? }
        } else {
            return Err(OpenError::TooOld);
        })
    }
}

impl Epoch {
    const fn empty(number: u32) -> Self {
        Self { number, end: 0, behind: 0 }
    }

    fn is_possible(self) -> bool {
        let below_zero = self.behind.checked_shr(self.end.saturating_sub(1)).unwrap_or(0);
        self.number < 1 << 24 && below_zero == 0
    }

    #[inline(always)]
    fn with(self, sequence: u32) -> Result<Self, OpenError> {
        if let Some(skipped) = sequence.checked_sub(self.end) {
            let with_highest = self.behind << 1 | u64::from(self.end > 0);
            let behind = with_highest.checked_shl(skipped).unwrap_or(0);
            return Ok(Self { end: sequence + 1, behind, ..self });
        }
        let place = (self.end - 1 - sequence).checked_sub(1).ok_or(OpenError::Replay)?;
        let bit = 1u64.checked_shl(place).ok_or(OpenError::TooOld)?;
        if self.behind & bit != 0 {
            return Err(OpenError::Replay);
        }
        Ok(Self { behind: self.behind | bit, ..self })
    }
}

/// Some bytes are not a saved [`ReplayWindow`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnreadableWindow;

impl fmt::Display for UnreadableWindow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("these are not the 33 bytes of a saved replay window of version 1")
    }
}

impl Error for UnreadableWindow {}

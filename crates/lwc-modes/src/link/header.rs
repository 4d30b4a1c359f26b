//! The eight bytes in front of a packet, which are also its nonce.

use super::{LinkMode, OpenError};
use crate::tag::copy_prefix;
use aead::Nonce;
use lwc_simd::internal::zeros;

/// The top four bits of a packet.
const VERSION: u8 = 1;

/// One of the two ends of a link. Each end gives its own name to both its sealer and its opener.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// The sensor, or whichever of two equals you choose.
    Device,
    /// The other end.
    Gateway,
}

impl End {
    #[inline(always)]
    pub(super) fn other(self) -> Self {
        if self == Self::Device { Self::Gateway } else { Self::Device }
    }
}

/// The version and the sender in one byte, the epoch in three, and the sequence number in four.
#[derive(Clone, Copy)]
pub struct Header(u64);

impl Header {
    pub const BYTES: usize = 8;

    /// The header of the first packet of an epoch, which is below 2<sup>24</sup>.
    #[inline(always)]
    pub fn first(sender: End, epoch: u32) -> Self {
        Self(u64::from(u32::from(VERSION << 4 | sender as u8) << 24 | epoch) << 32)
    }

    /// The header so many packets later in the same epoch.
    #[inline(always)]
    pub fn after(self, packets: u32) -> Self {
        Self(self.0 + u64::from(packets))
    }

    #[inline(always)]
    pub fn sender(self) -> End {
        if self.0 >> 56 & 1 == 0 { End::Device } else { End::Gateway }
    }

    #[inline(always)]
    pub fn epoch(self) -> u32 {
        (self.0 >> 32) as u32 & 0xff_ffff
    }

    /// How many packets came before this one in its epoch. No packet has `u32::MAX`.
    #[inline(always)]
    pub fn sequence(self) -> u32 {
        self.0 as u32
    }

    #[inline(always)]
    pub fn to_bytes(self) -> [u8; Self::BYTES] {
        self.0.to_be_bytes()
    }

    /// Reads the header of a packet of the mode `A`, if a sealer could have written it.
    #[inline(always)]
    pub fn of_packet<A: LinkMode>(packet: &[u8]) -> Result<Self, OpenError> {
        let bytes = packet.first_chunk().filter(|_| packet.len() >= A::OVERHEAD);
        let header = Self(u64::from_be_bytes(*bytes.ok_or(OpenError::TooShort)?));
        if A::blocks_for(packet.len() - A::OVERHEAD) as u64 > A::EPOCH_BLOCKS {
            return Err(OpenError::TooLong);
        }
        let has_version = (header.0 >> 56) as u8 & !1 == VERSION << 4;
        let is_possible =
            has_version && header.epoch() < A::EPOCHS && header.sequence() != u32::MAX;
        if is_possible { Ok(header) } else { Err(OpenError::UnknownFormat) }
    }

    /// The header, after as many zeros as fill the mode's nonce.
    #[inline(always)]
    pub fn nonce<A: LinkMode>(self) -> Nonce<A> {
        let mut nonce = zeros();
        let start = nonce.len().saturating_sub(Self::BYTES);
        copy_prefix(nonce.get_mut(start..).unwrap_or_default(), &self.to_bytes());
        nonce
    }
}

//! The eight bytes in front of a packet, which are also its nonce.

use super::{LinkMode, OpenError};
use crate::tag::copy_prefix;
use aead::Nonce;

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

#[derive(Clone, Copy)]
pub struct Header {
    pub sender: End,
    /// It is below 2<sup>24</sup>.
    pub epoch: u32,
    /// How many packets came before this one in its epoch. It is below `u32::MAX`.
    pub sequence: u32,
}

impl Header {
    pub const BYTES: usize = 8;

    #[inline(always)]
    pub fn to_bytes(self) -> [u8; Self::BYTES] {
        let first = u32::from(VERSION << 4 | self.sender as u8) << 24 | self.epoch;
        (u64::from(first) << 32 | u64::from(self.sequence)).to_be_bytes()
    }

    /// Reads the header of a packet of the mode `A`, if a sealer could have written it.
    #[inline(always)]
    pub fn of_packet<A: LinkMode>(packet: &[u8]) -> Result<Self, OpenError> {
        let bytes = packet.first_chunk().filter(|_| packet.len() >= A::OVERHEAD);
        let number = u64::from_be_bytes(*bytes.ok_or(OpenError::TooShort)?);
        if A::blocks_for(packet.len() - A::OVERHEAD) as u64 > A::EPOCH_BLOCKS {
            return Err(OpenError::TooLong);
        }
        let sender = match (number >> 56) as u8 ^ VERSION << 4 {
            0 => End::Device,
            1 => End::Gateway,
            _ => return Err(OpenError::UnknownFormat),
        };
        let (epoch, sequence) = ((number >> 32) as u32 & 0xff_ffff, number as u32);
        if epoch >= A::EPOCHS || sequence == u32::MAX {
            return Err(OpenError::UnknownFormat);
        }
        Ok(Self { sender, epoch, sequence })
    }

    /// The header, after as many zeros as fill the mode's nonce.
    #[inline(always)]
    pub fn nonce<A: LinkMode>(self) -> Nonce<A> {
        let mut nonce = Nonce::<A>::default();
        let zeros = nonce.len().saturating_sub(Self::BYTES);
        copy_prefix(nonce.get_mut(zeros..).unwrap_or_default(), &self.to_bytes());
        nonce
    }
}

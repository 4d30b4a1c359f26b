//! What the modes share to take many packets at once, each under its own key, in SIMD lanes.

use crate::tag;
use aead::{AeadCore, AeadInOut, Key, KeyInit, KeySizeUser, Nonce};
use core::{error::Error, fmt};
use lwc_simd::BatchKeys;
use lwc_simd::cipher::Block;
use lwc_simd::internal::{LARGE_FRAME, LaneKeys, LaneRoom, MEDIUM_FRAME, wiping_stack};

/// Lanes are slower than one packet at a time unless about this many are busy.
const FEWEST: usize = 6;

/// Roughly the work in an empty packet, as a number of blocks.
const FIXED_BLOCKS: usize = 4;

/// A packet for the mode `A`, in whichever type its caller keeps it.
pub trait Batched<A: AeadCore + KeySizeUser> {
    fn view(&self) -> View<'_, A>;
    fn edit(&mut self) -> Edit<'_, A>;
}

/// The parts of a packet. `B` is its message followed by its tag, and `S` is its [`State`].
pub struct Parts<'a, A: AeadCore + KeySizeUser, B, S> {
    pub key: &'a Key<A>,
    pub nonce: &'a Nonce<A>,
    pub associated_data: &'a [u8],
    pub buffer: B,
    pub state: S,
}

pub type View<'a, A> = Parts<'a, A, &'a [u8], State>;
pub type Edit<'a, A> = Parts<'a, A, &'a mut [u8], &'a mut State>;

/// How far a packet has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Waiting,
    /// It takes no part in this run.
    Skipped,
    Sealed,
    Opened,
    /// This is final. Sealing a packet whose tag was wrong would decrypt it.
    Failed(PacketError),
}

/// Why one [`Packet`](crate::Packet) failed. Its buffer is as it was, and the rest of the batch is not affected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PacketError {
    /// The buffer is shorter than a tag.
    TooShort,
    /// Sealing this one packet would pass [`Eax::DATA_LIMIT`](crate::Eax::DATA_LIMIT).
    TooLong,
    /// The packet was changed, or was sealed with another key, nonce or associated data.
    WrongTag,
}

impl fmt::Display for PacketError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TooShort => "the packet is shorter than a tag",
            Self::TooLong => "sealing the packet would pass the data limit",
            Self::WrongTag => {
                "wrong tag: the packet was changed, or has another key, nonce or associated data"
            }
        })
    }
}

impl Error for PacketError {}

/// A mode that can give each packet a lane.
pub trait InLanes: AeadInOut + KeyInit {
    type Cipher: BatchKeys<KeySize = Self::KeySize>;

    /// Seals or opens the busy packets, and sets their states.
    fn process_group<const OPEN: bool>(group: Group<'_, Self::Cipher, impl Batched<Self>>);
}

/// Packets side by side.
pub struct Group<'a, C: BatchKeys, P> {
    /// It has each packet's key.
    pub lanes: LaneKeys<'a, C>,
    pub packets: &'a mut [P],
    /// The packets that take part. The other lanes compute what nobody reads.
    pub busy: Busy,
    /// The encryption of the zero block under each key.
    pub encrypted_zero: &'a [Block<C>],
    /// Two rows for the mode's own use. Each has a block for every lane, even those with no packet.
    pub rows: [&'a mut [Block<C>]; 2],
}

/// A bit for each lane.
#[derive(Clone, Copy)]
pub struct Busy(pub u64);

impl Busy {
    #[inline(always)]
    pub fn has(self, lane: usize) -> bool {
        self.0 >> lane & 1 == 1
    }
}

/// Seals or opens each waiting packet.
#[inline(always)]
pub fn process<const OPEN: bool, A: InLanes>(packets: &mut [impl Batched<A>]) {
    if packets.len() >= FEWEST {
        in_lanes::<OPEN, A>(packets);
    }
    for packet in packets.iter_mut().filter(|packet| packet.view().state == State::Waiting) {
        wiping_stack::<LARGE_FRAME, ()>(|| alone::<OPEN, A>(packet.edit()));
    }
}

// Out of line, so that its cipher is not on the stack while the lanes are.
#[inline(never)]
pub fn alone<const OPEN: bool, A: AeadInOut + KeyInit>(packet: Edit<'_, A>) {
    let Edit { key, nonce, associated_data, buffer, state } = packet;
    let mode = &A::new(key);
    *state = match tag::split_off(buffer) {
        Err(_) => State::Failed(PacketError::TooShort),
        Ok((message, tag)) if OPEN => mode
            .decrypt_inout_detached(nonce, associated_data, message.into(), tag)
            .map_or(State::Failed(PacketError::WrongTag), |()| State::Opened),
        Ok((message, tag)) => mode
            .encrypt_inout_detached(nonce, associated_data, message.into())
            .map(|sealed| *tag = sealed)
            .map_or(State::Failed(PacketError::TooLong), |()| State::Sealed),
    };
}

/// Seals or opens the waiting packets, except those that are better done alone.
// Out of line, so that the lanes' keys are off the stack again when it returns.
#[inline(never)]
fn in_lanes<const OPEN: bool, A: InLanes>(packets: &mut [impl Batched<A>]) {
    let room = &mut LaneRoom::<A::Cipher>::default();
    if room.width() > 0 {
        wiping_stack::<MEDIUM_FRAME, ()>(|| in_groups::<OPEN, A>(room, packets));
    }
}

#[inline(always)]
fn in_groups<const OPEN: bool, A: InLanes>(
    room: &mut LaneRoom<A::Cipher>,
    packets: &mut [impl Batched<A>],
) {
    for packets in packets.chunks_mut(room.width()) {
        let Some(heaviest) = heaviest_that_pays(packets) else { continue };
        let (mut lanes, [encrypted_zero, first, second]) = room.split();
        lanes.set(packets.iter().map(|packet| packet.view().key));

        encrypted_zero.fill(Default::default());
        lanes.encrypt(encrypted_zero);
        let busy = Busy(packets.iter().rev().fold(0, |busy, packet| {
            busy << 1 | u64::from(weight(packet).is_some_and(|weight| weight <= heaviest))
        }));
        let (encrypted_zero, rows) = (&encrypted_zero[..packets.len()], [first, second]);
        A::process_group::<OPEN>(Group { lanes, packets, busy, encrypted_zero, rows });
    }
}

/// Roughly the work in a waiting packet, in bytes.
#[inline(always)]
fn weight<A: InLanes>(packet: &impl Batched<A>) -> Option<u64> {
    let View { associated_data, buffer, state, .. } = packet.view();
    let fixed = FIXED_BLOCKS * size_of::<Block<A::Cipher>>();
    (state == State::Waiting)
        .then_some(associated_data.len() as u64 + buffer.len() as u64 + fixed as u64)
}

/// Every lane waits for the longest packet, so this finds the greatest weight for which the
/// packets that are no heavier still keep [`FEWEST`] lanes busy.
fn heaviest_that_pays<A: InLanes>(packets: &[impl Batched<A>]) -> Option<u64> {
    let mut limit = u64::MAX;
    loop {
        let weights = packets.iter().filter_map(weight).filter(|&weight| weight <= limit);
        let (heaviest, total) = weights.fold((0, 0u64), |(heaviest, total), weight| {
            (weight.max(heaviest), total.saturating_add(weight))
        });
        limit = total / FEWEST as u64;
        if heaviest <= limit {
            return (heaviest > 0).then_some(heaviest);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Eax, Packet};
    use lwc_speck::{Backend, Speck64_128};

    /// What the lanes leave is done alone, with the same result, so only this shows that they work.
    #[test]
    fn the_lanes_take_every_packet_but_a_far_longer_one() {
        let (key, mut short, mut long) = ([1; 16].into(), [[0; 40]; 7], [0; 4000]);
        let mut buffers = short.iter_mut().map(|buffer| &mut buffer[..]).chain([&mut long[..]]);
        let mut packets: [Packet<'_, Eax<Speck64_128>>; 8] = core::array::from_fn(|_| {
            Packet::new(&key, [2; 8].into(), b"", buffers.next().unwrap())
        });
        let lanes_exist = Backend::active() != Backend::Portable;
        let refused = State::Failed(PacketError::WrongTag);
        for (open, state) in [(false, State::Sealed), (true, State::Opened), (true, refused)] {
            packets.iter_mut().for_each(|packet| *packet.edit().state = State::Waiting);
            match open {
                true => in_lanes::<true, _>(&mut packets),
                false => in_lanes::<false, _>(&mut packets),
            }
            let expected =
                core::array::from_fn(|i| if lanes_exist && i < 7 { state } else { State::Waiting });
            assert_eq!(packets.each_ref().map(|packet| packet.view().state), expected);
        }
    }
}

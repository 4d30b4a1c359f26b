//! OCB with a packet to a SIMD lane. Each pass through the cipher takes one block from every packet.

use super::offsets::{self, Table, Wide};
use super::{Ocb, OcbNonceSize, WideBlock};
use crate::batch::{Batched, Busy, Group, InLanes, PacketError, State};
use crate::{TagSize, tag};
use core::marker::PhantomData;
use lwc_simd::cipher::{Block, consts::U16};
use lwc_simd::internal::LaneKeys;
use lwc_simd::{BatchDecrypt, BatchKeys};

/// Enough steps for a message of seven blocks. Each packet has another key, so more would be wasted.
type ShortTable = Table<3>;

impl<C, N, T> InLanes for Ocb<C, N, T>
where
    C: WideBlock + BatchKeys + BatchDecrypt,
    N: OcbNonceSize,
    T: TagSize<U16>,
{
    type Cipher = C;

    #[inline(always)]
    fn process_group<const OPEN: bool>(group: Group<'_, C, impl Batched<Self>>) {
        let Group { lanes, packets, mut busy, encrypted_zero, rows: [state, saved] } = group;
        // A link has no associated data. A packet that does is left to be done alone.
        for (lane, packet) in packets.iter().enumerate() {
            busy.0 &= !(u64::from(!packet.view().associated_data.is_empty()) << lane);
        }
        let sizes = PhantomData;
        let passes = &mut Passes { lanes, packets, busy, encrypted_zero, state, saved, sizes };
        if OPEN { passes.open() } else { passes.seal() }
    }
}

/// A [`Group`], with its rows named.
struct Passes<'a, C: BatchKeys, N, T, P> {
    lanes: LaneKeys<'a, C>,
    packets: &'a mut [P],
    busy: Busy,
    encrypted_zero: &'a [Block<C>],
    /// What goes through the cipher.
    state: &'a mut [Block<C>],
    /// Each packet's first offset, and after its last block what goes into its tag.
    saved: &'a mut [Block<C>],
    sizes: PhantomData<(N, T)>,
}

/// One busy packet, and its place in each row.
struct Lane<'a> {
    number: usize,
    nonce: &'a [u8],
    blocks: &'a mut [[u8; Wide::BYTES]],
    tail: &'a mut [u8],
    tag: &'a mut [u8],
    progress: &'a mut State,
    encrypted_zero: Wide,
    state: &'a mut [u8],
    saved: &'a mut [u8],
}

impl<C, N, T, P> Passes<'_, C, N, T, P>
where
    C: WideBlock + BatchKeys,
    N: OcbNonceSize,
    T: TagSize<U16>,
    P: Batched<Ocb<C, N, T>>,
{
    // This and `open` are inlined because the stack limit has no room for one more frame.
    #[inline(always)]
    fn seal(&mut self) {
        self.start();
        self.lanes.encrypt(self.state);
        self.each(|lane| {
            tag::copy_prefix(lane.tag, lane.state);
            *lane.progress = State::Sealed;
        });
        self.finish::<false>();
    }

    #[inline(always)]
    fn open(&mut self) {
        self.start();
        self.finish::<true>();
        self.each(|lane| Wide::read(lane.saved).xor(offsets::padded(lane.tail)).write(lane.state));
        self.lanes.encrypt(self.state);
        let mut refused = 0;
        self.each(|lane| {
            let is_right = tag::matches(Wide::read(lane.state), lane.tag);
            *lane.progress =
                if is_right { State::Opened } else { State::Failed(PacketError::WrongTag) };
            refused |= u64::from(!is_right) << lane.number;
        });
        if refused != 0 {
            // No plaintext may leave, so these packets get their ciphertext back.
            self.busy = Busy(refused);
            self.start();
            self.finish::<false>();
        }
    }

    /// XORs each whole block with its offset. If the message is plaintext, this leaves the block
    /// that the cipher turns into its tag in `state`.
    fn start(&mut self) {
        self.each(|lane| offsets::nonce_block(lane.nonce, T::USIZE).write(lane.state));
        self.lanes.encrypt(self.state);
        self.each(|mut lane| {
            offsets::first_offset(lane.nonce, Wide::read(lane.state)).write(lane.saved);
            let (_, tag_input) = lane.add_offsets::<false>();
            tag_input.xor(offsets::padded(lane.tail)).write(lane.state);
        });
    }

    /// Takes the whole blocks through the cipher, XORs their offsets in again, and does the tails.
    fn finish<const DECRYPT: bool>(&mut self) {
        let mut most_blocks = 0;
        self.each(|lane| most_blocks = most_blocks.max(lane.blocks.len()));
        for index in 0..=most_blocks {
            // One visit puts the last pass's block back and fetches the next.
            self.each(|lane| {
                if let Some(done) = lane.blocks.get_mut(index.wrapping_sub(1)) {
                    done.copy_from_slice(lane.state);
                }
                if let Some(next) = lane.blocks.get(index) {
                    lane.state.copy_from_slice(next);
                }
            });
            if index < most_blocks {
                if DECRYPT {
                    self.lanes.decrypt(self.state)
                } else {
                    self.lanes.encrypt(self.state)
                }
            }
        }
        let mut any_tail = false;
        self.each(|mut lane| {
            let (tail_offset, tag_input) = lane.add_offsets::<true>();
            tail_offset.write(lane.state);
            tag_input.write(lane.saved);
            any_tail |= !lane.tail.is_empty();
        });
        if any_tail {
            self.lanes.encrypt(self.state);
            self.each(|lane| Wide::read(lane.state).xor_into(lane.tail.into()));
        }
    }

    #[inline(always)]
    fn each(&mut self, mut visit: impl FnMut(Lane<'_>)) {
        let rows = self.encrypted_zero.iter().zip(&mut *self.state).zip(&mut *self.saved);
        for (number, (packet, ((encrypted_zero, state), saved))) in
            self.packets.iter_mut().map(P::edit).zip(rows).enumerate()
        {
            if self.busy.has(number)
                && let Ok((message, tag)) = tag::split_off::<T>(packet.buffer)
            {
                let (blocks, tail) = message.as_chunks_mut();
                let (nonce, progress) = (packet.nonce, packet.state);
                let encrypted_zero = Wide::read(encrypted_zero);
                visit(Lane {
                    number,
                    nonce,
                    blocks,
                    tail,
                    tag,
                    progress,
                    encrypted_zero,
                    state,
                    saved,
                });
            }
        }
    }
}

impl Lane<'_> {
    /// XORs each whole block with its offset, starting from the one that is saved.
    ///
    /// It returns the tail's offset, and the tag's with the blocks' checksum in it. That is of the
    /// blocks as they were, or with `SUMS_OUTPUT` as they are now.
    #[inline(always)]
    fn add_offsets<const SUMS_OUTPUT: bool>(&mut self) -> (Wide, Wide) {
        let mut table = ShortTable::default();
        table.fill(self.encrypted_zero);
        let (mut offsets, mut checksum) =
            (table.offsets_after(Wide::read(self.saved)), Wide::default());
        for block in &mut *self.blocks {
            let (input, output) = (Wide::read(block), Wide::read(block).xor(offsets.advance()));
            checksum = checksum.xor(if SUMS_OUTPUT { output } else { input });
            output.write(block);
        }
        let tag_offset = table.tag_offset(offsets.latest, !self.tail.is_empty());
        (table.tail_offset(offsets.latest), tag_offset.xor(checksum))
    }
}

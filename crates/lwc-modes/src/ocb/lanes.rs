//! OCB with a packet to a SIMD lane. Each pass through the cipher takes one block from every packet.

use super::offsets::{self, Table, Wide};
use super::{Ocb, OcbNonceSize, WideBlock};
use crate::batch::{Batched, Busy, Group, InLanes, PacketError, State};
use crate::{TagSize, tag};
use core::marker::PhantomData;
use lwc_simd::cipher::{Block, consts::U16};
use lwc_simd::internal::LaneKeys;
use lwc_simd::{BatchDecrypt, BatchKeys};

impl<C, N, T> InLanes for Ocb<C, N, T>
where
    C: WideBlock + BatchKeys + BatchDecrypt,
    N: OcbNonceSize,
    T: TagSize<U16>,
{
    type Cipher = C;

    #[inline(always)]
    fn process_group<const OPEN: bool>(group: Group<'_, C, impl Batched<Self>>) {
        let Group { lanes, packets, mut busy, encrypted_zero, rows: [state, offset] } = group;
        // A link has no associated data. A packet that does is left to be done alone.
        for (lane, packet) in packets.iter().enumerate() {
            busy.0 &= !(u64::from(!packet.view().associated_data.is_empty()) << lane);
        }
        let sizes = PhantomData;
        let passes = &mut Passes { lanes, packets, busy, encrypted_zero, state, offset, sizes };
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
    /// The offset of each packet's latest block.
    offset: &'a mut [Block<C>],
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
    /// Each packet has another key, so it would not pay to store any steps.
    table: Table<0>,
    state: &'a mut [u8],
    offset: &'a mut [u8],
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
        let most_blocks = self.start();
        // The tag comes first, while the message is still plaintext.
        self.each(|lane| {
            let last_offset =
                Wide::read(lane.offset).xor(lane.table.sum_of_steps(lane.blocks.len()));
            lane.tag_input(last_offset).write(lane.state);
        });
        self.lanes.encrypt(self.state);
        self.each(|lane| {
            tag::copy_prefix(lane.tag, lane.state);
            *lane.progress = State::Sealed;
        });
        self.messages::<false>(most_blocks);
    }

    #[inline(always)]
    fn open(&mut self) {
        let most_blocks = self.start();
        self.messages::<true>(most_blocks);
        self.each(|lane| lane.tag_input(Wide::read(lane.offset)).write(lane.state));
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
            let most_blocks = self.start();
            self.messages::<false>(most_blocks);
        }
    }

    /// Finds each packet's first offset, and returns the most whole blocks that any has.
    fn start(&mut self) -> usize {
        let mut most_blocks = 0;
        self.each(|lane| {
            offsets::nonce_block(lane.nonce, T::USIZE).write(lane.state);
            most_blocks = most_blocks.max(lane.blocks.len());
        });
        self.lanes.encrypt(self.state);
        self.each(|lane| {
            offsets::first_offset(lane.nonce, Wide::read(lane.state)).write(lane.offset)
        });
        most_blocks
    }

    /// Encrypts or decrypts each message.
    fn messages<const DECRYPT: bool>(&mut self, most_blocks: usize) {
        for index in 0..most_blocks {
            self.each(|mut lane| {
                lane.put_block_before(index);
                if let Some(block) = lane.blocks.get(index) {
                    let offset = Wide::read(lane.offset).xor(lane.table.step_to(index + 1));
                    let input = Wide::read(block).xor(offset);
                    offset.write(lane.offset);
                    input.write(lane.state);
                }
            });
            if DECRYPT { self.lanes.decrypt(self.state) } else { self.lanes.encrypt(self.state) }
        }
        let mut any_tail = false;
        self.each(|mut lane| {
            lane.put_block_before(most_blocks);
            lane.table.tail_offset(Wide::read(lane.offset)).write(lane.state);
            any_tail |= !lane.tail.is_empty();
        });
        if any_tail {
            self.lanes.encrypt(self.state);
            self.each(|lane| Wide::read(lane.state).xor_into(lane.tail.into()));
        }
    }

    #[inline(always)]
    fn each(&mut self, mut visit: impl FnMut(Lane<'_>)) {
        let rows = self.encrypted_zero.iter().zip(&mut *self.state).zip(&mut *self.offset);
        let (busy, packets) = (self.busy, self.packets.iter_mut().map(P::edit));
        for (number, (packet, ((encrypted_zero, state), offset))) in packets.zip(rows).enumerate() {
            if busy.has(number)
                && let Ok((message, tag)) = tag::split_off::<T>(packet.buffer)
            {
                let ((blocks, tail), mut table) = (message.as_chunks_mut(), Table::default());
                table.fill(Wide::read(encrypted_zero));
                let (nonce, progress) = (packet.nonce, packet.state);
                visit(Lane { number, nonce, blocks, tail, tag, progress, table, state, offset });
            }
        }
    }
}

impl Lane<'_> {
    /// Stores what the last pass made of the block before this one, if the packet has such a block.
    #[inline(always)]
    fn put_block_before(&mut self, index: usize) {
        if let Some(block) = self.blocks.get_mut(index.wrapping_sub(1)) {
            Wide::read(self.state).xor(Wide::read(self.offset)).write(block);
        }
    }

    /// The block that the cipher turns into the tag. The message is plaintext.
    #[inline(always)]
    fn tag_input(&self, last_offset: Wide) -> Wide {
        let offset = self.table.tag_offset(last_offset, !self.tail.is_empty());
        self.blocks
            .iter()
            .fold(offset.xor(offsets::padded(self.tail)), |sum, block| sum.xor(Wide::read(block)))
    }
}

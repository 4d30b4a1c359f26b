//! EAX with a packet to a SIMD lane. Each pass through the cipher takes one block from every packet.

use super::{Eax, part::Part};
use crate::batch::{Batched, Busy, Group, InLanes, PacketError, State};
use crate::{TagSize, cmac, tag, value::Value};
use core::marker::PhantomData;
use lwc_simd::cipher::{Block, array::ArraySize, typenum::NonZero};
use lwc_simd::{BatchKeys, Endian, internal::LaneKeys};

impl<C: BatchKeys, N: ArraySize + NonZero, T: TagSize<C::BlockSize>> InLanes for Eax<C, N, T> {
    type Cipher = C;

    #[inline(always)]
    fn process_group<const OPEN: bool>(group: Group<'_, C, impl Batched<Self>>) {
        let Group { lanes, packets, busy, encrypted_zero, rows: [state, sum] } = group;
        let (sum, sizes) = (&mut sum[..packets.len()], PhantomData);
        let passes = Passes { lanes, packets, busy, encrypted_zero, state, sum, sizes };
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
    /// The XOR of the finished CMACs.
    sum: &'a mut [Block<C>],
    sizes: PhantomData<(N, T)>,
}

impl<C, N, T, P> Passes<'_, C, N, T, P>
where
    C: BatchKeys,
    N: ArraySize + NonZero,
    T: TagSize<C::BlockSize>,
    P: Batched<Eax<C, N, T>>,
{
    const BLOCK: usize = Value::<C::Word>::BYTES;

    // This and `open` are inlined because the stack limit has no room for one more frame.
    #[inline(always)]
    fn seal(mut self) {
        self.nonce_mac();
        self.sum.clone_from_slice(&self.state[..self.sum.len()]);
        self.apply_keystream();
        self.add_other_macs();
        for (lane, packet) in self.packets.iter_mut().map(P::edit).enumerate() {
            if let (true, Ok((_, tag))) = (self.busy.has(lane), tag::split_off::<T>(packet.buffer))
            {
                *tag = tag::truncate::<C::Word, T>(Value::read(&self.sum[lane]));
                *packet.state = State::Sealed;
            }
        }
    }

    #[inline(always)]
    fn open(mut self) {
        self.sum.fill(Block::<C>::default());
        self.add_other_macs();
        self.nonce_mac();
        for (lane, packet) in self.packets.iter_mut().map(P::edit).enumerate() {
            if let (true, Ok((_, tag))) = (self.busy.has(lane), tag::split_off::<T>(packet.buffer))
            {
                let full = Value::read(&self.sum[lane]).xor(Value::read(&self.state[lane]));
                *packet.state = if tag::matches::<C::Word>(full, tag) {
                    State::Opened
                } else {
                    self.busy.0 ^= 1 << lane;
                    State::Failed(PacketError::WrongTag)
                };
            }
        }
        self.sum.clone_from_slice(&self.state[..self.sum.len()]);
        self.apply_keystream();
    }

    /// What the CMAC of `part` covers. A packet that is too short has no ciphertext.
    #[inline(always)]
    fn data(packet: &P, part: Part) -> &[u8] {
        let packet = packet.view();
        match part {
            Part::Nonce => packet.nonce,
            Part::AssociatedData => packet.associated_data,
            Part::Ciphertext => &packet.buffer[..packet.buffer.len().saturating_sub(T::USIZE)],
        }
    }

    #[inline(always)]
    fn most_blocks(&self, part: Part) -> usize {
        let busy = self.packets.iter().enumerate().filter(|&(lane, _)| self.busy.has(lane));
        let longest = busy.map(|(_, packet)| Self::data(packet, part).len()).max();
        longest.unwrap_or(0).div_ceil(Self::BLOCK)
    }

    /// Lets `absorb` change each lane's state, given its data and its encrypted zero block, and
    /// then encrypts them.
    #[inline(always)]
    fn pass(&mut self, part: Part, absorb: impl Fn(&mut Block<C>, &[u8], Value<C::Word>)) {
        for ((state, packet), encrypted_zero) in
            self.state.iter_mut().zip(&*self.packets).zip(self.encrypted_zero)
        {
            absorb(state, Self::data(packet, part), Value::read(encrypted_zero));
        }
        self.lanes.encrypt(self.state);
    }

    /// Leaves each packet's CMAC of `part` in `state`. Shorter packets start later, so that all end
    /// on the same pass: until its data starts, a lane takes its first block again and again.
    #[inline(always)]
    fn omac(&mut self, part: Part, passes: usize) {
        // Where the block starts that has `later` more after it, if there are that many.
        let start = |data: &[u8], later: usize| {
            (data.len().checked_sub(later * Self::BLOCK + 1)).map(|end| end - end % Self::BLOCK)
        };
        for later in (1..passes).rev() {
            self.pass(part, |state, data, encrypted_zero| match start(data, later) {
                Some(start) => xor_block(state, &data[start..]),
                None => part.first_block(data, encrypted_zero).write(state),
            });
        }
        self.pass(
            part,
            #[inline(always)]
            |state, data, encrypted_zero| {
                let block = match start(data, 0) {
                    Some(start) => cmac::next_block(&mut &data[start..], encrypted_zero)
                        .xor(Value::read(state)),
                    None => part.first_block(data, encrypted_zero),
                };
                block.write(state);
            },
        );
    }

    fn nonce_mac(&mut self) {
        self.state[..self.encrypted_zero.len()].clone_from_slice(self.encrypted_zero);
        self.omac(Part::Nonce, N::USIZE.div_ceil(Self::BLOCK));
    }

    #[inline(always)]
    fn add_mac(&mut self, part: Part) {
        self.omac(part, self.most_blocks(part) + 1);
        for (sum, state) in self.sum.iter_mut().zip(&*self.state) {
            xor_block(sum, state);
        }
    }

    fn add_other_macs(&mut self) {
        self.add_mac(Part::AssociatedData);
        self.add_mac(Part::Ciphertext);
    }

    /// Counts from the block in `sum`, which is the nonce's CMAC when this is called.
    fn apply_keystream(&mut self) {
        for index in 0..self.most_blocks(Part::Ciphertext) {
            for (state, first) in self.state.iter_mut().zip(&*self.sum) {
                let counter = Value::<C::Word>::read(first).counter().plus(index as u128);
                Endian::Big.write_block([counter.high, counter.low], state);
            }
            self.lanes.encrypt(self.state);
            for (lane, (packet, keystream)) in
                self.packets.iter_mut().map(P::edit).zip(&*self.state).enumerate()
            {
                let end = if self.busy.has(lane) { packet.buffer.len() - T::USIZE } else { 0 };
                let rest = packet.buffer.get_mut(index * Self::BLOCK..end).unwrap_or_default();
                if let Some(block) = rest.get_mut(..Self::BLOCK) {
                    xor_block(block, keystream);
                } else {
                    rest.iter_mut().zip(keystream).for_each(|(byte, key)| *byte ^= key);
                }
            }
        }
    }
}

/// XORs the start of `bytes` into `block`, eight bytes at a time.
#[inline(always)]
fn xor_block(block: &mut [u8], bytes: &[u8]) {
    let bytes = bytes[..block.len()].as_chunks().0;
    for (to, from) in block.as_chunks_mut().0.iter_mut().zip(bytes) {
        *to = (u64::from_ne_bytes(*to) ^ u64::from_ne_bytes(*from)).to_ne_bytes();
    }
}

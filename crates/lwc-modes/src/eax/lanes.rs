//! EAX with a packet to a SIMD lane. Each pass through the cipher takes one block from every packet.

use super::omac::{self, Part, Value};
use super::{Eax, Packet, PacketError, TagSize, batch::State, tag};
use lwc_simd::cipher::{Array, Block, array::ArraySize, typenum::NonZero};
use lwc_simd::internal::{LARGE_FRAME, LaneKeys, wipe, wiping_stack};
use lwc_simd::{BatchEncrypt, BatchKeys, Endian, Scalar};

/// Lanes are slower than one packet at a time unless about this many are busy.
pub const FEWEST: usize = 6;

/// An `X` for each of the most lanes that the cipher `C` can have.
type PerLane<C, X> = Array<[X; 2], <<C as BatchEncrypt>::Word as Scalar>::ParBlocksSize>;

/// Seals or opens the waiting packets, except those that are better done alone.
// Out of line, so that the lanes' keys are off the stack again when it returns.
#[inline(never)]
pub fn process<const OPEN: bool, C: BatchKeys, N: ArraySize + NonZero, T: TagSize<C::BlockSize>>(
    packets: &mut [Packet<'_, Eax<C, N, T>>],
) {
    let lanes = &mut LaneKeys::<C>::default();
    if lanes.width() > 0 {
        wiping_stack::<LARGE_FRAME, ()>(|| in_groups::<OPEN, C, N, T>(lanes, packets));
    }
}

#[inline(always)]
fn in_groups<const OPEN: bool, C: BatchKeys, N: ArraySize + NonZero, T: TagSize<C::BlockSize>>(
    lanes: &mut LaneKeys<C>,
    packets: &mut [Packet<'_, Eax<C, N, T>>],
) {
    let mut rows: [PerLane<C, Block<C>>; 3] = Default::default();
    for packets in packets.chunks_mut(lanes.width()) {
        let Some(heaviest) = Group::heaviest_that_pays(packets) else { continue };
        lanes.set(packets.iter().map(|packet| packet.key));

        let [encrypted_zero, state, sum] = rows.each_mut().map(|row| row.as_flattened_mut());
        encrypted_zero.fill(Block::<C>::default());
        lanes.encrypt(encrypted_zero);
        let busy = packets.iter().rev().fold(0, |busy, packet| {
            busy << 1 | u64::from(Group::weight(packet).is_some_and(|weight| weight <= heaviest))
        });
        let (encrypted_zero, sum) = (&encrypted_zero[..packets.len()], &mut sum[..packets.len()]);
        let group = Group { lanes, packets, busy, encrypted_zero, state, sum };
        if OPEN { group.open() } else { group.seal() }
    }
    // Not a destructor: moving the rows into a type that has one would double their stack.
    rows.iter_mut().for_each(|row| wipe(row.as_flattened_mut()));
}

/// Packets side by side, with a block of each row for each.
struct Group<'g, 'p, C: BatchKeys, N: ArraySize + NonZero, T: TagSize<C::BlockSize>> {
    lanes: &'g mut LaneKeys<C>,
    packets: &'g mut [Packet<'p, Eax<C, N, T>>],
    /// A bit for each packet that takes part. The other lanes compute what nobody reads.
    busy: u64,
    /// The encryption of the zero block.
    encrypted_zero: &'g [Block<C>],
    /// What goes through the cipher: a block for every lane, even those with no packet.
    state: &'g mut [Block<C>],
    /// The XOR of the finished CMACs.
    sum: &'g mut [Block<C>],
}

impl<'p, C: BatchKeys, N: ArraySize + NonZero, T: TagSize<C::BlockSize>> Group<'_, 'p, C, N, T> {
    const BLOCK: usize = Value::<C::Word>::BYTES;

    /// Roughly the work in a waiting packet, in bytes.
    fn weight(packet: &Packet<'p, Eax<C, N, T>>) -> Option<u64> {
        let bytes = packet.associated_data.len() as u64 + packet.buffer.len() as u64;
        (packet.state == State::Waiting).then_some(bytes + 4 * Self::BLOCK as u64)
    }

    /// Every lane waits for the longest packet, so this finds the greatest weight for which the
    /// packets that are no heavier still keep [`FEWEST`] lanes busy.
    fn heaviest_that_pays(packets: &[Packet<'p, Eax<C, N, T>>]) -> Option<u64> {
        let mut limit = u64::MAX;
        loop {
            let weights = packets.iter().filter_map(Self::weight).filter(|&weight| weight <= limit);
            let (heaviest, total) = weights.fold((0, 0u64), |(heaviest, total), weight| {
                (weight.max(heaviest), total.saturating_add(weight))
            });
            limit = total / FEWEST as u64;
            if heaviest <= limit {
                return (heaviest > 0).then_some(heaviest);
            }
        }
    }

    // This and `open` are inlined because the stack limit has no room for one more frame.
    #[inline(always)]
    fn seal(mut self) {
        self.nonce_mac();
        self.sum.clone_from_slice(&self.state[..self.sum.len()]);
        self.apply_keystream();
        self.add_other_macs();
        for (lane, packet) in self.packets.iter_mut().enumerate() {
            if let (true, Ok((_, tag))) = (is_set(self.busy, lane), tag::split_off(packet.buffer)) {
                *tag = tag::truncate::<C::Word, T>(Value::read(&self.sum[lane]));
                packet.state = State::Sealed;
            }
        }
    }

    #[inline(always)]
    fn open(mut self) {
        self.sum.fill(Block::<C>::default());
        self.add_other_macs();
        self.nonce_mac();
        for (lane, packet) in self.packets.iter_mut().enumerate() {
            if let (true, Ok((_, tag))) = (is_set(self.busy, lane), tag::split_off(packet.buffer)) {
                let full = Value::read(&self.sum[lane]).xor(Value::read(&self.state[lane]));
                packet.state = if tag::matches::<C::Word, T>(full, tag) {
                    State::Opened
                } else {
                    self.busy ^= 1 << lane;
                    State::Failed(PacketError::WrongTag)
                };
            }
        }
        self.sum.clone_from_slice(&self.state[..self.sum.len()]);
        self.apply_keystream();
    }

    /// What the CMAC of `part` covers. A packet that is too short has no ciphertext.
    #[inline(always)]
    fn data<'a>(packet: &'a Packet<'p, Eax<C, N, T>>, part: Part) -> &'a [u8] {
        match part {
            Part::Nonce => &packet.nonce,
            Part::AssociatedData => packet.associated_data,
            Part::Ciphertext => &packet.buffer[..packet.buffer.len().saturating_sub(T::USIZE)],
        }
    }

    #[inline(always)]
    fn most_blocks(&self, part: Part) -> usize {
        let busy = self.packets.iter().enumerate().filter(|&(lane, _)| is_set(self.busy, lane));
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
                    Some(start) => omac::next_block(&mut &data[start..], encrypted_zero)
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
            for (lane, (packet, keystream)) in self.packets.iter_mut().zip(&*self.state).enumerate()
            {
                let end = if is_set(self.busy, lane) { packet.buffer.len() - T::USIZE } else { 0 };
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

#[inline(always)]
fn is_set(mask: u64, lane: usize) -> bool {
    mask >> lane & 1 == 1
}

#[cfg(test)]
mod tests {
    use super::*;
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
            packets.iter_mut().for_each(|packet| packet.state = State::Waiting);
            match open {
                true => process::<true, _, _, _>(&mut packets),
                false => process::<false, _, _, _>(&mut packets),
            }
            let expected =
                core::array::from_fn(|i| if lanes_exist && i < 7 { state } else { State::Waiting });
            assert_eq!(packets.each_ref().map(|packet| packet.state), expected);
        }
    }
}

//! The layout of blocks in a pair of SIMD registers, for every word size, byte order and width.
//!
//! A register is loaded so that each segment holds whole blocks. One shuffle sorts a segment into
//! `y` words and then `x` words, and interleaving two such registers gives a register of each.

use super::lanes::{Lanes, Pair};
use super::layout::Layout;
use crate::arch::vector::{Vector, piece};
use crate::spec::{endian::Endian, scalar::Scalar};
use crate::util::slices::{part, part_mut};
use crate::util::unroll::inlined;
use cipher::InOutBuf;
use core::marker::PhantomData;

/// A group is the blocks that fill one register with `x` words and one with `y` words.
#[derive(Clone, Copy)]
pub struct Pairs<T, V: Vector> {
    isa: V::Isa,
    order: Endian,
    word: PhantomData<T>,
}

impl<T: Scalar, V: Vector> Pairs<T, V> {
    /// The bytes of memory that fill one register.
    const REGISTER_BYTES: usize = Self::BYTES / 2;
    const PADDED: bool = Self::REGISTER_BYTES < V::BYTES;

    /// For each byte order, the shuffle that sorts a segment and the one that puts it back.
    const SHUFFLES: [[[u8; 16]; 2]; 2] = {
        let (mut shuffles, mut i) = ([[[0; 16]; 2]; 2], 0);
        while i < 32 {
            let (order, sorted) = (i / 16, i % 16);
            let (word, block) = (sorted / 8, sorted % 8 / size_of::<T>());
            let byte = sorted % size_of::<T>();
            if byte < T::BYTES {
                let significance = word * T::BYTES + byte;
                let big = order == Endian::Big as usize;
                let in_block = if big { 2 * T::BYTES - 1 - significance } else { significance };
                let in_memory = block * 2 * T::BYTES + in_block;
                shuffles[order][0][sorted] = in_memory as u8;
                shuffles[order][1][in_memory] = sorted as u8;
            }
            i += 1;
        }
        shuffles
    };

    /// Which block of its pair of registers each lane holds.
    const LANE_BLOCKS: [u8; 64] = {
        let (mut blocks, mut lane) = ([0; 64], 0);
        let per_segment = 8 / size_of::<T>();
        while lane < Self::BLOCKS {
            let half_segment = lane / per_segment;
            let (segment, register) = (half_segment / 2, half_segment % 2);
            let first = register * Self::BLOCKS / 2 + segment * per_segment;
            blocks[lane * size_of::<T>()] = (first + lane % per_segment) as u8;
            lane += 1;
        }
        blocks
    };

    /// Reverses the bytes of the word in each lane.
    const REVERSAL: [u8; 16] = {
        let (mut pattern, mut i) = ([0; 16], 0);
        while i < 16 {
            let byte = i % size_of::<T>();
            pattern[i] = (i - byte + (T::BYTES - 1).saturating_sub(byte)) as u8;
            i += 1;
        }
        pattern
    };

    #[inline(always)]
    pub fn new(isa: V::Isa, order: Endian) -> Self {
        Self { isa, order, word: PhantomData }
    }

    /// Applies one of this order's [`Self::SHUFFLES`], unless it would change nothing.
    #[inline(always)]
    fn shuffle(self, which: usize, [a, b]: [V; 2]) -> [V; 2] {
        if T::BYTES == 8 && self.order == Endian::Little {
            return [a, b];
        }
        let pattern = V::repeat(self.isa, &Self::SHUFFLES[self.order as usize][which]);
        [a.shuffle(pattern), b.shuffle(pattern)]
    }

    /// Loads two registers as they lie in memory. Unless the group is `WHOLE`, it may end early.
    #[inline(always)]
    fn load<const WHOLE: bool>(self, bytes: &[u8]) -> [V; 2] {
        let (isa, size, len) = (self.isa, Self::REGISTER_BYTES, bytes.len());
        let zero = V::splat(isa, 0u64);
        let whole = inlined!(|start: usize| {
            let bytes = part(bytes, start, size);
            if Self::PADDED { V::load_padded(isa, bytes) } else { V::load(isa, bytes) }
        });
        if WHOLE {
            // A piece that is not inlined cannot see its caller's test, and would link a panic.
            return if len >= 2 * size { [whole(0), whole(size)] } else { [zero; 2] };
        }
        let rest = part(bytes, len - len % size, len % size);
        let last = if rest.is_empty() { zero } else { V::load_partial(isa, rest) };
        [if len >= size { whole(0) } else { last }, last]
    }

    /// Undoes [`load`](Self::load).
    #[inline(always)]
    fn store<const WHOLE: bool>([first, second]: [V; 2], bytes: &mut [u8]) {
        let (size, len) = (Self::REGISTER_BYTES, bytes.len());
        let mut whole = inlined!(|register: V, start: usize| {
            let bytes = part_mut(bytes, start, size);
            if Self::PADDED { register.store_padded(bytes) } else { register.store(bytes) }
        });
        if len >= size {
            whole(first, 0);
        }
        if WHOLE && len >= 2 * size {
            whole(second, size);
        } else if !WHOLE && len % size != 0 {
            let last = if len >= size { second } else { first };
            last.store_partial(part_mut(bytes, len - len % size, len % size));
        }
    }

    #[inline(always)]
    fn xor<const WHOLE: bool>(self, blocks: Pair<T, V>, mut data: InOutBuf<'_, '_, u8>) {
        // Both loads come first: a masked load waits for any store that its full width overlaps.
        let ([a, b], [c, d]) = (self.to_bytes(blocks), self.load::<WHOLE>(data.get_in()));
        Self::store::<WHOLE>([a.xor(c), b.xor(d)], data.get_out());
    }

    #[inline(always)]
    fn to_words(self, [a, b]: [V; 2]) -> Pair<T, V> {
        let [a, b] = self.shuffle(0, if Self::PADDED { [a.spread(), b.spread()] } else { [a, b] });
        let [y, x] = a.interleave::<8>(b);
        [Lanes::new(x), Lanes::new(y)]
    }

    #[inline(always)]
    fn to_bytes(self, [x, y]: Pair<T, V>) -> [V; 2] {
        let [a, b] = self.shuffle(1, y.0.interleave::<8>(x.0));
        if Self::PADDED { [a.gather(), b.gather()] } else { [a, b] }
    }
}

impl<T: Scalar, V: Vector> Layout<T> for Pairs<T, V> {
    type Words = Lanes<T, V>;

    const BLOCKS: usize = V::BYTES / size_of::<T>();

    #[inline(always)]
    fn order(self) -> Endian {
        self.order
    }

    #[inline(always)]
    fn splat(self, word: T) -> Lanes<T, V> {
        Lanes::splat(self.isa, word)
    }

    #[inline(always)]
    fn block_numbers(self) -> Lanes<T, V> {
        Lanes::new(V::load(self.isa, &Self::LANE_BLOCKS))
    }

    #[cfg_attr(not(opt_level = "0"), inline(always))]
    fn xor_across(self, words: Lanes<T, V>) -> T {
        let (mut bytes, mut sum) = ([0; 64], T::default());
        words.0.store(&mut bytes);
        for lane in 0..Self::BLOCKS {
            sum = sum.xor(T::read_le(part(&bytes, lane * size_of::<T>(), T::BYTES)));
        }
        sum
    }

    #[cfg_attr(not(opt_level = "0"), inline(always))]
    fn words_of(self, written: Endian, [high, low]: Pair<T, V>) -> Pair<T, V> {
        if self.order == written {
            return [high, low];
        }
        let reversal = V::repeat(self.isa, &Self::REVERSAL);
        [Lanes::new(low.0.shuffle(reversal)), Lanes::new(high.0.shuffle(reversal))]
    }

    #[cfg_attr(not(opt_level = "0"), inline(always))]
    fn read(self, input: &[u8]) -> Pair<T, V> {
        match input.len() >= Self::BYTES {
            true => piece!(self.isa, self.to_words(self.load::<true>(input))),
            false => piece!(self.isa, self.to_words(self.load::<false>(input))),
        }
    }

    #[cfg_attr(not(opt_level = "0"), inline(always))]
    fn write(self, blocks: Pair<T, V>, output: &mut [u8]) {
        match output.len() >= Self::BYTES {
            true => piece!(self.isa, Self::store::<true>(self.to_bytes(blocks), output)),
            false => piece!(self.isa, Self::store::<false>(self.to_bytes(blocks), output)),
        }
    }

    #[cfg_attr(not(opt_level = "0"), inline(always))]
    fn xor_into(self, blocks: Pair<T, V>, data: InOutBuf<'_, '_, u8>) {
        match data.len() >= Self::BYTES {
            true => piece!(self.isa, self.xor::<true>(blocks, data)),
            false => piece!(self.isa, self.xor::<false>(blocks, data)),
        }
    }
}

//! Moves blocks between memory and word form, for every word size, byte order and register width.
//!
//! A register is loaded so that each segment holds whole blocks. One shuffle sorts a segment into
//! `y` words and then `x` words, and interleaving two such registers gives a register of each.

use crate::{
    Endian, Scalar,
    arch::Vector,
    unroll::{array, inlined, unroll},
};
use cipher::InOutBuf;
use core::marker::PhantomData;

/// `N` registers of `x` words and `N` of `y` words.
pub type Words<V, const N: usize> = [[V; N]; 2];

/// Blocks of two `T`s in registers of type `V`.
#[derive(Clone, Copy)]
pub struct Layout<T, V: Vector> {
    pub isa: V::Isa,
    pub order: Endian,
    word: PhantomData<T>,
}

impl<T: Scalar, V: Vector> Layout<T, V> {
    /// The blocks in a pair of registers.
    pub const PAIR_BLOCKS: usize = V::BYTES / size_of::<T>();
    /// The bytes of memory that fill a pair of registers.
    pub const PAIR_BYTES: usize = Self::PAIR_BLOCKS * 2 * T::BYTES;

    const REGISTER_BYTES: usize = Self::PAIR_BYTES / 2;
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
    pub const LANE_BLOCKS: [u8; 64] = {
        let (mut blocks, mut lane) = ([0; 64], 0);
        let per_segment = 8 / size_of::<T>();
        while lane < Self::PAIR_BLOCKS {
            let half_segment = lane / per_segment;
            let (segment, register) = (half_segment / 2, half_segment % 2);
            let first = register * Self::PAIR_BLOCKS / 2 + segment * per_segment;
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

    /// [`Endian::reread`] in every lane.
    #[inline(always)]
    pub fn reread<const N: usize>(self, written: Endian, [high, low]: Words<V, N>) -> Words<V, N> {
        if self.order == written {
            return [high, low];
        }
        let reversal = V::repeat(self.isa, &Self::REVERSAL);
        [array!(i < N => low[i].shuffle(reversal)), array!(i < N => high[i].shuffle(reversal))]
    }

    /// Runs one step of a kernel. A debug build keeps a stack slot for every value, so there each step
    /// has a frame of its own.
    #[inline(always)]
    pub fn step<R>(self, step: impl FnOnce() -> R) -> R {
        if cfg!(debug_assertions) { V::enter::<u64, R>(self.isa, step) } else { step() }
    }

    /// Applies one of this order's [`Self::SHUFFLES`], unless it would change nothing.
    #[inline(always)]
    fn shuffle<const N: usize>(self, which: usize, pairs: [[V; 2]; N]) -> [[V; 2]; N] {
        if T::BYTES == 8 && self.order == Endian::Little {
            return pairs;
        }
        let pattern = V::repeat(self.isa, &Self::SHUFFLES[self.order as usize][which]);
        array!(i < N => array!(j < 2 => pairs[i][j].shuffle(pattern)))
    }

    /// Whether a full batch skips the test for each register. In the widest kernels, so many branches
    /// can cost 15%, depending on where the linker puts them.
    const fn spares_branches<const N: usize>() -> bool {
        N == 8 && !cfg!(debug_assertions)
    }

    #[inline(always)]
    fn load_whole(self, bytes: &[u8]) -> V {
        if Self::PADDED { V::load_partial(self.isa, bytes) } else { V::load(self.isa, bytes) }
    }

    #[inline(always)]
    fn store_whole(register: V, bytes: &mut [u8]) {
        if Self::PADDED { register.store_partial(bytes) } else { register.store(bytes) }
    }

    /// Loads up to `N` pairs of registers as they lie, and passes register `j` of pair `i` through
    /// `then(i, j, _)`. Bytes past the end of `bytes` hold anything.
    #[inline(always)]
    fn load<const N: usize>(
        self,
        bytes: &[u8],
        then: impl Fn(usize, usize, V) -> V,
    ) -> [[V; 2]; N] {
        let size = Self::REGISTER_BYTES;
        if const { Self::spares_branches::<N>() }
            && let Some(all) = bytes.get(..2 * N * size)
        {
            return array!(i < N => array!(j < 2 => {
                then(i, j, self.load_whole(&all[(2 * i + j) * size..][..size]))
            }));
        }
        let ragged = match &bytes[bytes.len() - bytes.len() % size..] {
            [] => V::splat(self.isa, 0u64),
            rest => V::load_partial(self.isa, rest),
        };
        array!(i < N => array!(j < 2 => {
            let start = (2 * i + j) * size;
            then(i, j, match bytes.get(start..start + size) {
                Some(whole) => self.load_whole(whole),
                None => ragged,
            })
        }))
    }

    /// Stores as much of the registers as `bytes` has room for.
    #[inline(always)]
    fn store<const N: usize>(pairs: [[V; 2]; N], bytes: &mut [u8]) {
        let (size, len, mut ragged) = (Self::REGISTER_BYTES, bytes.len(), pairs[0][0]);
        if const { Self::spares_branches::<N>() }
            && let Some(all) = bytes.get_mut(..2 * N * size)
        {
            return unroll!(i < N => unroll!(j < 2 => {
                Self::store_whole(pairs[i][j], &mut all[(2 * i + j) * size..][..size]);
            }));
        }
        unroll!(i < N => unroll!(j < 2 => {
            let start = (2 * i + j) * size;
            match bytes.get_mut(start..start + size) {
                Some(whole) => Self::store_whole(pairs[i][j], whole),
                None if start < len => ragged = pairs[i][j],
                None => {}
            }
        }));
        if len % size != 0 {
            ragged.store_partial(&mut bytes[len - len % size..]);
        }
    }

    /// Reads up to `N` pairs of registers. Lanes past the end of `bytes` hold anything.
    #[inline(always)]
    pub fn read<const N: usize>(self, bytes: &[u8]) -> Words<V, N> {
        let pairs = self.load::<N>(
            bytes,
            inlined!(|_, _, raw: V| if Self::PADDED { raw.spread() } else { raw }),
        );
        let sorted = self.shuffle(0, pairs);
        let words = array!(i < N => sorted[i][0].interleave::<8>(sorted[i][1]));
        [array!(i < N => words[i][1]), array!(i < N => words[i][0])]
    }

    /// Fills `data` from the blocks, or with `XOR` from the blocks and its own input.
    #[inline(always)]
    pub fn write<const XOR: bool, const N: usize>(
        self,
        [x, y]: Words<V, N>,
        mut data: InOutBuf<'_, '_, u8>,
    ) {
        let mut pairs = self.shuffle(1, array!(i < N => y[i].interleave::<8>(x[i])));
        if Self::PADDED {
            pairs = array!(i < N => array!(j < 2 => pairs[i][j].gather()));
        }
        if XOR {
            // Every load comes first: a masked load waits for any store that its full width overlaps.
            pairs = self.load(data.get_in(), inlined!(|i, j, input: V| input.xor(pairs[i][j])));
        }
        Self::store(pairs, data.get_out());
    }
}

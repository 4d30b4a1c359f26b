//! The tweaks of XTS, made directly in word form.

use crate::{
    AddWord, Endian, Scalar, Word,
    arch::Vector,
    batch::{Blocks, Feed},
    layout::{Layout, Words},
    unroll::{array, inlined, unroll},
    words::Lanes,
};
use cipher::InOutBuf;

/// Half of a block that has a field defined on it: `u32` or `u64`.
///
/// `lwc_modes::Xts` has an example.
pub trait FieldWord: Scalar {}

impl FieldWord for u32 {}
impl FieldWord for u64 {}

/// The powers of x between x<sup>0</sup> and the top of the field's polynomial, for a block of two
/// [`FieldWord`]s.
pub const fn field_taps<T: Scalar>() -> [u32; 3] {
    if T::BITS == 32 { [1, 3, 4] } else { [1, 2, 7] }
}

/// A mask that is XORed into a block before and after the cipher, and doubled for the next block.
///
/// `lwc_modes::Xts` has an example.
#[derive(Clone, Copy)]
pub struct Tweak<T> {
    high: T,
    low: T,
}

impl<T: FieldWord> Tweak<T> {
    const TAPS: [u32; 3] = field_taps::<T>();

    /// The most bits that a multiplication can shift by, leaving room in a word for the taps.
    const STRIDE: usize = (T::BITS - Self::TAPS[2]) as usize;

    /// Reads the first block's mask, which is little-endian whatever the cipher's order.
    #[inline(always)]
    pub fn new(block: &[u8]) -> Self {
        let [high, low] = Endian::Little.read_block(block);
        Self { high, low }
    }

    /// Multiplies `[high, low]` by x to a `power` of at most [`Self::STRIDE`], or of a whole word.
    #[inline(always)]
    fn times<W: Word>([high, low]: [W; 2], power: usize, widen: impl Fn(T) -> W) -> [W; 2] {
        let bottom = inlined!(|bits: u32| widen(T::from_u64((1 << bits) - 1)));
        if power == T::BITS as usize {
            let [a, b, c] = array!(i < 3 => high.rol(Self::TAPS[i]));
            let [a_out, b_out, c_out] = array!(i < 3 => bottom(Self::TAPS[i]));
            let wrapped = a.and(a_out).xor_and(b, b_out).xor_and(c, c_out);
            return [low.xor(wrapped), a.xor3(b, c).xor3(high, wrapped)];
        }
        debug_assert!(power <= Self::STRIDE);
        let mask = bottom(power as u32);
        let (high, low) = (high.rol(power as u32), low.rol(power as u32));
        let overflow = high.and(mask);
        let traded = overflow.xor_and(low, mask);
        let [a, b, c] = array!(i < 3 => overflow.rol(Self::TAPS[i]));
        [high.xor(traded), low.xor3(traded, a).xor3(b, c)]
    }

    /// The masks of `N` pairs of registers from `lanes` on. It moves `lanes` past them.
    #[inline(always)]
    fn next_masks<V: Vector, const N: usize>(
        layout: Layout<T, V>,
        lanes: &mut [V; 2],
    ) -> Words<V, N> {
        let widen = inlined!(|word| Lanes::<T, V>::splat(layout.isa, word));
        // Each pair's masks come from as far back as one multiplication reaches, so few wait in line.
        let blocks = Layout::<T, V>::PAIR_BLOCKS;
        let mut pairs = [[Lanes::new(lanes[0]), Lanes::new(lanes[1])]; N];
        unroll!(i < N => {
            let back = (i + 1).min(T::BITS as usize / blocks);
            let [high, low] = Self::times(pairs[i + 1 - back], back * blocks, widen);
            if i + 1 < N { pairs[i + 1] = [high, low] } else { *lanes = [high.0, low.0] }
        });
        layout.reread(Endian::Little, array!(word < 2 => array!(i < N => pairs[i][word].0)))
    }

    #[inline(always)]
    fn mask_block(self, order: Endian, [x, y]: [T; 2]) -> [T; 2] {
        let [mask_x, mask_y] = order.reread(Endian::Little, [self.high, self.low]);
        [x.xor(mask_x), y.xor(mask_y)]
    }
}

impl<T: FieldWord> Feed<T> for Tweak<T> {
    #[inline(always)]
    fn after(mut self, mut blocks: usize) -> Self {
        while blocks > 0 {
            let power = blocks.min(Self::STRIDE);
            [self.high, self.low] = Self::times([self.high, self.low], power, |word| word);
            blocks -= power;
        }
        self
    }

    #[inline(always)]
    fn read_block(self, order: Endian, input: &[u8]) -> [T; 2] {
        self.mask_block(order, Blocks.read_block(order, input))
    }

    #[inline(always)]
    fn write_block(self, order: Endian, block: [T; 2], data: InOutBuf<'_, '_, u8>) {
        Blocks.write_block(order, self.mask_block(order, block), data);
    }

    /// The masks of the first pair of registers. Each lane takes the multiplications that the bits
    /// of its block's number call for.
    #[inline(always)]
    fn first_lanes<V: Vector>(self, layout: Layout<T, V>) -> [V; 2] {
        let widen = inlined!(|word| Lanes::<T, V>::splat(layout.isa, word));
        let numbers = V::load(layout.isa, &Layout::<T, V>::LANE_BLOCKS);
        let mut masks = [widen(self.high), widen(self.low)];
        unroll!(bit < 4 => if 1 << bit < Layout::<T, V>::PAIR_BLOCKS {
            let set = Lanes::new(numbers.shr::<T>(bit as u32)).and(widen(T::from_u64(1)));
            let chosen = widen(T::default()).sub(set);
            let next = Self::times(masks, 1 << bit, widen);
            masks = array!(i < 2 => masks[i].xor_and(masks[i].xor(next[i]), chosen));
        });
        [masks[0].0, masks[1].0]
    }

    #[inline(always)]
    fn batch<V: Vector, const N: usize>(
        self,
        layout: Layout<T, V>,
        lanes: &mut [V; 2],
        data: InOutBuf<'_, '_, u8>,
        rounds: &impl Fn(Words<V, N>) -> Words<V, N>,
    ) {
        let masks = layout.step(inlined!(|| Self::next_masks::<V, N>(layout, lanes)));
        let masked = inlined!(|words: Words<V, N>| {
            array!(word < 2 => array!(i < N => words[word][i].xor(masks[word][i])))
        });
        Blocks.batch(layout, lanes, data, &inlined!(|words| masked(rounds(masked(words)))));
    }
}

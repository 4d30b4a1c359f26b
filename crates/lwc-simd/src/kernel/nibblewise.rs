//! Kernels for rows of nibbles: bit-sliced or packed in integers, and in bytes or whole registers.

use super::{Engine, Schedule, register_rows, schedule::walk};
use crate::arch::vector::{Vector, kernel};
use crate::arch::{Available, dispatch};
use crate::mode::message::Message;
use crate::repr::byte_row::ByteRow;
use crate::repr::integer_rows::{PackedRow, SlicedRow};
use crate::repr::lanes::{Lanes, Pair};
use crate::spec::word::{Nibble, Row};
use crate::spec::{endian::Endian, family::NibbleFamily};
use crate::util::slices::part_mut;
use crate::util::unroll::{array, each_key, inlined, unroll};
use crate::util::wipe::{BATCH_FRAMES, wiping_stack};
use core::marker::PhantomData;

/// How one block's rows lie in integer registers.
#[cfg(not(target_arch = "avr"))]
type OneRow = PackedRow;
#[cfg(target_arch = "avr")]
type OneRow = crate::repr::avr_row::RegisterNibbles;

/// The engine of a [`NibbleFamily`].
#[derive(Debug)]
pub struct Nibblewise<A>(PhantomData<A>);

/// The family `A` in one direction.
pub struct Rows<A, const DECRYPT: bool>(PhantomData<A>);

impl<A: NibbleFamily, const DECRYPT: bool> Rows<A, DECRYPT> {
    #[inline(always)]
    pub fn round<R: Row<A>>(block: [R; 2], key: R::Key) -> [R; 2] {
        if DECRYPT { A::inverse_round(block, key) } else { A::round(block, key) }
    }

    /// The key of the round that comes last, and the other keys.
    #[inline(always)]
    pub fn last_and_others<K>(keys: &[K]) -> Option<(&K, &[K])> {
        if DECRYPT { keys.split_first() } else { keys.split_last() }
    }

    /// [`walk`] in this direction. `splat` makes an `N` of a constant nibble.
    #[inline(always)]
    pub fn walk<const UNROLL: usize, N: Nibble>(
        window: &mut [N],
        rounds: usize,
        splat: &impl Fn(u8) -> N,
        visit: impl FnMut(usize, &[N]),
    ) {
        let step = inlined!(|window: &mut [N], round| {
            let [high, low] = A::round_constant(round);
            debug_assert!(high | low < 16, "a round constant is two nibbles, each below 16");
            let constant = [splat(high), splat(low)];
            if DECRYPT { A::previous_key(window, constant) } else { A::next_key(window, constant) }
        });
        walk::<DECRYPT, UNROLL, N, _>(window, rounds, inlined!(|round| round), step, visit);
    }

    /// All the rounds on `N` independent blocks, `UNROLL` rounds to a loop iteration.
    #[inline(always)]
    fn rounds<const UNROLL: usize, const N: usize, R: Row<A>>(
        keys: &[u32],
        widen: impl Fn(u32) -> R::Key,
        mut blocks: [[R; 2]; N],
    ) -> [[R; 2]; N] {
        let Some((&last, others)) = Self::last_and_others(keys) else { return blocks };
        let round = inlined!(|&key: &u32| {
            let key = widen(key);
            unroll!(i < N => blocks[i] = Self::round(blocks[i], key));
        });
        each_key::<DECRYPT, UNROLL, u32>(others, round);
        array!(i < N => A::last_round(blocks[i], widen(last)))
    }

    #[inline]
    fn packed_rounds(keys: &[u32], block: [u32; 2]) -> [u32; 2] {
        let [rows] = Self::rounds::<1, 1, _>(keys, inlined!(|key| key), [PackedRow::split(block)]);
        PackedRow::join(rows)
    }

    /// All the rounds on registers that hold a block in each 64-bit lane.
    #[inline(always)]
    fn byte_rounds<const N: usize, V: Vector>(keys: &[u32], blocks: [V; N]) -> [V; N] {
        let widen = inlined!(|key| ByteRow::<V>::key(blocks[0].isa(), key));
        let rows = Self::rounds::<2, N, _>(keys, widen, array!(i < N => ByteRow::split(blocks[i])));
        array!(i < N => ByteRow::join(rows[i]))
    }

    /// Likewise on the first `N` registers of a batch.
    #[inline(always)]
    fn byte_pairs<const N: usize, V: Vector>(keys: &[u32], batch: &mut [Pair<u32, V>; 2]) {
        // Trading halves turns a register of `y` words and one of `x` words into two of whole blocks.
        let low = V::splat(batch[0][0].0.isa(), u64::from(u32::MAX));
        let trade = inlined!(|a: V, b: V| a.exchange_bits(b, low, 32));
        let blocks = array!(i < N => trade(batch[i / 2][1].0, batch[i / 2][0].0)[i % 2]);
        let blocks = Self::byte_rounds(keys, blocks);
        unroll!(i < N => if i.is_multiple_of(2) {
            let [y, x] = trade(blocks[i], blocks[i | 1]);
            batch[i / 2] = [Lanes::new(x), Lanes::new(y)];
        });
    }

    #[inline(always)]
    fn in_registers<V: Vector>(isa: V::Isa, message: &mut Message<u32>) {
        register_rows::run::<DECRYPT, A, V>(isa, message);
        let rounds = inlined!(|keys: &[u32], batch: &mut [_; 2], pairs: usize| match pairs {
            1 => Self::byte_pairs::<2, V>(keys, batch),
            _ => Self::byte_pairs::<4, V>(keys, batch),
        });
        message.in_pairs::<DECRYPT, 2, V>(isa, 0, rounds);
    }

    #[inline(never)]
    fn in_integers(message: &mut Message<u32>) {
        let sliced = |keys: &_, batch: &mut _, _| {
            wiping_stack::<BATCH_FRAMES, ()>(|| {
                let rows = [SlicedRow::split(batch)];
                SlicedRow::join(Self::rounds::<1, 1, _>(keys, |key| key, rows)[0], batch);
            });
        };
        // A sliced batch takes as long as about five blocks do one at a time.
        message.in_integers::<DECRYPT, 64>(5 * 8, sliced);
        message.in_integers::<DECRYPT, 1>(0, |keys: &_, [block]: &mut [_; 1], _| {
            *block = Self::packed_rounds(keys, *block);
        });
    }
}

impl<A: NibbleFamily> Engine<u32> for Nibblewise<A> {
    const KEY_BYTES: (usize, usize, usize) = (8, 16, 1);

    #[inline(always)]
    fn round_keys<const BACK: bool>(
        Schedule { start, rounds, .. }: Schedule,
        end: Option<&mut [u8]>,
        mut visit: impl FnMut(usize, u32),
    ) {
        let mut nibbles = [0; 32];
        let window = part_mut(&mut nibbles, 0, 2 * start.len());
        for i in 0..start.len() {
            (window[2 * i], window[2 * i + 1]) = (start[i] >> 4, start[i] & 15);
        }
        let pack = inlined!(|round, window: &[u8]| {
            let (key, mut row) = (A::round_key(window), 0);
            unroll!(j < 8 => row = row << 4 | u32::from(key[j]));
            visit(round, row);
        });
        Rows::<A, BACK>::walk::<1, u8>(window, rounds, &inlined!(|nibble| nibble), pack);
        if let Some(end) = end {
            for i in 0..start.len() {
                end[i] = window[2 * i] << 4 | window[2 * i + 1];
            }
        }
    }

    #[cfg(target_arch = "avr")]
    #[inline(always)]
    fn block_from<const DECRYPT: bool, const IN_FLASH: bool>(
        keys: super::avr::Keys<u32, DECRYPT, IN_FLASH>,
        block: [u32; 2],
    ) -> [u32; 2] {
        super::avr::nibblewise::<DECRYPT, IN_FLASH, A>(keys, block)
    }

    /// Even one block is several times faster through byte shuffles than through the S-box's circuit.
    #[cfg(not(target_arch = "avr"))]
    #[inline(always)]
    fn block<const DECRYPT: bool>(keys: &[u32], [x, y]: [u32; 2]) -> [u32; 2] {
        let packed = || Rows::<A, DECRYPT>::packed_rounds(keys, [x, y]);
        dispatch!(Available::active().narrowest(), packed(), |isa: V| kernel!(isa, u32, {
            let (block, mut first) = (V::splat(isa, u64::from(x) << 32 | u64::from(y)), [0; 8]);
            Rows::<A, DECRYPT>::byte_rounds(keys, [block])[0].store_partial(&mut first);
            Endian::Little.read_block(&first)
        }))
    }

    #[inline(always)]
    fn block_on_the_fly<const DECRYPT: bool>(schedule: Schedule, block: [u32; 2]) -> [u32; 2] {
        let (mut rows, last) =
            (OneRow::split(block), if DECRYPT { 0 } else { schedule.rounds - 1 });
        let round = inlined!(|round, key| {
            #[cfg(target_arch = "avr")]
            let key = (crate::spec::avr::Bytes::split(key), crate::repr::avr_row::Table::of::<A>());
            rows = match round == last {
                true => A::last_round(rows, key),
                false => Rows::<A, DECRYPT>::round(rows, key),
            };
        });
        Self::round_keys::<DECRYPT>(schedule, None, round);
        OneRow::join(rows)
    }

    #[inline(always)]
    fn message<const DECRYPT: bool>(message: &mut Message<u32>) {
        dispatch!(Available::active(), Rows::<A, DECRYPT>::in_integers(message), |isa: V| {
            Rows::<A, DECRYPT>::in_registers::<V>(isa, message)
        })
    }
}

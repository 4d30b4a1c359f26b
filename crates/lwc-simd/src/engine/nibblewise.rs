//! A register for each nibble for long messages, and a byte for each nibble for short ones.

use super::{Engine, KeyBytes, parked::Parked};
use crate::{
    Endian, Row,
    arch::{self, Task, Vector},
    batch::{Feed, Job},
    family::NibbleFamily,
    layout::{Layout, Words},
    scratch::{Scratch, WideKey},
    slices::part_mut,
    unroll::{array, each_key, inlined, unroll},
    words::{ByteRow, PackedRow, RegisterRow},
};
use core::{hint::black_box, marker::PhantomData};

/// The engine of a [`NibbleFamily`].
///
/// [`family`](crate::family) has an example.
#[derive(Debug)]
pub struct Nibblewise<A>(PhantomData<A>);

impl<A: NibbleFamily> Nibblewise<A> {
    #[inline(always)]
    fn round<const DECRYPT: bool, R: Row>(block: [R; 2], key: R::Key) -> [R; 2] {
        if DECRYPT { A::inverse_round(block, key) } else { A::round(block, key) }
    }

    /// The key of the round that comes last in this direction, and the other keys.
    #[inline(always)]
    fn last_and_others<const DECRYPT: bool, K>(keys: &[K]) -> Option<(&K, &[K])> {
        if DECRYPT { keys.split_first() } else { keys.split_last() }
    }

    /// All the rounds on `N` independent blocks, `GROUP` rounds to a loop iteration.
    #[inline(always)]
    fn rounds<const DECRYPT: bool, const GROUP: usize, const N: usize, K, R: Row>(
        keys: &[K],
        widen: impl Fn(&K) -> R::Key,
        mut blocks: [[R; 2]; N],
    ) -> [[R; 2]; N] {
        let Some((last, others)) = Self::last_and_others::<DECRYPT, K>(keys) else { return blocks };
        let round = inlined!(|key: &K| {
            let key = widen(key);
            unroll!(i < N => blocks[i] = Self::round::<DECRYPT, R>(blocks[i], key));
        });
        each_key::<DECRYPT, GROUP, K>(others, round);
        array!(i < N => A::last_round(blocks[i], widen(last)))
    }

    #[inline(always)]
    fn packed_rounds<const DECRYPT: bool>(keys: &[u32], block: [u32; 2]) -> [u32; 2] {
        let [rows] =
            Self::rounds::<DECRYPT, 1, 1, _, _>(keys, |&key| key, [PackedRow::split(block)]);
        PackedRow::join(rows)
    }

    /// All the rounds on registers that hold a block in each 64-bit lane.
    #[inline(always)]
    fn byte_rounds<const DECRYPT: bool, const N: usize, V: Vector>(
        keys: &[u32],
        blocks: [V; N],
    ) -> [V; N] {
        let isa = blocks[0].isa();
        let rows = Self::rounds::<DECRYPT, 2, N, _, _>(
            keys,
            inlined!(|&key| ByteRow::<V>::key(isa, key)),
            array!(i < N => ByteRow::split(blocks[i])),
        );
        array!(i < N => ByteRow::join(rows[i]))
    }

    /// The kernel for `PAIRS` pairs of registers, which make `N`, twice as many, of whole blocks.
    #[inline(always)]
    fn bytes<const DECRYPT: bool, const PAIRS: usize, const N: usize, F: Feed<u32>, V: Vector>(
        isa: V::Isa,
        job: &mut Job<'_, u32, F>,
    ) {
        let kernel = inlined!(move |job: &mut Job<'_, u32, F>| {
            let (keys, low) = (job.keys, V::splat(isa, u64::from(u32::MAX)));
            let trade = inlined!(|a: V, b: V| a.exchange_bits(b, low, 32));
            let rounds = inlined!(|[x, y]: Words<V, PAIRS>| {
                let blocks = array!(i < N => trade(y[i / 2], x[i / 2])[i % 2]);
                let blocks = Self::byte_rounds::<DECRYPT, N, V>(keys, blocks);
                let words = array!(i < PAIRS => trade(blocks[2 * i], blocks[2 * i + 1]));
                [array!(i < PAIRS => words[i][1]), array!(i < PAIRS => words[i][0])]
            });
            job.drive_vectors(isa, rounds);
        });
        job.vector_kernel::<V>(isa, (PAIRS - 1) * Layout::<u32, V>::PAIR_BYTES, kernel);
    }

    /// [`rounds`](Self::rounds) for sixteen registers, with part of the odd row in memory.
    #[inline(always)]
    fn parked_rounds<const DECRYPT: bool, V: Vector>(
        keys: &[WideKey],
        mut block: [RegisterRow<V>; 2],
    ) -> [RegisterRow<V>; 2] {
        let Some((last, others)) = Self::last_and_others::<DECRYPT, _>(keys) else { return block };
        let (isa, mut slots) = (block[0].0[0].isa(), [block[1].0; 2]);
        // Parking all eight would saturate the load ports. These sets measured fastest.
        let mut parked = Parked::new(if DECRYPT { 0b0110_0111 } else { 0b0000_1111 }, &mut slots);
        let round = inlined!(|key: &WideKey| {
            // The next odd row depends on the even row alone, so any key will do.
            let [_, next] = Self::round::<DECRYPT, _>(block, block[0].0);
            block[1].0 = parked.swap(block[1].0, next.0);
            block = Self::round::<DECRYPT, _>(block, key.registers(isa));
        });
        // Keys that the compiler knows to be on the stack are all loaded at once, and spilled.
        each_key::<DECRYPT, 2, _>(black_box(others), round);
        block[1].0 = parked.restore(block[1].0);
        A::last_round(block, last.registers(isa))
    }

    /// All the rounds with folded keys, between adding the first key and removing the last.
    #[inline(always)]
    fn register_rounds<const DECRYPT: bool, V: Vector>(
        keys: &[WideKey],
        [first, last]: [RegisterRow<V>; 2],
        words: Words<V, 4>,
    ) -> Words<V, 4> {
        let isa = words[0][0].isa();
        let [even, odd] = RegisterRow::split(words);
        let (widen, block) = (inlined!(|key: &WideKey| key.registers(isa)), [even.xor(first), odd]);
        let [even, odd] = if const { V::REGISTERS >= 32 } {
            // Eight rounds bring every nibble back to the register that it started in.
            Self::rounds::<DECRYPT, 8, 1, _, _>(keys, widen, [block])[0]
        } else {
            Self::parked_rounds::<DECRYPT, V>(keys, block)
        };
        RegisterRow::join([even.xor(last), odd])
    }

    /// The kernel with a register for each nibble.
    #[inline(always)]
    fn registers<const DECRYPT: bool, F: Feed<u32>, V: Vector>(
        isa: V::Isa,
        job: &mut Job<'_, u32, F>,
    ) {
        let kernel = inlined!(move |job: &mut Job<'_, u32, F>| {
            let (keys, mut scratch) = (job.keys, Scratch::new());
            // Rounds beyond either end have the key zero.
            let key = |round: usize| keys.get(round).copied().unwrap_or(0);
            let mut near = [ByteRow::<V>::key(isa, 0), ByteRow::<V>::key(isa, key(0))];
            let fold = inlined!(|round: usize| {
                let (before, after) = (near[0], ByteRow::<V>::key(isa, key(round + 1)));
                near = [near[1], after];
                RegisterRow::fold::<A>(before, after)
            });
            let folded = scratch.fill(keys.len(), fold);
            let ends = [key(0), key(keys.len().wrapping_sub(1))];
            let ends = array!(i < 2 => RegisterRow::splat(isa, ends[i ^ usize::from(DECRYPT)]));
            let rounds = inlined!(|words| Self::register_rounds::<DECRYPT, V>(folded, ends, words));
            job.drive_vectors(isa, rounds);
        });
        job.wide_kernel::<V>(isa, 2 * Layout::<u32, V>::PAIR_BYTES, kernel);
    }
}

impl<A: NibbleFamily> Engine<u32> for Nibblewise<A> {
    const KEY_BYTES: KeyBytes = KeyBytes { least: 8, most: 16, step: 1 };

    #[inline(always)]
    fn walk<const BACK: bool>(
        start: &[u8],
        _: Endian,
        rounds: usize,
        end: Option<&mut [u8]>,
        mut visit: impl FnMut(usize, u32),
    ) {
        let mut nibbles = [0; 32];
        let window = part_mut(&mut nibbles, 0, 2 * start.len());
        for i in 0..start.len() {
            (window[2 * i], window[2 * i + 1]) = (start[i] >> 4, start[i] & 15);
        }
        for step in 0..rounds {
            let round = if BACK { rounds - 1 - step } else { step };
            if BACK {
                A::previous_key(window, A::round_constant(round));
            }
            let (key, mut row) = (A::round_key(window), 0);
            unroll!(j < 8 => row = row << 4 | u32::from(key[j]));
            visit(round, row);
            if !BACK {
                A::next_key(window, A::round_constant(round));
            }
        }
        if let Some(end) = end {
            for i in 0..start.len() {
                end[i] = window[2 * i] << 4 | window[2 * i + 1];
            }
        }
    }

    #[inline(always)]
    fn on_the_fly<const DECRYPT: bool>(
        start: &[u8],
        order: Endian,
        rounds: usize,
        block: [u32; 2],
    ) -> [u32; 2] {
        let (mut rows, last) = (PackedRow::split(block), if DECRYPT { 0 } else { rounds - 1 });
        let round = inlined!(|round, key| {
            rows = if round == last {
                A::last_round(rows, key)
            } else {
                Self::round::<DECRYPT, _>(rows, key)
            };
        });
        Self::walk::<DECRYPT>(start, order, rounds, None, round);
        PackedRow::join(rows)
    }

    #[inline(always)]
    fn block<const DECRYPT: bool>(keys: &[u32], block: [u32; 2]) -> [u32; 2] {
        arch::dispatch_narrow(OneBlock::<DECRYPT, A> { keys, block, family: PhantomData })
    }

    #[inline(always)]
    fn portable<const DECRYPT: bool, F: Feed<u32>>(job: &mut Job<'_, u32, F>) {
        let keys = job.keys;
        job.drive_scalars(|[block]| [Self::packed_rounds::<DECRYPT>(keys, block)]);
    }

    #[inline(always)]
    fn vector<const DECRYPT: bool, F: Feed<u32>, V: Vector>(
        isa: V::Isa,
        job: &mut Job<'_, u32, F>,
    ) {
        Self::registers::<DECRYPT, F, V>(isa, job);
        Self::bytes::<DECRYPT, 2, 4, F, V>(isa, job);
        Self::bytes::<DECRYPT, 1, 2, F, V>(isa, job);
    }
}

/// Even one block is several times faster through byte shuffles than through the S-box's circuit.
struct OneBlock<'a, const DECRYPT: bool, A> {
    keys: &'a [u32],
    block: [u32; 2],
    family: PhantomData<A>,
}

impl<const DECRYPT: bool, A: NibbleFamily> Task for OneBlock<'_, DECRYPT, A> {
    type Output = [u32; 2];

    #[inline(never)]
    fn portable(self) -> [u32; 2] {
        Nibblewise::<A>::packed_rounds::<DECRYPT>(self.keys, self.block)
    }

    #[inline(always)]
    fn vector<V: Vector>(self, isa: V::Isa) -> [u32; 2] {
        let (keys, [x, y]) = (self.keys, self.block);
        let block = u64::from(x) << 32 | u64::from(y);
        let block = V::enter::<u32, u64>(
            isa,
            inlined!(move || {
                let [blocks] =
                    Nibblewise::<A>::byte_rounds::<DECRYPT, 1, V>(keys, [V::splat(isa, block)]);
                let mut first = [0; 8];
                blocks.store_partial(&mut first);
                u64::from_le_bytes(first)
            }),
        );
        [(block >> 32) as u32, block as u32]
    }
}

//! A word of the block, and each word of its key's window, to a lane.

use super::{
    KeyOf, KeyPerLane,
    stage::{STAGE_BYTES, Secret, Stage},
};
use crate::{
    ByteOrder, Endian, Scalar, Variant, Word,
    arch::Vector,
    engine::WordEngine,
    family::ArxFamily,
    layout::Layout,
    unroll::{array, each_key, inlined, unroll},
    words::{Interleaved, Lanes},
};
use cipher::{Array, typenum::Unsigned};
use core::marker::PhantomData;

/// The bytes of stored round keys: what the stack limit leaves beside a mode's state.
const STORE_BYTES: usize = 9 * 1024;

/// `N` registers of words.
type Wide<P, V, const N: usize> = Interleaved<Lanes<<P as Variant>::Word, V>, N>;

/// The kernels that work on `N` pairs of registers.
struct Kernels<A, P, O, V, const N: usize>(PhantomData<(A, P, O, V)>);

impl<A: ArxFamily, P: Variant, O: ByteOrder, V: Vector, const N: usize> Kernels<A, P, O, V, N> {
    const KEY_WORDS: usize = P::KeySize::USIZE / P::Word::BYTES;
    const LANES: usize = N * Layout::<P::Word, V>::PAIR_BLOCKS;
    const BATCH_BYTES: usize = N * Layout::<P::Word, V>::PAIR_BYTES;

    #[inline(always)]
    fn layout(isa: V::Isa) -> Layout<P::Word, V> {
        Layout::new(isa, O::ENDIAN)
    }

    #[inline(always)]
    fn constant(round: usize) -> P::Word {
        P::Word::from_u64(A::round_constant(P::Word::BITS, Self::KEY_WORDS, round))
    }

    #[inline(always)]
    fn splat(isa: V::Isa, word: P::Word) -> Wide<P, V, N> {
        Interleaved([Lanes::splat(isa, word); N])
    }

    /// The words of each key, `K[0]` first. Those past [`Self::KEY_WORDS`] hold anything.
    #[inline(always)]
    fn read_keys(isa: V::Isa, stage: &Stage<'_>) -> [Wide<P, V, N>; 4] {
        let back = usize::from(Self::KEY_WORDS > 2);
        let [low, high] = if O::ENDIAN == Endian::Little { [0, back] } else { [back, 0] };
        let [k1, k0] = stage.read(Self::layout(isa), low);
        let [last, before] = stage.read(Self::layout(isa), high);
        let k2 = if Self::KEY_WORDS == 3 { last } else { before };
        array!(i < 4 => Interleaved::of_lanes([k0, k1, k2, last][i]))
    }

    #[inline(always)]
    fn read_blocks(isa: V::Isa, blocks: &[u8]) -> [Wide<P, V, N>; 2] {
        let [x, y] = Self::layout(isa).read(blocks);
        [Interleaved::of_lanes(x), Interleaved::of_lanes(y)]
    }

    #[inline(always)]
    fn write_blocks(isa: V::Isa, block: [Wide<P, V, N>; 2], blocks: &mut [u8]) {
        let words = array!(word < 2 => block[word].registers());
        Self::layout(isa).write::<false, N>(words, blocks.into());
    }

    /// Calls `step` with each constant, with enough steps to an iteration that few words move.
    #[inline(always)]
    fn each_step<'a, const BACK: bool>(constants: &'a [P::Word], step: impl FnMut(&'a P::Word)) {
        if const { Self::KEY_WORDS == 4 } {
            each_key::<BACK, 3, _>(constants, step);
        } else {
            each_key::<BACK, 2, _>(constants, step);
        }
    }

    #[inline(always)]
    fn each<const DECRYPT: bool>(isa: V::Isa, rounds: usize, keys: &[KeyOf<P>], blocks: &mut [u8]) {
        let constants = Array::<P::Word, P::Rounds>::from_fn(Self::constant);
        let (constants, mut staged) = (&constants[..rounds], Secret::<STAGE_BYTES>::new());
        let (mut stage, mut keys) = (Stage(&mut staged.0), keys.chunks(Self::LANES));
        stage.fill::<N, P::Word, V, _>(keys.next().unwrap_or_default());
        for blocks in blocks.chunks_mut(Self::BATCH_BYTES) {
            let mut words = Self::read_keys(isa, &stage);
            stage.fill::<N, P::Word, V, _>(keys.next().unwrap_or_default());
            let window = &mut words[..Self::KEY_WORDS];
            if DECRYPT {
                let step = inlined!(|&constant| A::next_key(window, Self::splat(isa, constant)));
                Self::each_step::<false>(constants, step);
            }
            let mut block = Self::read_blocks(isa, blocks);
            let round = inlined!(|&constant| if DECRYPT {
                A::previous_key(window, Self::splat(isa, constant));
                block = A::inverse_round(block, window[0]);
            } else {
                block = A::round(block, window[0]);
                A::next_key(window, Self::splat(isa, constant));
            });
            Self::each_step::<DECRYPT>(constants, round);
            Self::write_blocks(isa, block, blocks);
        }
    }

    /// Stores every round key, so that later blocks pay for the rounds alone.
    #[inline(always)]
    fn store(isa: V::Isa, keys: &[&KeyOf<P>], store: &mut [u8]) {
        let mut stage = Stage(store);
        stage.fill::<N, P::Word, V, P::KeySize>(keys);
        let mut words = Self::read_keys(isa, &stage);
        let window = &mut words[..Self::KEY_WORDS];
        let slots = store[..P::Rounds::USIZE * N * V::BYTES].chunks_exact_mut(N * V::BYTES);
        for (round, slot) in slots.enumerate() {
            unroll!(i < N => window[0].0[i].0.store(&mut slot[i * V::BYTES..]));
            A::next_key(window, Self::splat(isa, Self::constant(round)));
        }
    }

    #[inline(always)]
    fn encrypt_stored(isa: V::Isa, store: &[u8], blocks: &mut [u8]) {
        let mut block = Self::read_blocks(isa, blocks);
        for slot in store[..P::Rounds::USIZE * N * V::BYTES].chunks_exact(N * V::BYTES) {
            let key = Interleaved::of_lanes(array!(i < N => V::load(isa, &slot[i * V::BYTES..])));
            block = A::round(block, key);
        }
        Self::write_blocks(isa, block, blocks);
    }
}

/// How many registers of each round key the store has room for, up to the four that a stage fills.
const fn stored_registers<P: Variant, V: Vector>() -> usize {
    let room = STORE_BYTES / (P::Rounds::USIZE * V::BYTES);
    if room < 4 { room } else { 4 }
}

/// Enters the instruction set, and calls a method of the [`Kernels`] for `$registers` pairs.
macro_rules! enter {
    ($isa:ident, $registers:expr, $($call:tt)+) => {
        V::enter::<P::Word, ()>($isa, inlined!(move || if const { $registers == 4 } {
            Kernels::<E::Family, P, O, V, 4>::$($call)+
        } else if const { $registers == 3 } {
            Kernels::<E::Family, P, O, V, 3>::$($call)+
        } else {
            Kernels::<E::Family, P, O, V, 2>::$($call)+
        }))
    };
}

/// Slicing would not pay: a key and a block together need too many registers.
impl<E: WordEngine> KeyPerLane for E {
    #[inline(always)]
    fn each<const DECRYPT: bool, P: Variant, O: ByteOrder, V: Vector>(
        isa: V::Isa,
        rounds: usize,
        keys: &[KeyOf<P>],
        blocks: &mut [u8],
    ) {
        enter!(isa, V::REGISTERS / 8, each::<DECRYPT>(isa, rounds, keys, blocks));
    }

    #[inline(always)]
    fn with_store(user: impl FnOnce(&mut [u8])) {
        user(&mut Secret::<STORE_BYTES>::new().0);
    }

    #[inline(always)]
    fn width<P: Variant, V: Vector>() -> usize {
        stored_registers::<P, V>() * Layout::<P::Word, V>::PAIR_BLOCKS
    }

    #[inline(always)]
    fn store<P: Variant, O: ByteOrder, V: Vector>(
        isa: V::Isa,
        keys: &[&KeyOf<P>],
        store: &mut [u8],
    ) {
        enter!(isa, stored_registers::<P, V>(), store(isa, keys, store));
    }

    #[inline(always)]
    fn encrypt_stored<P: Variant, O: ByteOrder, V: Vector>(
        isa: V::Isa,
        store: &[u8],
        blocks: &mut [u8],
    ) {
        enter!(isa, stored_registers::<P, V>(), encrypt_stored(isa, store, blocks));
    }
}

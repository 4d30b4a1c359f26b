//! Kernels in which each lane has a key of its own, and runs the key schedule beside the rounds.

mod arx;
mod nibblewise;
mod stage;

use crate::{
    BatchEncrypt, ByteOrder, Cipher, Variant,
    arch::{self, Task, Vector},
    engine::Engine,
    variant::check_sizes,
    wipe::wiping_stack,
};
use cipher::{Array, Block, Key, KeyInit, typenum::Unsigned};
use stage::Secret;

/// The stack that these kernels, and a mode on top of them, spill keys to.
const STACK: usize = 11 * 1024 + 512;

/// A key of the variant `P`.
type KeyOf<P> = Array<u8, <P as Variant>::KeySize>;

/// What an engine does when keys differ from lane to lane. Blocks and keys are paired by index.
pub trait KeyPerLane {
    /// Runs `rounds` rounds, from one to as many as the variant has, on each block.
    fn each<const DECRYPT: bool, P: Variant, O: ByteOrder, V: Vector>(
        isa: V::Isa,
        rounds: usize,
        keys: &[KeyOf<P>],
        blocks: &mut [u8],
    );

    /// Lends `user` the room that [`store`](Self::store) needs, aligned for any register.
    fn with_store(user: impl FnOnce(&mut [u8]));

    /// How many keys [`store`](Self::store) takes.
    fn width<P: Variant, V: Vector>() -> usize;

    /// Prepares keys that will be used more than once.
    fn store<P: Variant, O: ByteOrder, V: Vector>(
        isa: V::Isa,
        keys: &[&KeyOf<P>],
        store: &mut [u8],
    );

    /// Encrypts a block under each stored key.
    fn encrypt_stored<P: Variant, O: ByteOrder, V: Vector>(
        isa: V::Isa,
        store: &[u8],
        blocks: &mut [u8],
    );
}

/// SIMD lanes that each hold a key, for modes that work on many messages side by side.
#[doc(hidden)]
pub trait KeyLanes<C: BatchKeys> {
    /// How many lanes there are: at most twice the word's `ParBlocksSize`.
    fn width(&self) -> usize;

    /// Gives the first lanes these keys.
    fn set_keys(&mut self, keys: &[&Key<C>]);

    /// Encrypts each block under its lane's key.
    fn encrypt(&self, blocks: &mut [Block<C>]);
}

type LaneUser<'a, C> = &'a mut dyn FnMut(&mut dyn KeyLanes<C>);

/// A cipher that can run under many keys at once. Every variant's own type is one.
///
/// Use it as a bound, to be generic over ciphers. `lwc_modes::Eax::seal_batch` has an example.
pub trait BatchKeys: BatchEncrypt + KeyInit {
    /// Lends `user` the lanes of the active back end. Without SIMD, `user` is not called.
    #[doc(hidden)]
    fn with_key_lanes(user: LaneUser<'_, Self>);
}

impl<P: Variant, O: ByteOrder> BatchKeys for Cipher<P, O> {
    #[inline]
    fn with_key_lanes(user: LaneUser<'_, Self>) {
        const { check_sizes::<P>() };
        wiping_stack::<STACK, ()>(|| arch::dispatch(Lend(user)));
    }
}

struct Lend<'a, C>(LaneUser<'a, C>);

impl<P: Variant, O: ByteOrder> Task for Lend<'_, Cipher<P, O>> {
    type Output = ();

    #[inline(always)]
    fn portable(self) {}

    #[inline(always)]
    fn vector<V: Vector>(self, isa: V::Isa) {
        lend::<P, O, V>(isa, self.0);
    }
}

// Out of line, so that the store is off the stack again when it returns.
#[inline(never)]
fn lend<P: Variant, O: ByteOrder, V: Vector>(isa: V::Isa, user: LaneUser<'_, Cipher<P, O>>) {
    P::Engine::with_store(|store| user(&mut Stored::<V> { isa, store }));
}

struct Stored<'a, V: Vector> {
    isa: V::Isa,
    store: &'a mut [u8],
}

impl<P: Variant, O: ByteOrder, V: Vector> KeyLanes<Cipher<P, O>> for Stored<'_, V> {
    fn width(&self) -> usize {
        P::Engine::width::<P, V>()
    }

    fn set_keys(&mut self, keys: &[&KeyOf<P>]) {
        P::Engine::store::<P, O, V>(self.isa, keys, self.store);
    }

    fn encrypt(&self, blocks: &mut [Block<Cipher<P, O>>]) {
        let blocks = Array::slice_as_flattened_mut(blocks);
        P::Engine::encrypt_stored::<P, O, V>(self.isa, self.store, blocks);
    }
}

/// Runs the first `rounds` rounds on each block, under the key with its index.
pub(crate) fn each<const DECRYPT: bool, P: Variant, O: ByteOrder>(
    rounds: usize,
    keys: &[KeyOf<P>],
    blocks: &mut [Block<Cipher<P, O>>],
) {
    const { check_sizes::<P>() };
    if rounds > 0 {
        wiping_stack::<STACK, ()>(|| {
            arch::dispatch(Each::<DECRYPT, P, O> { rounds, keys, blocks })
        });
    }
}

struct Each<'a, const DECRYPT: bool, P: Variant, O: ByteOrder> {
    rounds: usize,
    keys: &'a [KeyOf<P>],
    blocks: &'a mut [Block<Cipher<P, O>>],
}

impl<const DECRYPT: bool, P: Variant, O: ByteOrder> Task for Each<'_, DECRYPT, P, O> {
    type Output = ();

    #[inline(never)]
    fn portable(self) {
        let mut last_window = Secret::<32>::new();
        let last_window = &mut last_window.0[..P::KeySize::USIZE];
        for (key, block) in self.keys.iter().zip(self.blocks) {
            if DECRYPT {
                P::Engine::walk::<false>(key, O::ENDIAN, self.rounds, Some(last_window), |_, _| {});
            }
            let (start, words) =
                (if DECRYPT { &*last_window } else { key }, O::ENDIAN.read_block(block));
            let words = P::Engine::on_the_fly::<DECRYPT>(start, O::ENDIAN, self.rounds, words);
            O::ENDIAN.write_block(words, block);
        }
    }

    #[inline(always)]
    fn vector<V: Vector>(self, isa: V::Isa) {
        let blocks = Array::slice_as_flattened_mut(self.blocks);
        P::Engine::each::<DECRYPT, P, O, V>(isa, self.rounds, self.keys, blocks);
    }
}

//! The one struct behind every variant, and its RustCrypto traits.

use crate::{
    BatchDecrypt, BatchEncrypt, ByteOrder, Endian, Scalar, Variant,
    batch::{Feed, Job},
    direction::{ONE_BY_ONE, as_words, direction, one_by_one},
    engine::{self, Engine},
    unroll::inlined,
    variant::check_sizes,
    wipe::{LARGE_FRAME, SMALL_FRAME, wiping_stack},
    words::const_word,
};
use cipher::{
    AlgorithmName, Array, Block, BlockSizeUser, InOut, InOutBuf, InvalidLength, Key, KeyInit,
    KeySizeUser, ParBlocksSizeUser, array::ArraySize, typenum::Unsigned,
};
use core::{fmt, marker::PhantomData, mem::MaybeUninit};

/// A block cipher with its round keys expanded: the variant `V` in the byte order `O`.
///
/// Name it through an alias such as `lwc_speck::Speck64_128`, whose crate has an example.
/// `new_from_slice` fails only if the key's length is not the variant's, and the `_b2b` calls only
/// if input and output differ in length.
#[repr(transparent)]
pub struct Cipher<V: Variant, O: ByteOrder> {
    round_keys: Array<V::Word, V::Rounds>,
    order: PhantomData<O>,
}

impl<V: Variant, O: ByteOrder> Cipher<V, O> {
    /// A cipher from the numbers that [`round_keys`](Self::round_keys) holds, first round first.
    ///
    /// As a `static` it lives in flash, and costs neither RAM nor a key schedule. The repository's
    /// `round_keys` example prints one for a key. `lwc_speck` has an example.
    ///
    /// # Panics
    ///
    /// If a number is too wide for a word. In a `static`, that stops the build.
    pub const fn from_round_keys<const ROUNDS: usize>(round_keys: [u64; ROUNDS]) -> Self
    where
        V::Rounds: ArraySize<ArrayType<V::Word> = [V::Word; ROUNDS]>,
    {
        const { check_sizes::<V>() };
        let (mut words, mut round) = ([const_word(0); ROUNDS], 0);
        while round < ROUNDS {
            words[round] = const_word(round_keys[round]);
            round += 1;
        }
        Self { round_keys: Array(words), order: PhantomData }
    }

    /// The round keys, first round first. They are as secret as the key.
    pub fn round_keys(&self) -> &[V::Word] {
        &self.round_keys
    }

    /// A call that only writes its slot lets the compiler aim it at the cipher's final place. A move
    /// would leave a copy of the keys behind, and make the first round wait for the last key.
    #[inline(never)]
    fn init<const BACK: bool>(start: &Key<Self>, slot: &mut MaybeUninit<Self>) {
        let keys: *mut V::Word = slot.as_mut_ptr().cast();
        #[allow(unsafe_code)]
        // SAFETY: a cipher is laid out as its round keys, and a walk stays within its rounds.
        let store = inlined!(|round, key| unsafe { keys.add(round).write(key) });
        V::Engine::walk::<BACK>(start, O::ENDIAN, V::Rounds::USIZE, None, store);
    }

    /// Stores the round keys of the [`Engine::walk`] from `start`.
    #[inline]
    pub(crate) fn expand<const BACK: bool>(start: &Key<Self>) -> Self {
        const { check_sizes::<V>() };
        wiping_stack::<LARGE_FRAME, _>(inlined!(|| {
            let mut slot = MaybeUninit::uninit();
            Self::init::<BACK>(start, &mut slot);
            #[allow(unsafe_code)]
            // SAFETY: `init` wrote each round's key.
            unsafe {
                slot.assume_init()
            }
        }))
    }

    #[inline(always)]
    pub(crate) fn run<const DECRYPT: bool>(
        &self,
        feed: impl Feed<V::Word>,
        mut data: InOutBuf<'_, '_, u8>,
    ) {
        if ONE_BY_ONE {
            return one_by_one(O::ENDIAN, feed, data, |block| self.one::<DECRYPT>(block));
        }
        let job =
            Job { keys: &self.round_keys, order: O::ENDIAN, feed, data: data.reborrow(), floor: 0 };
        engine::run::<DECRYPT, V::Engine, _, _>(job);
    }

    /// A microcontroller holds one copy of this, which every mode calls.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn one<const DECRYPT: bool>(&self, block: InOut<'_, '_, Block<Self>>) {
        let rounds = inlined!(|words| V::Engine::block::<DECRYPT>(&self.round_keys, words));
        wiping_stack::<SMALL_FRAME, ()>(inlined!(|| as_words(O::ENDIAN, block, rounds)));
    }
}

impl<V: Variant, O: ByteOrder> KeySizeUser for Cipher<V, O> {
    type KeySize = V::KeySize;
}

impl<V: Variant, O: ByteOrder> KeyInit for Cipher<V, O> {
    #[inline]
    fn new(key: &Key<Self>) -> Self {
        Self::expand::<false>(key)
    }

    #[inline]
    fn new_from_slice(key: &[u8]) -> Result<Self, InvalidLength> {
        // The default would leave a copy behind as it made the `Result`.
        wiping_stack::<LARGE_FRAME, _>(|| key.try_into().map(Self::new).map_err(|_| InvalidLength))
    }
}

impl<V: Variant, O: ByteOrder> BlockSizeUser for Cipher<V, O> {
    type BlockSize = <V::Word as Scalar>::BlockSize;
}

impl<V: Variant, O: ByteOrder> ParBlocksSizeUser for Cipher<V, O> {
    type ParBlocksSize = <V::Word as Scalar>::ParBlocksSize;
}

direction!(encrypt for Cipher<V, O>);
direction!(decrypt for Cipher<V, O>);

impl<V: Variant, O: ByteOrder> BatchEncrypt for Cipher<V, O> {
    type Word = V::Word;

    const ORDER: Endian = O::ENDIAN;

    #[inline(always)]
    fn encrypt_batches(&self, feed: impl Feed<V::Word>, data: InOutBuf<'_, '_, u8>) {
        self.run::<false>(feed, data);
    }
}

impl<V: Variant, O: ByteOrder> BatchDecrypt for Cipher<V, O> {
    #[inline(always)]
    fn decrypt_batches(&self, feed: impl Feed<V::Word>, data: InOutBuf<'_, '_, u8>) {
        self.run::<true>(feed, data);
    }
}

impl<V: Variant, O: ByteOrder> Clone for Cipher<V, O> {
    fn clone(&self) -> Self {
        Self { round_keys: self.round_keys.clone(), order: PhantomData }
    }
}

impl<V: Variant, O: ByteOrder> AlgorithmName for Cipher<V, O> {
    fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(V::NAME)
    }
}

impl<V: Variant, O: ByteOrder> fmt::Debug for Cipher<V, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct(V::NAME).field("byte_order", &O::ENDIAN).finish_non_exhaustive()
    }
}

#[cfg(feature = "zeroize")]
impl<V: Variant, O: ByteOrder> Drop for Cipher<V, O> {
    fn drop(&mut self) {
        self.round_keys.fill(V::Word::default());
        zeroize::optimization_barrier(&self.round_keys);
    }
}

#[cfg(feature = "zeroize")]
impl<V: Variant, O: ByteOrder> zeroize::ZeroizeOnDrop for Cipher<V, O> {}

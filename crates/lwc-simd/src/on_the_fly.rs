//! Ciphers that store no round keys, and run the key schedule beside the rounds instead.

use crate::{
    Backend, BatchEncrypt, ByteOrder, Cipher, Endian, Scalar, Variant,
    arch::{self, Task, Vector},
    batch::{Feed, Job},
    direction::{as_words, direction, one_by_one},
    engine::{Engine, Schedule},
    slices::duplicate,
    unroll::inlined,
    variant::check_sizes,
    wipe::{LARGE_FRAME, SMALL_FRAME, wiping_stack},
};
use cipher::{
    AlgorithmName, Block, BlockSizeUser, InOut, InOutBuf, InvalidLength, Key, KeyInit, KeySizeUser,
    ParBlocksSizeUser, typenum::Unsigned,
};
use core::fmt;

/// The cipher `C`, for encryption only, in no more memory than its key.
///
/// Without SIMD, each block pays for a run of the key schedule. With a SIMD [`Backend`], each call
/// does. There a short message mostly runs it beside the rounds, which is the fastest way to use a key
/// once; a long one, and any of TWINE, expands the round keys on the stack until the call returns.
///
/// Counter mode and EAX never decrypt a block, so this type serves both ends of them.
///
/// ```
/// use lwc_speck::cipher::{BlockCipherDecrypt, BlockCipherEncrypt, KeyInit};
/// use lwc_speck::{OnTheFly, OnTheFlyDecrypt, Speck64_128};
///
/// let key = [0x42; 16].into();
/// let cipher = OnTheFly::<Speck64_128>::new(&key);
/// assert_eq!(size_of_val(&cipher), 16);
///
/// let mut block = (*b"8 bytes!").into();
/// cipher.encrypt_block(&mut block);
/// OnTheFlyDecrypt::<Speck64_128>::new(&key).decrypt_block(&mut block);
/// assert_eq!(block, *b"8 bytes!");
/// ```
///
/// It cannot decrypt:
///
/// ```compile_fail,E0599
/// # use lwc_speck::cipher::{BlockCipherDecrypt, BlockCipherEncrypt, KeyInit};
/// # use lwc_speck::{OnTheFly, Speck64_128};
/// OnTheFly::<Speck64_128>::new(&[0x42; 16].into()).decrypt_block(&mut [0; 8].into());
/// ```
pub type OnTheFly<C> = Unexpanded<C, false>;

/// The cipher `C`, for decryption only, in no more memory than its key.
///
/// `new` takes the ordinary key, and runs the schedule once to find its last state. Each block runs
/// it backwards from there. [`OnTheFly`] has an example. This type cannot encrypt:
///
/// ```compile_fail,E0599
/// # use lwc_speck::cipher::{BlockCipherDecrypt, BlockCipherEncrypt, KeyInit};
/// # use lwc_speck::{OnTheFlyDecrypt, Speck64_128};
/// OnTheFlyDecrypt::<Speck64_128>::new(&[0x42; 16].into()).encrypt_block(&mut [0; 8].into());
/// ```
pub type OnTheFlyDecrypt<C> = Unexpanded<C, true>;

/// One end of the key schedule of `C`. Name it as [`OnTheFly`] or [`OnTheFlyDecrypt`].
///
/// `new_from_slice` and the `_b2b` calls fail as those of [`Cipher`] do.
///
/// [`OnTheFly`] has an example.
pub struct Unexpanded<C: KeySizeUser, const DECRYPTS: bool> {
    window: Key<C>,
}

impl<V: Variant, O: ByteOrder, const DECRYPTS: bool> Unexpanded<Cipher<V, O>, DECRYPTS> {
    const NAME: &str = if DECRYPTS { "OnTheFlyDecrypt" } else { "OnTheFly" };

    #[inline(never)]
    fn one<const DECRYPT: bool>(&self, block: InOut<'_, '_, Block<Self>>) {
        const { assert!(DECRYPT == DECRYPTS) };
        let rounds = inlined!(|words| {
            V::Engine::on_the_fly::<DECRYPT>(&self.window, O::ENDIAN, V::Rounds::USIZE, words)
        });
        wiping_stack::<SMALL_FRAME, ()>(inlined!(|| as_words(O::ENDIAN, block, rounds)));
    }

    #[inline]
    fn run<const DECRYPT: bool>(&self, feed: impl Feed<V::Word>, mut data: InOutBuf<'_, '_, u8>) {
        // A target without SIMD knows its back end when it is compiled, and keeps only this branch.
        if Backend::active() == Backend::Portable || data.len() <= 2 * V::Word::BYTES {
            return one_by_one(O::ENDIAN, feed, data, |block| self.one::<DECRYPT>(block));
        }
        let schedule = Schedule { start: &self.window, rounds: V::Rounds::USIZE };
        let job = Job { keys: &[], order: O::ENDIAN, feed, data: data.reborrow(), floor: 0 };
        let fused = inlined!(|| arch::dispatch(Fused::<DECRYPT, V, _> { schedule, job }));
        if !wiping_stack::<LARGE_FRAME, bool>(fused) {
            Cipher::<V, O>::expand::<DECRYPT>(&self.window).run::<DECRYPT>(feed, data);
        }
    }
}

/// Offers a job to [`Engine::fused`], and says whether that did it.
struct Fused<'a, const DECRYPT: bool, P: Variant, F> {
    schedule: Schedule<'a, P::KeySize>,
    job: Job<'a, P::Word, F>,
}

impl<const DECRYPT: bool, P: Variant, F: Feed<P::Word>> Task for Fused<'_, DECRYPT, P, F> {
    type Output = bool;

    #[inline(always)]
    fn portable(self) -> bool {
        false
    }

    #[inline(always)]
    fn vector<V: Vector>(mut self, isa: V::Isa) -> bool {
        P::Engine::fused::<DECRYPT, F, V>(isa, &self.schedule, &mut self.job);
        self.job.len() == 0
    }
}

impl<C: KeySizeUser, const DECRYPTS: bool> KeySizeUser for Unexpanded<C, DECRYPTS> {
    type KeySize = C::KeySize;
}

impl<V: Variant, O: ByteOrder, const DECRYPTS: bool> KeyInit
    for Unexpanded<Cipher<V, O>, DECRYPTS>
{
    #[inline]
    fn new(key: &Key<Self>) -> Self {
        const { check_sizes::<V>() };
        if !DECRYPTS {
            return Self { window: duplicate(key) };
        }
        wiping_stack::<SMALL_FRAME, _>(inlined!(|| {
            let mut window = duplicate(key);
            V::Engine::walk::<false>(
                key,
                O::ENDIAN,
                V::Rounds::USIZE,
                Some(&mut window),
                |_, _| {},
            );
            Self { window }
        }))
    }

    #[inline]
    fn new_from_slice(key: &[u8]) -> Result<Self, InvalidLength> {
        // The default would leave a copy behind as it made the `Result`.
        wiping_stack::<LARGE_FRAME, _>(|| key.try_into().map(Self::new).map_err(|_| InvalidLength))
    }
}

impl<C: KeySizeUser + BlockSizeUser, const DECRYPTS: bool> BlockSizeUser
    for Unexpanded<C, DECRYPTS>
{
    type BlockSize = C::BlockSize;
}

impl<C: KeySizeUser + ParBlocksSizeUser, const DECRYPTS: bool> ParBlocksSizeUser
    for Unexpanded<C, DECRYPTS>
{
    type ParBlocksSize = C::ParBlocksSize;
}

direction!(encrypt for OnTheFly<Cipher<V, O>>);
direction!(decrypt for OnTheFlyDecrypt<Cipher<V, O>>);

impl<V: Variant, O: ByteOrder> BatchEncrypt for OnTheFly<Cipher<V, O>> {
    type Word = V::Word;

    const ORDER: Endian = O::ENDIAN;

    #[inline(always)]
    fn encrypt_batches(&self, feed: impl Feed<V::Word>, data: InOutBuf<'_, '_, u8>) {
        self.run::<false>(feed, data);
    }
}

impl<C: KeySizeUser, const DECRYPTS: bool> Clone for Unexpanded<C, DECRYPTS> {
    fn clone(&self) -> Self {
        Self { window: duplicate(&self.window) }
    }
}

impl<V: Variant, O: ByteOrder, const DECRYPTS: bool> AlgorithmName
    for Unexpanded<Cipher<V, O>, DECRYPTS>
{
    fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(V::NAME)
    }
}

impl<V: Variant, O: ByteOrder, const DECRYPTS: bool> fmt::Debug
    for Unexpanded<Cipher<V, O>, DECRYPTS>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}<{}>", Self::NAME, V::NAME)?;
        f.debug_struct("").field("byte_order", &O::ENDIAN).finish_non_exhaustive()
    }
}

#[cfg(feature = "zeroize")]
impl<C: KeySizeUser, const DECRYPTS: bool> Drop for Unexpanded<C, DECRYPTS> {
    fn drop(&mut self) {
        zeroize::Zeroize::zeroize(self.window.as_mut_slice());
    }
}

#[cfg(feature = "zeroize")]
impl<C: KeySizeUser, const DECRYPTS: bool> zeroize::ZeroizeOnDrop for Unexpanded<C, DECRYPTS> {}

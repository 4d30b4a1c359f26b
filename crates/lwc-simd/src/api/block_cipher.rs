//! The one struct behind every variant, and its RustCrypto traits.

use super::direction::{as_words, direction};
use super::for_modes::{BatchDecrypt, BatchEncrypt};
use super::variant::{KeyOf, RoundKeys, Variant, check_sizes, schedule};
use crate::kernel::Engine;
use crate::mode::{Mode, message::Message};
use crate::spec::endian::{ByteOrder, Endian};
use crate::spec::scalar::{Scalar, const_word};
use crate::util::wipe::{LARGE_FRAME, SMALL_FRAME, wiping_stack};
use crate::util::{target::MICROCONTROLLER, unroll::inlined};
use cipher::{
    AlgorithmName, Array, Block, BlockSizeUser, InOut, InOutBuf, InvalidLength, Key, KeyInit,
    KeySizeUser, ParBlocksSizeUser, array::ArraySize,
};
use core::{fmt, marker::PhantomData, mem::MaybeUninit};

/// A block cipher with its round keys expanded: the variant `P` in the byte order `O`.
///
/// Name it through an alias such as `lwc_speck::Speck64_128`.
/// `new_from_slice` fails only if the key's length is not the variant's, and the `_b2b` calls only
/// if input and output differ in length.
#[repr(transparent)]
pub struct Cipher<P: Variant, O: ByteOrder> {
    round_keys: RoundKeys<P>,
    order: PhantomData<O>,
}

impl<P: Variant, O: ByteOrder> Cipher<P, O> {
    /// A cipher from the numbers that [`round_keys`](Self::round_keys) holds, first round first.
    ///
    /// As a `static` it lives in flash, and costs neither RAM nor a key schedule. The command
    /// `lwc round-keys` prints one for a key. On AVR it needs [`in_flash!`](crate::in_flash) round it.
    ///
    /// # Panics
    ///
    /// If a number is too wide for a word. In a `static`, that stops the build.
    pub const fn from_round_keys<const ROUNDS: usize>(round_keys: [u64; ROUNDS]) -> Self
    where
        P::Rounds: ArraySize<ArrayType<P::Word> = [P::Word; ROUNDS]>,
    {
        const { check_sizes::<P>() };
        let (mut words, mut round) = ([const_word(0); ROUNDS], 0);
        while round < ROUNDS {
            words[round] = const_word(round_keys[round]);
            round += 1;
        }
        Self { round_keys: Array(words), order: PhantomData }
    }

    /// The round keys, first round first. They are as secret as the key.
    pub fn round_keys(&self) -> &[P::Word] {
        &self.round_keys
    }

    #[inline(always)]
    pub(super) fn many<const DECRYPT: bool>(&self, message: Message<P::Word>) {
        let message = &mut Message { keys: &self.round_keys, data: message.data, ..message };
        P::stored_key_kernels().message[DECRYPT as usize](message);
    }

    /// A microcontroller holds one copy of this, which every mode calls.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    pub(super) fn one<const DECRYPT: bool>(&self, block: InOut<'_, '_, Block<Self>>) {
        let rounds = inlined!(|[x, y]: [_; 2]| if MICROCONTROLLER {
            P::Engine::block::<DECRYPT>(&self.round_keys, [x, y])
        } else {
            P::stored_key_kernels().block[DECRYPT as usize](&self.round_keys, (x, y)).into()
        });
        wiping_stack::<SMALL_FRAME, ()>(inlined!(|| as_words(O::ENDIAN, block, rounds)));
    }
}

/// The round keys of the schedule that starts at `start`, or that ends there if it goes `BACK`.
#[inline]
#[allow(unsafe_code)]
pub fn expand<const BACK: bool, P: Variant, O: ByteOrder>(start: &KeyOf<P>) -> RoundKeys<P> {
    wiping_stack::<0, _>(inlined!(|| {
        let mut slot = MaybeUninit::uninit();
        write_keys::<BACK, P, O>(start, &mut slot);
        // SAFETY: each round's key has been written.
        unsafe { slot.assume_init() }
    }))
}

/// Writes the keys through `slot`, so that they are built in place and no copy is left on the stack.
#[inline(never)]
#[allow(unsafe_code)]
fn write_keys<const BACK: bool, P: Variant, O: ByteOrder>(
    start: &KeyOf<P>,
    slot: &mut MaybeUninit<RoundKeys<P>>,
) {
    let keys: *mut P::Word = slot.as_mut_ptr().cast();
    // SAFETY: the slot has a word for each round, and `round` is one of them.
    let store = inlined!(|round, key| unsafe { keys.add(round).write(key) });
    P::Engine::round_keys::<BACK>(schedule::<P>(start, O::ENDIAN), None, store);
}

impl<P: Variant, O: ByteOrder> KeySizeUser for Cipher<P, O> {
    type KeySize = P::KeySize;
}

impl<P: Variant, O: ByteOrder> KeyInit for Cipher<P, O> {
    #[inline]
    fn new(key: &Key<Self>) -> Self {
        const { check_sizes::<P>() };
        wiping_stack::<LARGE_FRAME, _>(inlined!(|| Self {
            round_keys: if MICROCONTROLLER {
                expand::<false, P, O>(key)
            } else {
                P::stored_key_kernels().expand[O::ENDIAN as usize](key)
            },
            order: PhantomData,
        }))
    }

    #[inline]
    fn new_from_slice(key: &[u8]) -> Result<Self, InvalidLength> {
        // The default would leave a copy behind as it made the `Result`.
        wiping_stack::<LARGE_FRAME, _>(|| key.try_into().map(Self::new).map_err(|_| InvalidLength))
    }
}

impl<P: Variant, O: ByteOrder> BlockSizeUser for Cipher<P, O> {
    type BlockSize = <P::Word as Scalar>::BlockSize;
}

impl<P: Variant, O: ByteOrder> ParBlocksSizeUser for Cipher<P, O> {
    type ParBlocksSize = <P::Word as Scalar>::ParBlocksSize;
}

direction!(encrypt for Cipher<P, O>, [], Sized);
direction!(decrypt for Cipher<P, O>, [], Sized);

impl<P: Variant, O: ByteOrder> BatchDecrypt for Cipher<P, O> {
    #[inline(always)]
    fn decrypt_with_mode(&self, mode: impl Mode<P::Word>, data: InOutBuf<'_, '_, u8>) {
        self.decrypt_mode(mode, data);
    }
}

impl<P: Variant, O: ByteOrder> Clone for Cipher<P, O> {
    fn clone(&self) -> Self {
        Self { round_keys: self.round_keys.clone(), order: PhantomData }
    }
}

impl<P: Variant, O: ByteOrder> AlgorithmName for Cipher<P, O> {
    fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(P::NAME)
    }
}

impl<P: Variant, O: ByteOrder> fmt::Debug for Cipher<P, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct(P::NAME).field("byte_order", &O::ENDIAN).finish_non_exhaustive()
    }
}

#[cfg(feature = "zeroize")]
impl<P: Variant, O: ByteOrder> Drop for Cipher<P, O> {
    fn drop(&mut self) {
        crate::util::wipe::wipe(&mut self.round_keys);
    }
}

#[cfg(feature = "zeroize")]
impl<P: Variant, O: ByteOrder> zeroize::ZeroizeOnDrop for Cipher<P, O> {}

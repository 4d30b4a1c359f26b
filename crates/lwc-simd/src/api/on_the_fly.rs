//! Ciphers that store no round keys, and run the key schedule beside the rounds instead.

use super::block_cipher::{Cipher, expand};
use super::direction::{as_words, direction};
use super::variant::{KeyOf, Variant, check_sizes, schedule};
use super::{compiled, for_modes::BatchEncrypt};
use crate::arch::{Available, dispatch};
use crate::kernel::Engine;
use crate::mode::{Mode, message::Message};
use crate::spec::endian::{Be, ByteOrder, Endian, Le};
use crate::util::wipe::{BATCH_FRAMES, LARGE_FRAME, SMALL_FRAME, wiping_stack};
use crate::util::{slices::duplicate, target::MICROCONTROLLER, unroll::inlined};
use cipher::{
    AlgorithmName, Block, BlockSizeUser, InOut, InOutBuf, InvalidLength, Key, KeyInit, KeySizeUser,
    ParBlocksSizeUser, typenum::Unsigned,
};
use core::fmt;

/// The cipher `C`, for encryption only, in no more memory than its key.
///
/// On a microcontroller, each block pays for a run of the key schedule. Elsewhere each call does. With
/// SIMD a short stream mostly runs it beside the rounds, which is the fastest way to use a key once.
/// Any other message has its round keys on the stack until the call returns.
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
pub type OnTheFly<C> = Unexpanded<C, false>;

/// The cipher `C`, for decryption only, in no more memory than its key.
///
/// `new` takes the ordinary key, and runs the schedule once to find its last state. Each block runs
/// it backwards from there.
pub type OnTheFlyDecrypt<C> = Unexpanded<C, true>;

/// One end of the key schedule of `C`. Name it as [`OnTheFly`] or [`OnTheFlyDecrypt`].
///
/// `new_from_slice` and the `_b2b` calls fail as those of [`Cipher`] do.
pub struct Unexpanded<C: KeySizeUser, const DECRYPTS: bool> {
    window: Key<C>,
}

impl<P: Variant, O: ByteOrder, const DECRYPTS: bool> Unexpanded<Cipher<P, O>, DECRYPTS> {
    const NAME: &str = if DECRYPTS { "OnTheFlyDecrypt" } else { "OnTheFly" };

    #[inline(never)]
    fn one<const DECRYPT: bool>(&self, block: InOut<'_, '_, Block<Self>>) {
        let (window, order) = (&self.window, O::ENDIAN);
        let rounds = inlined!(|[x, y]: [_; 2]| match MICROCONTROLLER {
            true => P::Engine::block_on_the_fly::<DECRYPT>(schedule::<P>(window, order), [x, y]),
            false => P::on_the_fly_kernels().block[DECRYPT as usize](window, order, (x, y)).into(),
        });
        wiping_stack::<SMALL_FRAME, ()>(inlined!(|| as_words(order, block, rounds)));
    }

    #[inline(always)]
    fn many<const DECRYPT: bool>(&self, mut message: Message<P::Word>) {
        P::on_the_fly_kernels().message[DECRYPT as usize](&self.window, &mut message);
    }
}

pub fn message<const DECRYPT: bool, P: Variant>(start: &KeyOf<P>, message: &mut Message<P::Word>) {
    wiping_stack::<BATCH_FRAMES, ()>(|| {
        dispatch!(Available::active(), (), |isa: V| if !DECRYPT {
            P::Engine::fused::<_, V>(isa, start, P::Rounds::USIZE, message);
        });
        if !message.data.is_empty() {
            let keys = &match message.order {
                Endian::Little => expand::<DECRYPT, P, Le>(start),
                Endian::Big => expand::<DECRYPT, P, Be>(start),
            };
            let data = message.data.reborrow();
            compiled::message::<DECRYPT, _, P::Engine>(&mut Message { keys, data, ..*message });
        }
    });
}

/// The window that the schedule ends with, in the form of a key.
#[inline(always)]
pub fn last_window<P: Variant>(key: &KeyOf<P>, order: Endian) -> KeyOf<P> {
    wiping_stack::<0, _>(inlined!(|| {
        let mut window = duplicate(key);
        P::Engine::round_keys::<false>(schedule::<P>(key, order), Some(&mut window), |_, _| {});
        window
    }))
}

impl<C: KeySizeUser, const DECRYPTS: bool> KeySizeUser for Unexpanded<C, DECRYPTS> {
    type KeySize = C::KeySize;
}

impl<P: Variant, O: ByteOrder, const DECRYPTS: bool> KeyInit
    for Unexpanded<Cipher<P, O>, DECRYPTS>
{
    #[inline]
    fn new(key: &Key<Self>) -> Self {
        const { check_sizes::<P>() };
        wiping_stack::<SMALL_FRAME, _>(inlined!(|| Self {
            window: if !DECRYPTS {
                duplicate(key)
            } else if MICROCONTROLLER {
                last_window::<P>(key, O::ENDIAN)
            } else {
                (P::on_the_fly_kernels().last_window)(key, O::ENDIAN)
            },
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

#[diagnostic::on_unimplemented(
    message = "`OnTheFlyDecrypt` cannot encrypt: it holds only the end of the key schedule",
    note = "use `OnTheFly`, or the cipher's own type, which does both"
)]
pub trait Encrypts {}

#[diagnostic::on_unimplemented(
    message = "`OnTheFly` cannot decrypt: it holds only the start of the key schedule",
    note = "use `OnTheFlyDecrypt`, or the cipher's own type, which does both"
)]
pub trait Decrypts {}

impl<C: KeySizeUser> Encrypts for OnTheFly<C> {}
impl<C: KeySizeUser> Decrypts for OnTheFlyDecrypt<C> {}

direction!(encrypt for Unexpanded<Cipher<P, O>, DECRYPTS>, [const DECRYPTS: bool], Encrypts);
direction!(decrypt for Unexpanded<Cipher<P, O>, DECRYPTS>, [const DECRYPTS: bool], Decrypts);

impl<C: KeySizeUser, const DECRYPTS: bool> Clone for Unexpanded<C, DECRYPTS> {
    fn clone(&self) -> Self {
        Self { window: duplicate(&self.window) }
    }
}

impl<P: Variant, O: ByteOrder, const DECRYPTS: bool> AlgorithmName
    for Unexpanded<Cipher<P, O>, DECRYPTS>
{
    fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(P::NAME)
    }
}

impl<P: Variant, O: ByteOrder, const DECRYPTS: bool> fmt::Debug
    for Unexpanded<Cipher<P, O>, DECRYPTS>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}<{}>", Self::NAME, P::NAME)?;
        f.debug_struct("").field("byte_order", &O::ENDIAN).finish_non_exhaustive()
    }
}

#[cfg(feature = "zeroize")]
impl<C: KeySizeUser, const DECRYPTS: bool> Drop for Unexpanded<C, DECRYPTS> {
    fn drop(&mut self) {
        crate::util::wipe::wipe(&mut self.window);
    }
}

#[cfg(feature = "zeroize")]
impl<C: KeySizeUser, const DECRYPTS: bool> zeroize::ZeroizeOnDrop for Unexpanded<C, DECRYPTS> {}

//! Round keys that stay in flash, even on AVR, where Rust copies every other `static` to RAM.
#![allow(unsafe_code)]

use super::direction::direction;
use super::{
    block_cipher::Cipher, for_modes::BatchDecrypt, for_modes::BatchEncrypt, variant::Variant,
};
use crate::mode::{Mode, message::Message};
use crate::spec::endian::{ByteOrder, Endian};
use cipher::{AlgorithmName, Block, BlockSizeUser, InOut, InOutBuf, ParBlocksSizeUser};
use core::fmt;

/// The cipher `C`, with its round keys in flash. [`in_flash!`](crate::in_flash) makes one.
///
/// It is only an address, so copy it into a mode.
pub struct InFlash<C>(*const C);

/// Keeps a `static` cipher's round keys in flash on every processor. Its type becomes [`InFlash`].
///
/// Put it round the `static` that the command `lwc round-keys` prints. Only AVR needs this. There the keys
/// must lie in the first 64 KiB of flash. The linker puts them at the start of the program, so that rules out only
/// a bootloader in a larger chip.
///
/// ```
/// use lwc_speck::{Speck32_64, cipher::BlockCipherEncrypt};
///
/// lwc_speck::in_flash! {
///     static CIPHER: Speck32_64 = Speck32_64::from_round_keys([
///         0x0100, 0x1512, 0x617d, 0x1458, 0x6919, 0x77e2, 0x0c89, 0xccdb, 0xefea, 0x4e33, 0x76f4,
///         0x5976, 0xee8b, 0xdb04, 0x4617, 0xf37e, 0x87b4, 0x8eca, 0xed9b, 0x3a52, 0x8229, 0xed64,
///     ]);
/// }
///
/// let mut block = 0x6574_694c_u32.to_le_bytes().into();
/// CIPHER.encrypt_block(&mut block);
/// assert_eq!(block, 0xa868_42f2_u32.to_le_bytes());
/// ```
#[macro_export]
macro_rules! in_flash {
    ($(#[$attribute:meta])* $visibility:vis static $name:ident: $type:ty = $cipher:expr;) => {
        $(#[$attribute])*
        $visibility static $name: $crate::InFlash<$type> = {
            #[cfg_attr(target_arch = "avr", unsafe(link_section = ".progmem.data"))]
            static LWC_KEYS_IN_FLASH: $type = $cipher;
            // SAFETY: on AVR that section is in flash, and nothing outside can name the static.
            unsafe { $crate::InFlash::at(&raw const LWC_KEYS_IN_FLASH) }
        };
    };
}

impl<P: Variant, O: ByteOrder> InFlash<Cipher<P, O>> {
    /// # Safety
    ///
    /// `cipher` is the address of a `static` that never changes. On AVR it is an address in flash.
    #[doc(hidden)]
    pub const unsafe fn at(cipher: *const Cipher<P, O>) -> Self {
        Self(cipher)
    }

    #[cfg(target_arch = "avr")]
    #[inline(never)]
    fn one<const DECRYPT: bool>(&self, block: InOut<'_, '_, Block<Self>>) {
        use crate::kernel::{Engine, avr::Keys};
        use crate::util::unroll::inlined;
        use cipher::typenum::Unsigned;
        // SAFETY: a cipher is laid out as its round keys, and `at` was promised that they are in flash.
        let keys = inlined!(|| unsafe { Keys::new(self.0.cast(), P::Rounds::USIZE) });
        let rounds = inlined!(|words| P::Engine::block_from::<DECRYPT, true>(keys(), words));
        super::direction::as_words(O::ENDIAN, block, rounds);
    }

    #[cfg(target_arch = "avr")]
    fn many<const DECRYPT: bool>(&self, _: Message<P::Word>) {
        unreachable!("a microcontroller takes one block at a time");
    }

    #[cfg(not(target_arch = "avr"))]
    #[inline(always)]
    fn one<const DECRYPT: bool>(&self, block: InOut<'_, '_, Block<Self>>) {
        // SAFETY: it is an ordinary static.
        unsafe { &*self.0 }.one::<DECRYPT>(block);
    }

    #[cfg(not(target_arch = "avr"))]
    #[inline(always)]
    fn many<const DECRYPT: bool>(&self, message: Message<P::Word>) {
        // SAFETY: likewise.
        unsafe { &*self.0 }.many::<DECRYPT>(message);
    }
}

// SAFETY: it stands for a shared reference to a static.
unsafe impl<C: Sync> Send for InFlash<C> {}
// SAFETY: likewise.
unsafe impl<C: Sync> Sync for InFlash<C> {}

impl<C> Clone for InFlash<C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<C> Copy for InFlash<C> {}

impl<C: BlockSizeUser> BlockSizeUser for InFlash<C> {
    type BlockSize = C::BlockSize;
}

impl<C: ParBlocksSizeUser> ParBlocksSizeUser for InFlash<C> {
    type ParBlocksSize = C::ParBlocksSize;
}

direction!(encrypt for InFlash<Cipher<P, O>>, [], Sized);
direction!(decrypt for InFlash<Cipher<P, O>>, [], Sized);

impl<P: Variant, O: ByteOrder> BatchDecrypt for InFlash<Cipher<P, O>> {
    #[inline(always)]
    fn decrypt_with_mode(&self, mode: impl Mode<P::Word>, data: InOutBuf<'_, '_, u8>) {
        self.decrypt_mode(mode, data);
    }
}

impl<C: AlgorithmName> AlgorithmName for InFlash<C> {
    fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        C::write_alg_name(f)
    }
}

impl<P: Variant, O: ByteOrder> fmt::Debug for InFlash<Cipher<P, O>> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "InFlash<{}>", P::NAME)?;
        f.debug_struct("").field("byte_order", &O::ENDIAN).finish_non_exhaustive()
    }
}

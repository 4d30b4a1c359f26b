//! The nonce of a counter-mode stream.

use core::{error::Error, fmt, ops::Deref};
use lwc_simd::cipher::{Array, InvalidLength, array::ArraySize};
use lwc_simd::{BatchEncrypt, Scalar};

/// The nonce of a [`Ctr`](crate::Ctr) stream over the cipher `C`: half a block.
///
/// Make it from the message's number, which it holds little-endian, or from the bytes that the other
/// end uses. It must never repeat under one key, and is too short to choose at random: with a 32-bit
/// block, random nonces would repeat within a few hundred messages.
///
/// ```
/// use lwc_modes::Nonce;
/// use lwc_speck::{Speck48_96, Speck64_128};
///
/// assert_eq!(Nonce::<Speck64_128>::from(17), [17, 0, 0, 0].into());
/// assert_eq!(Nonce::<Speck48_96>::from_number(0x0102)?[..], [2, 1, 0]);
/// assert!(Nonce::<Speck48_96>::from_number(1 << 24).is_err());
/// # Ok::<(), lwc_modes::NoncesSpent>(())
/// ```
///
/// Unlike an array, it cannot be handed to a generator to fill:
///
/// ```compile_fail,E0596
/// let mut nonce = lwc_modes::Nonce::<lwc_speck::Speck32_64>::default();
/// nonce.fill(4);
/// ```
pub type Nonce<C> = CtrNonce<<C as BatchEncrypt>::Word>;

/// The nonce for a cipher whose block is two `W`s. Name it as [`Nonce`].
#[derive(Clone, Default)]
pub struct CtrNonce<W: Scalar>(Array<u8, W::Size>);

impl<W: Scalar> CtrNonce<W> {
    /// The nonce of the message with this number.
    ///
    /// # Errors
    ///
    /// If the number does not fit in half a block.
    #[inline]
    pub fn from_number(number: u64) -> Result<Self, NoncesSpent> {
        let word = W::from_u64(number);
        if word.to_u64() == number {
            Ok(Self::from_word(word))
        } else {
            Err(NoncesSpent { number, nonce_bits: W::BITS })
        }
    }

    #[inline(always)]
    fn from_word(word: W) -> Self {
        let mut nonce = Self::default();
        word.write_le(&mut nonce.0);
        nonce
    }
}

macro_rules! from_numbers {
    ($($word:ty)+) => {$(
        /// From a message's number that is exactly as wide as the nonce.
        impl From<$word> for CtrNonce<$word> {
            #[inline]
            fn from(number: $word) -> Self {
                Self::from_word(number)
            }
        }
    )+};
}
from_numbers!(u16 u32 u64);

impl<W: Scalar, const N: usize> From<[u8; N]> for CtrNonce<W>
where
    W::Size: ArraySize<ArrayType<u8> = [u8; N]>,
{
    #[inline]
    fn from(bytes: [u8; N]) -> Self {
        Self(Array(bytes))
    }
}

/// Fails unless the slice is half a block.
impl<W: Scalar> TryFrom<&[u8]> for CtrNonce<W> {
    type Error = InvalidLength;

    #[inline]
    fn try_from(bytes: &[u8]) -> Result<Self, InvalidLength> {
        bytes.try_into().map(Self).map_err(|_| InvalidLength)
    }
}

/// The bytes, to send with the message.
impl<W: Scalar> Deref for CtrNonce<W> {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl<W: Scalar> Copy for CtrNonce<W> where Array<u8, W::Size>: Copy {}

impl<W: Scalar> PartialEq for CtrNonce<W> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<W: Scalar> Eq for CtrNonce<W> {}

impl<W: Scalar> fmt::Debug for CtrNonce<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Nonce").field(&&self[..]).finish()
    }
}

/// A message's number is too large for a [`Nonce`], so its key has none left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NoncesSpent {
    /// The message's number.
    pub number: u64,
    /// The size of a nonce.
    pub nonce_bits: u32,
}

impl fmt::Display for NoncesSpent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { number, nonce_bits } = self;
        write!(f, "message {number} does not fit in a nonce of {nonce_bits} bits: change the key")
    }
}

impl Error for NoncesSpent {}

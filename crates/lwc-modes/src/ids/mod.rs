//! Encrypting integers: a whole block's worth, or any range.

mod any_range;
mod ff1;
mod permutation;
mod walk;

pub use any_range::{Ids, IdsError};
pub use permutation::{Permutation, UnsupportedRange};

use core::{error::Error, fmt};
use lwc_simd::cipher::Block;
use lwc_simd::{BatchDecrypt, Scalar, U24, U48, Word};

/// The smallest integer type that holds a block of the cipher `C`: `u32`, `u64` or `u128`.
pub type Id<C> = <<C as lwc_simd::BatchEncrypt>::Word as IdWord>::Id;

/// Half a block, and the integer type for a whole one. See [`Id`].
pub trait IdWord: Scalar {
    /// The integer type.
    type Id: Copy + Ord + Into<u128> + fmt::Debug;

    /// The low bits of `value`.
    fn truncate(value: u128) -> Self::Id;
}

macro_rules! id_words {
    ($($word:ty => $id:ty),+) => {$(
        impl IdWord for $word {
            type Id = $id;

            #[inline(always)]
            fn truncate(value: u128) -> $id {
                value as $id
            }
        }
    )+};
}
id_words!(u16 => u32, U24 => u64, u32 => u64, U48 => u128, u64 => u128);

/// The largest value of a block.
const fn largest<T: Word>() -> u128 {
    u128::MAX >> (128 - 2 * T::BITS)
}

#[inline(always)]
fn write_integer<C: BatchDecrypt>(value: u128, block: &mut [u8]) {
    let words = [(value >> C::Word::BITS) as u64, value as u64].map(C::Word::from_u64);
    C::ORDER.write_block(words, block);
}

#[inline(always)]
fn read_integer<C: BatchDecrypt>(block: &[u8]) -> u128 {
    let [x, y] = C::ORDER.read_block::<C::Word>(block);
    u128::from(x.to_u64()) << C::Word::BITS | u128::from(y.to_u64())
}

/// The cipher on a value that fits its block.
#[inline]
fn step<const DECRYPT: bool, C: BatchDecrypt>(cipher: &C, value: u128) -> u128 {
    let mut block = Block::<C>::default();
    write_integer::<C>(value, &mut block);
    if DECRYPT {
        cipher.decrypt_block(&mut block)
    } else {
        cipher.encrypt_block(&mut block)
    }
    read_integer::<C>(&block)
}

#[inline]
fn at_most(value: u128, largest: u128) -> Result<u128, OutOfRange> {
    if value <= largest { Ok(value) } else { Err(OutOfRange { value, largest }) }
}

/// A cipher whose block has `BITS` bits.
#[diagnostic::on_unimplemented(
    message = "this call needs a cipher with a {BITS}-bit block and stored keys",
    label = "this cipher is not one",
    note = "a cipher's name gives its block's bits: `Speck32_64` has `encrypt_u32`"
)]
pub trait HasBlockBits<const BITS: u32>: BatchDecrypt {}

macro_rules! block_bits {
    ($($bits:literal $word:ty),+) => {$(
        #[diagnostic::do_not_recommend]
        impl<C: BatchDecrypt<Word = $word>> HasBlockBits<$bits> for C {}
    )+};
}
block_bits!(32 u16, 48 U24, 64 u32, 96 U48, 128 u64);

/// One direction's methods. Those for 48 and 96 bits check that the value fits.
macro_rules! methods {
    ($decrypt:literal, $verb:literal, whole: $($whole:ident $int:ident),+; part: $($part:ident $wide:ident $padded:ident $bits:literal),+) => {
        $(
            #[doc = concat!($verb, " a `", stringify!($int), "` with a cipher of that block size.")]
            #[inline]
            fn $whole(&self, value: $int) -> $int
            where
                Self: HasBlockBits<{ $int::BITS }>,
            {
                step::<$decrypt, _>(self, value.into()) as $int
            }
        )+
        $(
            #[doc = concat!($verb, " a ", $bits, "-bit value with a cipher of that block size.")]
            ///
            /// # Errors
            ///
            /// If the value has more bits.
            #[inline]
            fn $part(&self, value: $wide) -> Result<$wide, OutOfRange>
            where
                Self: HasBlockBits<$bits>,
            {
                let value = at_most(value.into(), largest::<$padded>())?;
                Ok(step::<$decrypt, _>(self, value) as $wide)
            }
        )+
    };
}

/// Encrypts an integer that is as wide as the block. Every cipher with stored keys has these methods.
///
/// The integer is the block as the design papers print it, so the answer is the same on any host.
///
/// ```
/// use lwc_modes::{IntegerCipher, cipher::KeyInit};
/// use lwc_speck::be::Speck32_64;
///
/// let cipher = Speck32_64::new(&0x1918_1110_0908_0100_u64.to_be_bytes().into());
/// assert_eq!(cipher.encrypt_u32(0x6574_694c), 0xa868_42f2);
/// assert_eq!(cipher.decrypt_u32(0xa868_42f2), 0x6574_694c);
/// ```
pub trait IntegerCipher: Sized {
    methods!(false, "Encrypts",
        whole: encrypt_u32 u32, encrypt_u64 u64, encrypt_u128 u128;
        part: encrypt_u48 u64 U24 48, encrypt_u96 u128 U48 96);
    methods!(true, "Decrypts",
        whole: decrypt_u32 u32, decrypt_u64 u64, decrypt_u128 u128;
        part: decrypt_u48 u64 U24 48, decrypt_u96 u128 U48 96);
}

impl<C: BatchDecrypt> IntegerCipher for C {}

/// A value lies outside the range that is being permuted. See [`Ids`] and [`Permutation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfRange {
    /// The value.
    pub value: u128,
    /// The largest that is allowed.
    pub largest: u128,
}

impl fmt::Display for OutOfRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is outside the range 0..={}", self.value, self.largest)
    }
}

impl Error for OutOfRange {}

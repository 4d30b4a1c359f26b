//! Ranges that nearly fill a block, at one call to the cipher for each step.

use super::walk::{Step, walk, walk_all};
use super::{Id, IdWord, OutOfRange, largest, read_integer, write_integer};
use core::{error::Error, fmt};
use lwc_simd::cipher::Block;
use lwc_simd::{BatchDecrypt, Word, internal::ZeroizeOnDrop};

/// A walk takes 2<sup>b</sup>/n steps on average. This bounds that at 256.
const SPARE_BITS: u32 = 8;

/// A keyed permutation of `0..n`, for an `n` that nearly fills the block. [`Ids`](super::Ids) takes any.
///
/// It encrypts a value again and again until the result is in range. The time taken shows how many
/// steps that was, which is the same whenever a value recurs and so can link two uses of it.
///
/// ```
/// use lwc_modes::{Permutation, cipher::KeyInit};
/// use lwc_speck::Speck64_128;
///
/// // Row numbers to public IDs that still fit a signed database column.
/// let ids = Permutation::new(Speck64_128::new(&[0x42; 16].into()), 1 << 63)?;
/// let public = ids.encrypt(1001)?;
/// assert!(i64::try_from(public).is_ok());
/// assert_eq!(ids.decrypt(public)?, 1001);
///
/// let mut page = [1001, 1002, 1003];
/// ids.encrypt_all(&mut page)?;
/// assert_eq!(page[0], public);
/// assert!(ids.encrypt(u64::MAX).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Permutation<C> {
    cipher: C,
    largest: u128,
}

impl<C: BatchDecrypt<Word: IdWord>> Permutation<C> {
    /// Permutes `0..n`.
    ///
    /// # Errors
    ///
    /// Unless 2<sup>b − 8</sup> ≤ `n` ≤ 2<sup>b</sup> for the cipher's b-bit block.
    pub fn new(cipher: C, n: u128) -> Result<Self, UnsupportedRange> {
        let full = largest::<C::Word>();
        match n.checked_sub(1) {
            Some(largest) if (full >> SPARE_BITS..=full).contains(&largest) => {
                Ok(Self { cipher, largest })
            }
            _ => Err(UnsupportedRange { n, block_bits: 2 * C::Word::BITS }),
        }
    }

    /// Permutes every value of the block, which [`new`](Self::new) cannot say for 128 bits.
    pub fn full(cipher: C) -> Self {
        Self { cipher, largest: largest::<C::Word>() }
    }

    /// The image of `value`.
    ///
    /// # Errors
    ///
    /// If `value` is not below `n`.
    pub fn encrypt(&self, value: Id<C>) -> Result<Id<C>, OutOfRange> {
        walk(Direction::<C, false>(&self.cipher), self.largest(), value)
    }

    /// The value whose image is `value`.
    ///
    /// # Errors
    ///
    /// If `value` is not below `n`.
    pub fn decrypt(&self, value: Id<C>) -> Result<Id<C>, OutOfRange> {
        walk(Direction::<C, true>(&self.cipher), self.largest(), value)
    }

    /// [`encrypt`](Self::encrypt) on every value, many at a time.
    ///
    /// # Errors
    ///
    /// If any value is not below `n`. None is changed then.
    pub fn encrypt_all(&self, values: &mut [Id<C>]) -> Result<(), OutOfRange> {
        walk_all::<256, _>(Direction::<C, false>(&self.cipher), self.largest(), values)
    }

    /// [`decrypt`](Self::decrypt) on every value, many at a time.
    ///
    /// # Errors
    ///
    /// If any value is not below `n`. None is changed then.
    pub fn decrypt_all(&self, values: &mut [Id<C>]) -> Result<(), OutOfRange> {
        walk_all::<256, _>(Direction::<C, true>(&self.cipher), self.largest(), values)
    }

    #[inline(always)]
    fn largest(&self) -> Id<C> {
        C::Word::truncate(self.largest)
    }
}

/// The cipher in one direction.
struct Direction<'a, C, const DECRYPT: bool>(&'a C);

impl<C: BatchDecrypt<Word: IdWord>, const DECRYPT: bool> Step for Direction<'_, C, DECRYPT> {
    type Value = Id<C>;
    type BlockSize = C::BlockSize;

    const REGISTER_BYTES: usize = 2 * size_of::<C::Word>();

    #[inline(always)]
    fn write(&self, value: Id<C>, block: &mut [u8]) {
        write_integer::<C>(value.into(), block);
    }

    #[inline(always)]
    fn read(&self, block: &[u8]) -> Id<C> {
        C::Word::truncate(read_integer::<C>(block))
    }

    #[inline(always)]
    fn one(&self, block: &mut Block<C>) {
        if DECRYPT { self.0.decrypt_block(block) } else { self.0.encrypt_block(block) }
    }

    #[inline(always)]
    fn many(&self, blocks: &mut [Block<C>]) {
        if DECRYPT { self.0.decrypt_blocks(blocks) } else { self.0.encrypt_blocks(blocks) }
    }
}

impl<C: ZeroizeOnDrop> ZeroizeOnDrop for Permutation<C> {}

/// The cipher's block is too narrow for the range, or so wide that walks would be long. See
/// [`Permutation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnsupportedRange {
    /// The size of the range.
    pub n: u128,
    /// The size of the block.
    pub block_bits: u32,
}

impl fmt::Display for UnsupportedRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "a {}-bit block cannot permute 0..{}; the sizes served are",
            self.block_bits, self.n
        )?;
        for bits in [32, 48, 64, 96, 128] {
            write!(f, " 2^{} to 2^{bits} by {bits} bits,", bits - SPARE_BITS)?;
        }
        f.write_str(" and `Ids` takes any other from 256 up")
    }
}

impl Error for UnsupportedRange {}

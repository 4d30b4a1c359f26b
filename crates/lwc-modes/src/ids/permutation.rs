//! Cycle walking.

use super::{Id, IdWord, OutOfRange, at_most, largest, read_integer, step, write_integer};
use core::{error::Error, fmt};
use lwc_simd::cipher::{Array, Block};
use lwc_simd::{BatchDecrypt, Word, internal::ZeroizeOnDrop};

/// A walk takes 2<sup>b</sup>/n steps on average. This bounds that at 256.
const SPARE_BITS: u32 = 8;

/// The bytes of the walks that a batch keeps going together: a batch of every kernel.
const WALKING_BYTES: usize = 1024;
const MOST_WALKS: usize = WALKING_BYTES / size_of::<u32>();

/// A keyed permutation of `0..n`.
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
        self.walk::<false>(value)
    }

    /// The value whose image is `value`.
    ///
    /// # Errors
    ///
    /// If `value` is not below `n`.
    pub fn decrypt(&self, value: Id<C>) -> Result<Id<C>, OutOfRange> {
        self.walk::<true>(value)
    }

    /// [`encrypt`](Self::encrypt) on every value, many at a time.
    ///
    /// # Errors
    ///
    /// If any value is not below `n`. None is changed then.
    pub fn encrypt_all(&self, values: &mut [Id<C>]) -> Result<(), OutOfRange> {
        self.walk_all(values, |blocks| self.cipher.encrypt_blocks(blocks))
    }

    /// [`decrypt`](Self::decrypt) on every value, many at a time.
    ///
    /// # Errors
    ///
    /// If any value is not below `n`. None is changed then.
    pub fn decrypt_all(&self, values: &mut [Id<C>]) -> Result<(), OutOfRange> {
        self.walk_all(values, |blocks| self.cipher.decrypt_blocks(blocks))
    }

    fn walk<const DECRYPT: bool>(&self, value: Id<C>) -> Result<Id<C>, OutOfRange> {
        let mut value = at_most(value.into(), self.largest)?;
        // The cycle leads back to the start, which is in range, so this ends.
        loop {
            value = step::<DECRYPT, C>(&self.cipher, value);
            if value <= self.largest {
                return Ok(C::Word::truncate(value));
            }
        }
    }

    /// Keeps a batch of walks going, and starts a new one in place of each that ends.
    fn walk_all(
        &self,
        values: &mut [Id<C>],
        step: impl Fn(&mut [Block<C>]),
    ) -> Result<(), OutOfRange> {
        let largest = C::Word::truncate(self.largest);
        if let Some(&value) = values.iter().find(|&&value| value > largest) {
            return Err(OutOfRange { value: value.into(), largest: self.largest });
        }
        let (mut bytes, mut owners) = ([0; WALKING_BYTES], [0; MOST_WALKS]);
        // A padded word takes a whole lane, so fewer of its blocks make a batch.
        let capacity = WALKING_BYTES / (2 * size_of::<C::Word>());
        let blocks = &mut Array::slice_as_chunks_mut(&mut bytes).0[..capacity];
        let (mut started, mut walking) = (0, 0);
        while started < values.len() || walking > 0 {
            let fresh = values[started..].iter().zip(&mut blocks[walking..]);
            for ((&value, block), owner) in fresh.zip(&mut owners[walking..]) {
                write_integer::<C>(value.into(), block);
                *owner = started;
                (started, walking) = (started + 1, walking + 1);
            }
            step(&mut blocks[..walking]);
            // Every result is written out and kept, because a branch here could not be predicted.
            let mut kept = 0;
            for i in 0..walking {
                let value = C::Word::truncate(read_integer::<C>(&blocks[i]));
                values[owners[i]] = value;
                (blocks[kept], owners[kept]) = (blocks[i].clone(), owners[i]);
                kept += usize::from(value > largest);
            }
            walking = kept;
        }
        Ok(())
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
        f.write_str(" and any other needs a scheme such as FF1")
    }
}

impl Error for UnsupportedRange {}

//! IDs of any range.

use super::ff1::{Direction, Ff1};
use super::{OutOfRange, walk};
use crate::WideBlock;
use core::{error::Error, fmt};
use lwc_simd::cipher::{Key, KeyInit};
use lwc_simd::internal::{BATCH_FRAMES, LARGE_FRAME, ZeroizeOnDrop, wiping_stack};

/// FF1 is not secure on fewer than a million values.
const FEWEST_BITS: u32 = 20;

/// With this many values, a walk among 2<sup>20</sup> takes 4096 steps on average.
const SMALLEST_RANGE: u128 = 256;

/// A keyed permutation of `0..n`, for any `n` from 256 up. `C` has a 128-bit block.
///
/// ```
/// use lwc_modes::Ids;
/// use lwc_speck::Speck128_128;
///
/// // Ten digits. The tweak gives each table a mapping of its own, under one key.
/// let ids = Ids::<Speck128_128>::new(&[0x42; 16].into(), 10_000_000_000, b"invoices")?;
/// let public = ids.encrypt(1001)?;
/// assert!(public < 10_000_000_000);
/// assert_eq!(ids.decrypt(public)?, 1001);
///
/// let mut page = [1001, 1002, 1003];
/// ids.encrypt_all(&mut page)?;
/// assert_eq!(page[0], public);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// It is FF1 (NIST SP 800-38G) in radix 2, most significant bit first, on as many bits as `n - 1` has
/// but at least 20. FF1 is repeated until the result is below `n`.
///
/// # What a small range costs
///
/// From 2<sup>19</sup> values up, FF1 runs at most twice on average. Below that it runs
/// 2<sup>20</sup>/`n` times: about a thousand for `n` = 1000. The time taken shows how many runs there
/// were, which is the same whenever a value recurs. In a small range that nearly identifies the value.
///
/// Whoever can have every value encrypted learns the whole mapping. An ID is not authenticated either:
/// every value in range decrypts to something.
#[derive(Clone)]
pub struct Ids<C> {
    ff1: Ff1<C>,
    largest: u128,
}

impl<C: WideBlock> Ids<C> {
    /// Permutes `0..n`. Each `tweak`, which need not be secret, gives an unrelated mapping.
    ///
    /// Two ranges of as many bits give related mappings, so give each range a tweak of its own.
    ///
    /// # Errors
    ///
    /// If `n` is below 256, or the tweak has 4 GiB or more.
    pub fn new(key: &Key<C>, n: u128, tweak: &[u8]) -> Result<Self, IdsError>
    where
        C: KeyInit,
    {
        if n < SMALLEST_RANGE {
            return Err(IdsError::RangeTooSmall { n });
        }
        let tweak_len = u32::try_from(tweak.len()).map_err(|_| IdsError::TweakTooLong)?;
        let largest = n - 1;
        let bits = (u128::BITS - largest.leading_zeros()).max(FEWEST_BITS);
        wiping_stack::<BATCH_FRAMES, _>(|| {
            Ok(Self { ff1: Ff1::new(C::new(key), bits, tweak, tweak_len), largest })
        })
    }

    /// The image of `value`.
    ///
    /// # Errors
    ///
    /// If `value` is not below `n`.
    pub fn encrypt(&self, value: u128) -> Result<u128, OutOfRange> {
        self.one::<false>(value)
    }

    /// The value whose image is `value`.
    ///
    /// # Errors
    ///
    /// If `value` is not below `n`.
    pub fn decrypt(&self, value: u128) -> Result<u128, OutOfRange> {
        self.one::<true>(value)
    }

    /// [`encrypt`](Self::encrypt) on every value, in SIMD lanes.
    ///
    /// # Errors
    ///
    /// If any value is not below `n`. None is changed then.
    pub fn encrypt_all(&self, values: &mut [u128]) -> Result<(), OutOfRange> {
        self.all::<false>(values)
    }

    /// [`decrypt`](Self::decrypt) on every value, in SIMD lanes.
    ///
    /// # Errors
    ///
    /// If any value is not below `n`. None is changed then.
    pub fn decrypt_all(&self, values: &mut [u128]) -> Result<(), OutOfRange> {
        self.all::<true>(values)
    }

    #[inline(always)]
    fn one<const DECRYPT: bool>(&self, value: u128) -> Result<u128, OutOfRange> {
        let step = Direction::<C, DECRYPT>(&self.ff1);
        wiping_stack::<LARGE_FRAME, _>(|| walk::walk(step, self.largest, value))
    }

    #[inline(always)]
    fn all<const DECRYPT: bool>(&self, values: &mut [u128]) -> Result<(), OutOfRange> {
        let step = Direction::<C, DECRYPT>(&self.ff1);
        wiping_stack::<BATCH_FRAMES, _>(|| walk::walk_all::<64, _>(step, self.largest, values))
    }
}

impl<C> fmt::Debug for Ids<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ids").field("largest", &self.largest).finish_non_exhaustive()
    }
}

impl<C: ZeroizeOnDrop> ZeroizeOnDrop for Ids<C> {}

/// Why [`Ids::new`] refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IdsError {
    /// The range has fewer than 256 values.
    RangeTooSmall {
        /// The size of the range.
        n: u128,
    },
    /// FF1 holds a tweak's length in 32 bits.
    TweakTooLong,
}

impl fmt::Display for IdsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::RangeTooSmall { n } => {
                write!(
                    f,
                    "a range needs at least {SMALLEST_RANGE} values, not {n}: shuffle a list instead"
                )
            }
            Self::TweakTooLong => f.write_str("a tweak must be shorter than 4 GiB"),
        }
    }
}

impl Error for IdsError {}

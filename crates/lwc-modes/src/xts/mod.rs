//! XTS, for disk sectors.

pub mod masks;

use crate::{FieldWord, data_limit::Meter, verdict::reveal_verdict};
use core::{error::Error, fmt};
use ctutils::CtEq;
use lwc_simd::cipher::{Block, Key, KeyInit};
#[cfg(feature = "rayon")]
use lwc_simd::internal::share;
use lwc_simd::{
    BatchDecrypt, BatchEncrypt, Scalar,
    internal::{LARGE_FRAME, ZeroizeOnDrop, wiping_stack},
    mode::Mode,
};
use masks::Masks;

/// The most blocks in a sector, as in IEEE 1619.
const MAX_BLOCKS: u64 = 1 << 20;

/// XTS over a 64- or 128-bit block, as Linux 4.17 to 4.19 had it for Speck.
///
/// A sector keeps its length, and is encrypted under a tweak that says where it lies. Nothing is
/// authenticated, and writing the same block to the same place again gives the same ciphertext.
/// A sector that ends in part of a block uses the ciphertext stealing of IEEE 1619.
///
/// ```
/// use lwc_modes::Xts;
/// use lwc_speck::Speck128_256;
///
/// type Disk = Xts<Speck128_256>;
/// let disk = Disk::new(&[1; 32].into(), &[2; 32].into())?;
/// let mut sector = [0x55; 512];
/// disk.encrypt(&Disk::sector_tweak(7), &mut sector)?;
/// assert_ne!(sector, [0x55; 512]);
/// disk.decrypt(&Disk::sector_tweak(7), &mut sector)?;
/// assert_eq!(sector, [0x55; 512]);
/// # Ok::<(), lwc_modes::XtsError>(())
/// ```
///
/// # The data limit
///
/// With a 64-bit block, an `Xts` counts the bytes that it encrypts, and refuses to pass 128 MiB.
/// Decryption is never counted or refused. The count belongs to this object: it misses what a clone
/// writes from then on, and what any other `Xts` has written under the same keys.
#[derive(Clone)]
pub struct Xts<C: BatchEncrypt> {
    data: C,
    tweak: C,
    /// Counts for the data key. The tweak key takes only one block for each sector.
    meter: Meter<C::Word>,
}

// The bounds are on the constructors, because the compiler then says in plain words which one failed.
impl<C: BatchEncrypt> Xts<C> {
    /// Takes the two halves of a Linux XTS key, in order.
    ///
    /// # Errors
    ///
    /// [`XtsError::EqualKeys`], because XTS under one key twice is open to chosen ciphertexts.
    pub fn new(data_key: &Key<C>, tweak_key: &Key<C>) -> Result<Self, XtsError>
    where
        C: KeyInit + BatchDecrypt<Word: FieldWord>,
    {
        if reveal_verdict(data_key[..].ct_eq(tweak_key)) {
            return Err(XtsError::EqualKeys);
        }
        wiping_stack::<LARGE_FRAME, _>(|| Ok(Self::new_allowing_equal_keys(data_key, tweak_key)))
    }

    /// [`new`](Self::new) without the check, to open data that was written under equal keys.
    pub fn new_allowing_equal_keys(data_key: &Key<C>, tweak_key: &Key<C>) -> Self
    where
        C: KeyInit + BatchDecrypt<Word: FieldWord>,
    {
        wiping_stack::<LARGE_FRAME, _>(|| Self {
            data: C::new(data_key),
            tweak: C::new(tweak_key),
            meter: Meter::new(),
        })
    }
}

impl<C: BatchDecrypt<Word: FieldWord>> Xts<C> {
    /// For `lwc-ciphers`, which compares the keys itself.
    #[doc(hidden)]
    #[inline(always)]
    pub fn from_ciphers(data: C, tweak: C) -> Self {
        Self { data, tweak, meter: Meter::new() }
    }

    /// Lets it encrypt any amount, and stops counting. A 128-bit block is never counted anyway.
    #[inline]
    #[must_use]
    pub fn without_data_limit(mut self) -> Self {
        self.meter.lift_limit();
        self
    }

    /// The bytes that it may still encrypt, or `u64::MAX` if none are counted.
    #[inline]
    pub fn data_remaining(&self) -> u64 {
        self.meter.remaining()
    }

    /// The usual tweak: the sector's number, little-endian, padded with zeros.
    pub fn sector_tweak(sector: u64) -> Block<C> {
        Block::<C>::from_fn(|i| sector.to_le_bytes().get(i).copied().unwrap_or(0))
    }

    /// Encrypts one sector in place.
    ///
    /// # Errors
    ///
    /// [`XtsError::SectorLength`] or [`XtsError::DataLimit`], with `sector` untouched.
    pub fn encrypt(&self, tweak: &Block<C>, sector: &mut [u8]) -> Result<(), XtsError> {
        self.admit(sector.len())?;
        self.with_first_mask(tweak, |mask| self.process::<false>(mask, sector, Self::run::<false>));
        Ok(())
    }

    /// Decrypts one sector in place.
    ///
    /// # Errors
    ///
    /// [`XtsError::SectorLength`], with `sector` untouched.
    pub fn decrypt(&self, tweak: &Block<C>, sector: &mut [u8]) -> Result<(), XtsError> {
        Self::blocks_in(sector.len())?;
        self.with_first_mask(tweak, |mask| self.process::<true>(mask, sector, Self::run::<true>));
        Ok(())
    }

    /// The blocks in a sector of `len` bytes, if there can be such a sector.
    #[inline(always)]
    fn blocks_in(len: usize) -> Result<usize, XtsError> {
        let block_size = 2 * C::Word::BYTES;
        let blocks = len.div_ceil(block_size);
        let allowed = len >= block_size && blocks as u64 <= MAX_BLOCKS;
        if allowed { Ok(blocks) } else { Err(XtsError::SectorLength { len, block_size }) }
    }

    /// Counts a sector of `len` bytes against the data limit, if it may be encrypted.
    #[inline(always)]
    fn admit(&self, len: usize) -> Result<(), XtsError> {
        if self.meter.admit(Self::blocks_in(len)?) {
            Ok(())
        } else {
            Err(XtsError::DataLimit { len, remaining: self.meter.remaining() })
        }
    }

    /// Does a sector, with `whole_blocks` for its whole blocks.
    #[inline(always)]
    fn process<const DECRYPT: bool>(
        &self,
        mask: Masks<C::Word>,
        sector: &mut [u8],
        whole_blocks: impl Fn(&Self, Masks<C::Word>, &mut [u8]),
    ) {
        if sector.len().is_multiple_of(2 * C::Word::BYTES) {
            return whole_blocks(self, mask, sector);
        }
        let earlier = (sector.len() / (2 * C::Word::BYTES)).saturating_sub(1);
        let Some((front, end)) = sector.split_at_mut_checked(earlier * 2 * C::Word::BYTES) else {
            return;
        };
        let ([last], tail) = Block::<C>::slice_as_chunks_mut(end) else { return };
        whole_blocks(self, mask, front);
        self.steal::<DECRYPT>(mask.after(earlier), last, tail);
    }

    /// Ciphertext stealing. The last whole block goes through the cipher, trades its first bytes for
    /// the `tail` that follows it, and goes through again under the next mask.
    #[inline(never)]
    fn steal<const DECRYPT: bool>(
        &self,
        mask: Masks<C::Word>,
        last: &mut Block<C>,
        tail: &mut [u8],
    ) {
        let [first, second] = if DECRYPT { [mask.after(1), mask] } else { [mask, mask.after(1)] };
        self.run::<DECRYPT>(first, last);
        last.iter_mut().zip(tail).for_each(|(byte, tail_byte)| core::mem::swap(byte, tail_byte));
        self.run::<DECRYPT>(second, last);
    }

    #[cfg_attr(not(opt_level = "0"), inline(always))]
    fn run<const DECRYPT: bool>(&self, mask: Masks<C::Word>, blocks: &mut [u8]) {
        match DECRYPT {
            true => self.data.decrypt_with_mode(mask, blocks.into()),
            false => self.data.encrypt_with_mode(mask, blocks.into()),
        }
    }

    /// Lends `work` the mask of a sector's first block, which is secret.
    #[inline(always)]
    fn with_first_mask(&self, tweak: &Block<C>, work: impl FnOnce(Masks<C::Word>)) {
        wiping_stack::<LARGE_FRAME, ()>(|| {
            let mut mask = tweak.clone();
            self.tweak.encrypt_block(&mut mask);
            work(Masks::new(&mask));
        });
    }
}

#[cfg(feature = "rayon")]
impl<C: BatchDecrypt<Word: FieldWord> + Sync> Xts<C> {
    /// [`encrypt`](Self::encrypt), on rayon's threads if the sector has 2 MiB or more.
    ///
    /// # Panics
    ///
    /// If rayon cannot start its threads. The sector is untouched then.
    pub fn par_encrypt(&self, tweak: &Block<C>, sector: &mut [u8]) -> Result<(), XtsError> {
        self.admit(sector.len())?;
        self.with_first_mask(tweak, |mask| {
            self.process::<false>(mask, sector, Self::share::<false>);
        });
        Ok(())
    }

    /// Likewise for [`decrypt`](Self::decrypt).
    pub fn par_decrypt(&self, tweak: &Block<C>, sector: &mut [u8]) -> Result<(), XtsError> {
        Self::blocks_in(sector.len())?;
        self.with_first_mask(tweak, |mask| {
            self.process::<true>(mask, sector, Self::share::<true>);
        });
        Ok(())
    }

    fn share<const DECRYPT: bool>(&self, mask: Masks<C::Word>, blocks: &mut [u8]) {
        share(&mask, blocks, |mask, part| self.run::<DECRYPT>(mask, part));
    }
}

impl<C: BatchEncrypt<Word = u32>> Xts<C> {
    /// Moves the limit on the bytes that it encrypts. Those counted so far stay counted.
    ///
    /// Only a 64-bit block has a count, and so this call. On a processor without 64-bit atomics the
    /// limit stops at 32 GiB.
    #[inline]
    #[must_use]
    pub fn with_data_limit(mut self, bytes: u64) -> Self {
        self.meter.set_limit(bytes);
        self
    }
}

impl<C: BatchEncrypt + fmt::Debug> fmt::Debug for Xts<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Xts").field("data", &self.data).field("tweak", &self.tweak).finish()
    }
}

impl<C: BatchEncrypt + ZeroizeOnDrop> ZeroizeOnDrop for Xts<C> {}

/// Why [`Xts`] refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum XtsError {
    /// The data key and the tweak key are the same.
    EqualKeys,
    /// A sector is shorter than a block, or longer than 2<sup>20</sup> blocks.
    SectorLength {
        /// The sector's bytes.
        len: usize,
        /// A block's bytes.
        block_size: usize,
    },
    /// Encrypting the sector would pass the data limit.
    DataLimit {
        /// The sector's bytes.
        len: usize,
        /// The bytes that may still be encrypted.
        remaining: u64,
    },
}

impl fmt::Display for XtsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::EqualKeys => f.write_str(
                "the data key and the tweak key are equal; `new_allowing_equal_keys` opens such data",
            ),
            Self::SectorLength { len, block_size } => {
                write!(f, "a sector is 1 to 2^20 blocks of {block_size} bytes, not {len} bytes")
            }
            Self::DataLimit { len, remaining } => write!(
                f,
                "{len} more bytes would pass the keys' data limit, which has {remaining} left; \
                 change the keys, or the limit with `with_data_limit` or `without_data_limit`"
            ),
        }
    }
}

impl Error for XtsError {}

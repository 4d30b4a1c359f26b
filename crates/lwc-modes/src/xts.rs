//! XTS, for disk sectors.

use crate::verdict::reveal_verdict;
use core::{error::Error, fmt};
use ctutils::CtEq;
use lwc_simd::cipher::{Block, Key, KeyInit};
use lwc_simd::{
    BatchDecrypt, FieldWord, Scalar, Tweak,
    internal::{LARGE_FRAME, ZeroizeOnDrop, wiping_stack},
};

/// The most blocks in a sector, as in IEEE 1619.
const MAX_BLOCKS: u64 = 1 << 20;

/// XTS over a 64- or 128-bit block, as Linux 4.17 to 4.19 had it for Speck.
///
/// A sector keeps its length, and is encrypted under a tweak that says where it lies. Nothing is
/// authenticated, and writing the same block to the same place again gives the same ciphertext.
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
#[derive(Clone, Debug)]
pub struct Xts<C> {
    data: C,
    tweak: C,
}

impl<C: BatchDecrypt<Word: FieldWord>> Xts<C> {
    /// Takes the two halves of a Linux XTS key, in order.
    ///
    /// # Errors
    ///
    /// [`XtsError::EqualKeys`], because XTS under one key twice is open to chosen ciphertexts.
    pub fn new(data_key: &Key<C>, tweak_key: &Key<C>) -> Result<Self, XtsError>
    where
        C: KeyInit,
    {
        if reveal_verdict(data_key[..].ct_eq(tweak_key)) {
            return Err(XtsError::EqualKeys);
        }
        wiping_stack::<LARGE_FRAME, _>(|| Ok(Self::new_allowing_equal_keys(data_key, tweak_key)))
    }

    /// [`new`](Self::new) without the check, to open data that was written under equal keys.
    pub fn new_allowing_equal_keys(data_key: &Key<C>, tweak_key: &Key<C>) -> Self
    where
        C: KeyInit,
    {
        wiping_stack::<LARGE_FRAME, _>(|| Self { data: C::new(data_key), tweak: C::new(tweak_key) })
    }

    /// The usual tweak: the sector's number, little-endian, padded with zeros.
    pub fn sector_tweak(sector: u64) -> Block<C> {
        Block::<C>::from_fn(|i| sector.to_le_bytes().get(i).copied().unwrap_or(0))
    }

    /// Encrypts one sector in place.
    ///
    /// # Errors
    ///
    /// [`XtsError::SectorLength`], with `sector` untouched.
    pub fn encrypt(&self, tweak: &Block<C>, sector: &mut [u8]) -> Result<(), XtsError> {
        wiping_stack::<LARGE_FRAME, _>(|| {
            let mask = self.first_mask(tweak, sector.len());
            mask.map(|mask| self.data.encrypt_batches(mask, sector.into()))
        })
    }

    /// Decrypts one sector in place.
    ///
    /// # Errors
    ///
    /// [`XtsError::SectorLength`], with `sector` untouched.
    pub fn decrypt(&self, tweak: &Block<C>, sector: &mut [u8]) -> Result<(), XtsError> {
        wiping_stack::<LARGE_FRAME, _>(|| {
            let mask = self.first_mask(tweak, sector.len());
            mask.map(|mask| self.data.decrypt_batches(mask, sector.into()))
        })
    }

    #[inline]
    fn first_mask(&self, tweak: &Block<C>, len: usize) -> Result<Tweak<C::Word>, XtsError> {
        let block_size = 2 * C::Word::BYTES;
        if !len.is_multiple_of(block_size)
            || !(1..=MAX_BLOCKS).contains(&((len / block_size) as u64))
        {
            return Err(XtsError::SectorLength { len, block_size });
        }
        let mut mask = tweak.clone();
        self.tweak.encrypt_block(&mut mask);
        Ok(Tweak::new(&mask))
    }
}

impl<C: ZeroizeOnDrop> ZeroizeOnDrop for Xts<C> {}

/// Why [`Xts`] refused.
///
/// [`Xts`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum XtsError {
    /// The data key and the tweak key are the same.
    EqualKeys,
    /// A sector is not 1 to 2<sup>20</sup> whole blocks.
    SectorLength {
        /// The sector's bytes.
        len: usize,
        /// A block's bytes.
        block_size: usize,
    },
}

impl fmt::Display for XtsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::EqualKeys => f.write_str(
                "the data key and the tweak key are equal; `new_allowing_equal_keys` opens such data",
            ),
            Self::SectorLength { len, block_size } => {
                write!(f, "a sector is 1 to 2^20 whole blocks of {block_size} bytes, not {len} bytes")
            }
        }
    }
}

impl Error for XtsError {}

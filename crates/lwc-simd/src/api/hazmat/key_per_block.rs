//! Batches with a different key for each block.

use crate::api::block_cipher::Cipher;
use crate::api::lane_keys::BatchKeys;
use crate::api::variant::{KeyOf, Variant, check_sizes};
use crate::arch::{Available, dispatch};
use crate::kernel::key_per_lane::{Aligned, KeyPerLane, LaneBatch, stage};
use crate::kernel::{Engine, Schedule};
use crate::spec::endian::{ByteOrder, Endian};
use crate::spec::scalar::Scalar;
use crate::util::target::MICROCONTROLLER;
use crate::util::wipe::{WIDE_KEY_FRAMES, wipe, wiping_stack};
use cipher::{Array, Block, Key, typenum::Unsigned};
use core::{error::Error, fmt};

/// Runs a batch of blocks, each under a key of its own, with the key schedules in SIMD lanes too.
///
/// ```
/// use lwc_speck::cipher::{BlockCipherEncrypt, KeyInit};
/// use lwc_speck::{Speck32_64, hazmat::KeyPerBlock};
///
/// let mut wanted = (*b"text").into();
/// Speck32_64::new(&777u64.to_le_bytes().into()).encrypt_block(&mut wanted);
///
/// // Search a thousand keys.
/// let keys: Vec<_> = (0..1000u64).map(|key| key.to_le_bytes().into()).collect();
/// let mut blocks = vec![(*b"text").into(); keys.len()];
/// Speck32_64::encrypt_each(Speck32_64::ROUNDS, &keys, &mut blocks)?;
/// assert_eq!(blocks.iter().position(|block| *block == wanted), Some(777));
/// # Ok::<(), lwc_speck::hazmat::BatchError>(())
/// ```
pub trait KeyPerBlock: BatchKeys {
    /// The number of rounds in the full cipher.
    const ROUNDS: usize;

    /// Runs the first `rounds` rounds on `blocks[i]` under `keys[i]`, for each `i`.
    ///
    /// # Errors
    ///
    /// If the slices differ in length, or `rounds` is above [`ROUNDS`](Self::ROUNDS). The blocks are
    /// untouched then.
    fn encrypt_each(
        rounds: usize,
        keys: &[Key<Self>],
        blocks: &mut [Block<Self>],
    ) -> Result<(), BatchError>;

    /// Undoes [`encrypt_each`](Self::encrypt_each), and fails as it does.
    fn decrypt_each(
        rounds: usize,
        keys: &[Key<Self>],
        blocks: &mut [Block<Self>],
    ) -> Result<(), BatchError>;
}

impl<P: Variant, O: ByteOrder> KeyPerBlock for Cipher<P, O> {
    const ROUNDS: usize = P::Rounds::USIZE;

    fn encrypt_each(
        rounds: usize,
        keys: &[Key<Self>],
        blocks: &mut [Block<Self>],
    ) -> Result<(), BatchError> {
        check_and_run::<false, P, O>(rounds, keys, blocks)
    }

    fn decrypt_each(
        rounds: usize,
        keys: &[Key<Self>],
        blocks: &mut [Block<Self>],
    ) -> Result<(), BatchError> {
        check_and_run::<true, P, O>(rounds, keys, blocks)
    }
}

fn check_and_run<const DECRYPT: bool, P: Variant, O: ByteOrder>(
    rounds: usize,
    keys: &[KeyOf<P>],
    blocks: &mut [Block<Cipher<P, O>>],
) -> Result<(), BatchError> {
    const { check_sizes::<P>() };
    if rounds > P::Rounds::USIZE {
        return Err(BatchError::TooManyRounds { asked: rounds, most: P::Rounds::USIZE });
    }
    if keys.len() != blocks.len() {
        return Err(BatchError::UnequalLengths { keys: keys.len(), blocks: blocks.len() });
    }
    let each = if MICROCONTROLLER {
        each::<DECRYPT, P>
    } else {
        P::lane_key_kernels().each[DECRYPT as usize]
    };
    if rounds > 0 {
        each(O::ENDIAN, rounds, keys, Array::slice_as_flattened_mut(blocks));
    }
    Ok(())
}

pub fn each<const DECRYPT: bool, P: Variant>(
    order: Endian,
    rounds: usize,
    keys: &[KeyOf<P>],
    blocks: &mut [u8],
) {
    let one_by_one = |blocks: &mut [u8]| {
        let mut last_window = KeyOf::<P>::default();
        for (key, block) in keys.iter().zip(blocks.chunks_exact_mut(2 * P::Word::BYTES)) {
            let mut schedule = Schedule { start: key, order, rounds };
            if DECRYPT {
                P::Engine::round_keys::<false>(schedule, Some(&mut last_window), |_, _| {});
                schedule.start = &last_window;
            }
            let words = P::Engine::block_on_the_fly::<DECRYPT>(schedule, order.read_block(block));
            order.write_block(words, block);
        }
        wipe(&mut last_window);
    };
    wiping_stack::<WIDE_KEY_FRAMES, ()>(|| {
        dispatch!(Available::active(), one_by_one(blocks), |isa: V| {
            let [lanes, _] = P::Engine::lanes::<P::Rounds, V>();
            in_batches::<P>(lanes, order, keys, blocks, &|batch, next| {
                P::Engine::run::<DECRYPT, _, P::Rounds, V>(isa, batch, rounds, next);
            })
        })
    });
}

/// Calls `kernel` with each batch of `lanes` blocks, and the keys to stage for the next one.
#[inline(never)]
fn in_batches<P: Variant>(
    lanes: usize,
    order: Endian,
    keys: &[KeyOf<P>],
    blocks: &mut [u8],
    kernel: &dyn Fn(&mut LaneBatch, &[KeyOf<P>]),
) {
    let (mut batches, keys) = (keys.chunks(lanes), &mut Aligned([0; stage::BYTES]).0);
    stage::put::<P::Word, _>(keys, batches.next().unwrap_or_default().iter());
    for blocks in blocks.chunks_mut(lanes * 2 * P::Word::BYTES) {
        if blocks.len() == lanes * 2 * P::Word::BYTES {
            kernel(&mut LaneBatch { order, keys, blocks }, batches.next().unwrap_or_default());
        } else {
            let padded = &mut Aligned([0; stage::BYTES / 2]).0;
            padded[..blocks.len()].copy_from_slice(blocks);
            kernel(&mut LaneBatch { order, keys, blocks: padded }, &[]);
            blocks.copy_from_slice(&padded[..blocks.len()]);
        }
    }
}

/// Why a [`KeyPerBlock`] batch was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BatchError {
    /// The key schedule is not defined that far.
    TooManyRounds {
        /// The rounds that were asked for.
        asked: usize,
        /// The rounds in the full cipher.
        most: usize,
    },
    /// There is not one key for each block.
    UnequalLengths {
        /// The number of keys.
        keys: usize,
        /// The number of blocks.
        blocks: usize,
    },
}

impl fmt::Display for BatchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooManyRounds { asked, most } => write!(
                f,
                "the key schedule ends after {most} rounds; for {asked}, give `Rounds` your own round keys"
            ),
            Self::UnequalLengths { keys, blocks } => {
                write!(f, "{keys} keys for {blocks} blocks: each block needs one")
            }
        }
    }
}

impl Error for BatchError {}

//! A random generator on the counter-mode kernel.

use crate::{FullRounds, wiped::Wiped};
use core::{convert::Infallible, fmt};
use lwc_simd::cipher::{Array, Key, KeyInit, consts::U1024, typenum::Unsigned};
use lwc_simd::{
    BatchEncrypt, Counter, Endian,
    internal::{LARGE_FRAME, ZeroizeOnDrop, wiping_stack},
};
use rand_core::{SeedableRng, TryCryptoRng, TryRng, utils::next_word_via_fill};

const BLOCK: usize = 16;

/// A batch of the widest kernel.
type BufferSize = U1024;
const BUFFER: usize = BufferSize::USIZE;

/// The bytes in a stream.
const PERIOD: u128 = (BLOCK as u128) << 64;

/// A seedable, seekable random generator over a 128-bit block.
///
/// The seed is the key. The upper half of the block names a stream and the lower half counts,
/// little-endian. Every call takes the next bytes of that keystream, numbers little-endian. With
/// Speck128/256 that is what randomgen's `SPECK128` gives, as long as all draws have one width.
///
/// A stream starts again after 2<sup>68</sup> bytes. For secrets, take under 2<sup>60</sup> from a seed.
///
/// ```
/// use lwc_modes::CtrRng;
/// use lwc_modes::rand_core::{Rng, SeedableRng};
/// use lwc_speck::Speck128_256;
///
/// let mut rng = CtrRng::<Speck128_256>::seed_from_u64(2027);
/// rng.set_stream(3);
/// let draws = [rng.next_u64(), rng.next_u64()];
/// rng.set_position(8);
/// assert_eq!(rng.next_u64(), draws[1]);
/// ```
///
/// A copy would give the same numbers again, so there is no `Clone`:
///
/// ```compile_fail,E0599
/// use lwc_modes::{CtrRng, rand_core::SeedableRng};
///
/// CtrRng::<lwc_speck::Speck128_256>::seed_from_u64(2027).clone();
/// ```
pub struct CtrRng<C> {
    cipher: C,
    stream: u64,
    /// The block after those in the buffer.
    next_block: u64,
    buffer: Wiped<Array<u8, BufferSize>>,
    /// The bytes at the start of the buffer that have been given out.
    spent: usize,
}

impl<C: BatchEncrypt<Word = u64>> CtrRng<C> {
    /// Starts at position 0 of stream 0.
    pub fn from_cipher(cipher: C) -> Self {
        Self { cipher, stream: 0, next_block: 0, buffer: Wiped::default(), spent: BUFFER }
    }

    /// The stream's name.
    pub fn stream(&self) -> u64 {
        self.stream
    }

    /// Moves to position 0 of another stream. Streams never overlap.
    pub fn set_stream(&mut self, stream: u64) {
        self.stream = stream;
        self.set_position(0);
    }

    /// The bytes of the stream that come before the next one.
    pub fn position(&self) -> u128 {
        (PERIOD + u128::from(self.next_block) * BLOCK as u128 - (BUFFER - self.spent) as u128)
            % PERIOD
    }

    /// Moves to a byte of the stream, modulo its 2<sup>68</sup>.
    pub fn set_position(&mut self, position: u128) {
        self.next_block = (position / BLOCK as u128) as u64;
        self.refill();
        self.spent = position as usize % BLOCK;
    }

    /// The counter for the next `len` bytes, which are whole blocks.
    fn reserve(&mut self, len: usize) -> Counter<u64> {
        let low = self.next_block;
        self.next_block = low.wrapping_add((len / BLOCK) as u64);
        Counter { high: self.stream, low, endian: Endian::Little, carries: false }
    }

    fn refill(&mut self) {
        let counter = self.reserve(BUFFER);
        self.buffer.fill(0);
        self.spent = 0;
        self.cipher.xor_counter_blocks(counter, self.buffer.as_mut_slice().into());
    }

    /// Fills `output`, which is longer than what the buffer has left.
    #[inline(never)]
    fn fill_across(&mut self, output: &mut [u8]) {
        let (head, rest) = output.split_at_mut(BUFFER - self.spent);
        head.copy_from_slice(&self.buffer[self.spent..]);
        self.spent = BUFFER;
        let (bulk, tail) = rest.split_at_mut(rest.len() - rest.len() % BUFFER);
        bulk.fill(0);
        let counter = self.reserve(bulk.len());
        self.cipher.xor_counter_blocks(counter, bulk.into());
        if !tail.is_empty() {
            self.refill();
            tail.copy_from_slice(&self.buffer[..tail.len()]);
            self.spent = tail.len();
        }
    }
}

impl<C: BatchEncrypt<Word = u64>> TryRng for CtrRng<C> {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        next_word_via_fill(self)
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        next_word_via_fill(self)
    }

    #[inline]
    fn try_fill_bytes(&mut self, output: &mut [u8]) -> Result<(), Infallible> {
        match self.buffer.get(self.spent..self.spent + output.len()) {
            Some(ready) => {
                output.copy_from_slice(ready);
                self.spent += output.len();
            }
            None => self.fill_across(output),
        }
        Ok(())
    }
}

/// A generator over `hazmat::Rounds` is for research, and cannot be passed as one for secrets:
///
/// ```compile_fail,E0277
/// use lwc_modes::{CtrRng, rand_core::CryptoRng};
/// use lwc_speck::{Speck128_256, hazmat::Rounds};
///
/// fn make_key(_: impl CryptoRng) {}
/// make_key(CtrRng::from_cipher(Rounds::<Speck128_256>::new(&[1, 2])));
/// ```
impl<C: FullRounds<Word = u64>> TryCryptoRng for CtrRng<C> {}

impl<C: BatchEncrypt<Word = u64> + KeyInit> SeedableRng for CtrRng<C> {
    type Seed = Key<C>;

    fn from_seed(seed: Key<C>) -> Self {
        wiping_stack::<LARGE_FRAME, _>(|| Self::from_cipher(C::new(&seed)))
    }
}

impl<C: BatchEncrypt<Word = u64>> fmt::Debug for CtrRng<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CtrRng")
            .field("stream", &self.stream)
            .field("position", &self.position())
            .finish_non_exhaustive()
    }
}

impl<C: ZeroizeOnDrop> ZeroizeOnDrop for CtrRng<C> {}

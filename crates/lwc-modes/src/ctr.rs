//! Counter mode.

use crate::data_limit::default_data_limit;
use crate::flavor::{self, Flavor};
use crate::{Nonce, wiped::Wiped};
use core::{fmt, marker::PhantomData};
use lwc_simd::cipher::{
    AlgorithmName, Array, InOutBuf, InnerIvInit, InvalidLength, Iv, IvSizeUser, Key, KeyInit,
    OverflowError, SeekNum, StreamCipher, StreamCipherError, StreamCipherSeek, common::InnerUser,
};
use lwc_simd::internal::{
    LARGE_FRAME, WIPES, ZeroizeOnDrop, opaque_on_avr, split_up_to, wiping_stack, xor_bytes,
};
use lwc_simd::{BatchEncrypt, Counter, Scalar, Word};

/// Counter mode where the whole block counts, big-endian, as in Crypto++. See [`Ctr`].
pub type CtrBe<C> = Ctr<C, flavor::Be>;

/// Counter mode where the whole block counts, little-endian, as in randomgen. See [`Ctr`].
pub type CtrLe<C> = Ctr<C, flavor::Le>;

/// Counter mode where the first half of the block counts, little-endian, and the second never
/// changes, as in the NSA's code and n2n. See [`Ctr`].
pub type CtrHalfLe<C> = Ctr<C, flavor::HalfLe>;

/// A keystream in counter mode. Name it as [`CtrBe`], [`CtrLe`] or [`CtrHalfLe`].
///
/// # Starting a stream
///
/// [`from_nonce`](Self::from_nonce) gives each nonce a range of counters of its own. `new` takes the
/// raw first counter block, to match other libraries; two such IVs that lie close together share
/// keystream. To expand a key once for many messages, let `C` be a reference:
///
/// ```
/// use lwc_modes::CtrBe;
/// use lwc_modes::cipher::{KeyInit, StreamCipher, StreamCipherSeek};
/// use lwc_speck::Speck64_128;
///
/// let cipher = Speck64_128::new(&[0x42; 16].into());
/// let nonce = 7.into(); // the message's number
/// let mut message = *b"one key, many messages";
/// CtrBe::from_cipher(&cipher, &nonce).apply_keystream(&mut message);
///
/// let mut stream = CtrBe::from_cipher(&cipher, &nonce);
/// stream.seek(14);
/// stream.apply_keystream(&mut message[14..]);
/// assert_eq!(&message[14..], b"messages");
/// ```
///
/// # The data limit
///
/// Keystream can be told from random bytes once it nears 2<sup>b/2</sup> blocks of b bits, so by
/// default a stream ends after 2<sup>b/2 − 8</sup> blocks:
///
/// | block bits | 32 | 48 | 64 | 96 | 128 |
/// | --- | --- | --- | --- | --- | --- |
/// | stream | 1 KiB | 384 KiB | 128 MiB | 12 TiB | 1 EiB |
///
/// The limit covers one stream. Bounding the total under one key is up to the caller.
///
/// # Errors
///
/// The traits' errors carry no cause, and leave the buffer and the position unchanged.
///
/// - `InvalidLength`: the key is not the cipher's size, or the IV is not one block.
/// - `StreamCipherError`: the call would pass the [data limit](Self::data_limit), a position is
///   negative, or the buffers of a `_b2b` call differ in length.
/// - `OverflowError`: the position does not fit the integer type that was asked for.
///
/// The `unchecked_` calls ignore the limit, and can repeat keystream. So would a copy of a stream, so
/// there is no `Clone`:
///
/// ```compile_fail,E0599
/// use lwc_modes::CtrLe;
///
/// CtrLe::<lwc_speck::Speck64_128>::from_nonce(&[0x42; 16].into(), &7.into()).clone();
/// ```
pub struct Ctr<C: BatchEncrypt, F: Flavor> {
    cipher: C,
    /// The counter at position 0.
    first: Counter<C::Word>,
    /// The counter of the block that `position` lies in.
    current: Counter<C::Word>,
    position: u128,
    /// `position` modulo the block size, kept to spare small processors the division.
    offset: u8,
    limit: u128,
    /// The keystream of `current`, if `buffered`.
    keystream: Wiped<Array<u8, C::BlockSize>>,
    buffered: bool,
    flavor: PhantomData<F>,
}

impl<C: BatchEncrypt, F: Flavor> Ctr<C, F> {
    const BLOCK: usize = 2 * C::Word::BYTES;

    #[inline]
    fn starting_at(cipher: impl FnOnce() -> C, [high, low]: [C::Word; 2], carries: bool) -> Self {
        let first = Counter { high, low, endian: F::ENDIAN, carries };
        wiping_stack::<LARGE_FRAME, _>(|| Self {
            cipher: cipher(),
            first,
            current: first,
            position: 0,
            offset: 0,
            limit: default_data_limit::<C::Word>(),
            keystream: Wiped::default(),
            buffered: false,
            flavor: PhantomData,
        })
    }

    #[inline]
    fn numbered(cipher: impl FnOnce() -> C, nonce: &Nonce<C>) -> Self {
        Self::starting_at(cipher, [F::ENDIAN.read_word(nonce, 0), C::Word::default()], false)
    }

    /// Starts a stream that counts from zero in one half of the block, with `nonce` in the other.
    ///
    /// The nonce is the first half for [`CtrBe`] and the second for the others, and the counter never
    /// carries into it. A [`Nonce`] must not be used twice under one key: number the messages.
    #[inline]
    pub fn from_nonce(key: &Key<C>, nonce: &Nonce<C>) -> Self
    where
        C: KeyInit,
    {
        Self::numbered(|| C::new(key), nonce)
    }

    /// [`from_nonce`](Self::from_nonce) for slices.
    ///
    /// # Errors
    ///
    /// If the key is not the cipher's size, or the nonce is not half a block.
    pub fn from_nonce_slices(key: &[u8], nonce: &[u8]) -> Result<Self, InvalidLength>
    where
        C: KeyInit,
    {
        let (Ok(key), Ok(nonce)) = (key.try_into(), nonce.try_into()) else {
            return Err(InvalidLength);
        };
        wiping_stack::<LARGE_FRAME, _>(|| Ok(Self::from_nonce(key, &nonce)))
    }

    /// [`from_nonce`](Self::from_nonce) for a cipher that has its key already, or a reference to one.
    #[inline]
    pub fn from_cipher(cipher: C, nonce: &Nonce<C>) -> Self {
        if WIPES {
            Self::numbered(|| cipher.clone(), nonce)
        } else {
            Self::numbered(|| cipher, nonce)
        }
    }

    /// Ends the stream after `bytes` bytes, or at the counter's period if that comes first.
    #[inline]
    #[must_use]
    pub fn with_data_limit(mut self, bytes: u64) -> Self {
        self.limit = self.period().min(bytes.into());
        self
    }

    /// Ends the stream only at the counter's period, where keystream would repeat.
    ///
    /// With a b-bit block the period is 2<sup>b</sup> blocks, or 2<sup>b/2</sup> for [`CtrHalfLe`]
    /// and for any stream that started from a nonce.
    #[inline]
    #[must_use]
    pub fn without_data_limit(mut self) -> Self {
        self.limit = self.period();
        self
    }

    /// The length of the stream in bytes, from position 0.
    pub fn data_limit(&self) -> u128 {
        self.limit
    }

    /// The cipher, the counter of the block that the position lies in, and how many bytes of that
    /// block are spent: all that another device needs to make the keystream from here on.
    ///
    /// Whoever uses that keystream must first seek past it, which also enforces the data limit.
    pub fn next_block(&self) -> (&C, Counter<C::Word>, usize) {
        (&self.cipher, self.current, self.offset.into())
    }

    /// The bytes after which the counter repeats, or as many as a position can count.
    #[inline]
    fn period(&self) -> u128 {
        let half = 1 << C::Word::BITS;
        (Self::BLOCK as u128 * half).saturating_mul(if self.first.carries { half } else { 1 })
    }

    /// Moves on by `bytes` from the start of the current block, at least to the next one.
    #[inline(always)]
    fn leave_block(&mut self, bytes: usize) {
        self.current = self.current.plus((bytes / Self::BLOCK) as u128);
        self.offset = (bytes % Self::BLOCK) as u8;
        self.buffered = false;
    }

    /// XORs `data` with the keystream that starts at the block `counter`.
    #[inline(always)]
    fn apply_from(cipher: &C, counter: Counter<C::Word>, data: InOutBuf<'_, '_, u8>) {
        // Kernels are faster without the carry, and the counter is public, so look before paying.
        let last =
            u128::from(counter.low.to_u64()) + opaque_on_avr((data.len() / Self::BLOCK) as u128);
        let carries = counter.carries && last >> C::Word::BITS != 0;
        cipher.xor_counter_blocks(Counter { carries, endian: F::ENDIAN, ..counter }, data);
    }

    /// Serves `data` from what is left of the current block, and returns the part that did not fit.
    ///
    /// The block is kept, so that a run of tiny calls does not encrypt it again for each.
    fn apply_buffered<'i, 'o>(&mut self, data: InOutBuf<'i, 'o, u8>) -> InOutBuf<'i, 'o, u8> {
        let keystream = &mut *self.keystream;
        if !self.buffered {
            keystream.fill(0);
            self.cipher.xor_counter_blocks(self.current, keystream.as_mut_slice().into());
            self.buffered = true;
        }
        let offset = usize::from(self.offset) % Self::BLOCK;
        let (head, rest) = split_up_to(data, Self::BLOCK - offset);
        let len = head.len();
        xor_bytes(head, keystream.get(offset..).unwrap_or_default());
        self.offset += len as u8;
        if offset + len == Self::BLOCK {
            self.leave_block(Self::BLOCK);
        }
        rest
    }

    #[inline]
    #[track_caller]
    fn require_room(&self, bytes: usize) {
        if self.check_remaining(bytes).is_err() {
            self.refuse(format_args!("{bytes} more bytes at position {}", self.position));
        }
    }

    #[cold]
    #[track_caller]
    fn refuse(&self, request: fmt::Arguments<'_>) -> ! {
        let remedy = if self.limit < self.period() {
            "change it with `with_data_limit` or `without_data_limit`"
        } else {
            "that is the counter's period, which `without_data_limit` cannot lift: start another stream"
        };
        panic!("{request} would pass the stream's data limit of {} bytes; {remedy}", self.limit)
    }
}

#[cfg(feature = "rayon")]
impl<C: BatchEncrypt + Sync, F: Flavor> Ctr<C, F> {
    /// `apply_keystream`, on rayon's threads if there are 2 MiB or more.
    ///
    /// # Panics
    ///
    /// Past the data limit, or if rayon cannot start its threads. Nothing has changed then.
    #[track_caller]
    pub fn par_apply_keystream(&mut self, data: &mut [u8]) {
        self.require_room(data.len());
        self.apply_on_threads(data);
    }

    /// [`par_apply_keystream`](Self::par_apply_keystream), with an error in place of one panic.
    ///
    /// # Errors
    ///
    /// If the call would pass the data limit. Nothing has changed then.
    pub fn par_try_apply_keystream(&mut self, data: &mut [u8]) -> Result<(), StreamCipherError> {
        self.check_remaining(data.len()).map(|()| self.apply_on_threads(data))
    }

    fn apply_on_threads(&mut self, data: &mut [u8]) {
        let to_next_block = (Self::BLOCK - usize::from(self.offset)) % Self::BLOCK;
        if data.len() <= to_next_block {
            return self.unchecked_apply_keystream(data);
        }
        // The threads go first, so that the stream has not moved if they cannot start.
        let (head, rest) = data.split_at_mut(to_next_block);
        let (cipher, counter) = (&self.cipher, self.current.plus((self.offset != 0).into()));
        lwc_simd::internal::share(&counter, rest, |counter, share| {
            Self::apply_from(cipher, counter, share.into());
        });
        self.unchecked_apply_keystream(head);
        self.position += rest.len() as u128;
        self.leave_block(rest.len());
    }
}

impl<C: BatchEncrypt, F: Flavor> InnerUser for Ctr<C, F> {
    type Inner = C;
}

impl<C: BatchEncrypt, F: Flavor> IvSizeUser for Ctr<C, F> {
    type IvSize = C::BlockSize;
}

impl<C: BatchEncrypt, F: Flavor> InnerIvInit for Ctr<C, F> {
    #[inline]
    fn inner_iv_init(cipher: C, iv: &Iv<Self>) -> Self {
        let (start, carries) = (F::ENDIAN.read_block(iv), F::WHOLE_BLOCK);
        // A move would leave the caller's copy of the keys behind. After a clone, it is dropped.
        if WIPES {
            Self::starting_at(|| cipher.clone(), start, carries)
        } else {
            Self::starting_at(|| cipher, start, carries)
        }
    }
}

impl<C: BatchEncrypt, F: Flavor> StreamCipher for Ctr<C, F> {
    #[inline]
    fn check_remaining(&self, bytes: usize) -> Result<(), StreamCipherError> {
        let room = self.limit.saturating_sub(self.position);
        if bytes as u128 <= room { Ok(()) } else { Err(StreamCipherError) }
    }

    #[inline]
    fn unchecked_apply_keystream_inout(&mut self, mut data: InOutBuf<'_, '_, u8>) {
        self.position = self.position.saturating_add(opaque_on_avr(data.len() as u128));
        if self.offset != 0 {
            data = self.apply_buffered(data);
        }
        let len = data.len();
        if len == 0 {
            return;
        }
        Self::apply_from(&self.cipher, self.current, data);
        self.leave_block(len);
    }

    fn unchecked_write_keystream(&mut self, buffer: &mut [u8]) {
        buffer.fill(0);
        self.unchecked_apply_keystream(buffer);
    }

    #[inline]
    #[track_caller]
    fn apply_keystream_inout(&mut self, data: InOutBuf<'_, '_, u8>) {
        self.require_room(data.len());
        self.unchecked_apply_keystream_inout(data);
    }

    #[inline]
    #[track_caller]
    fn apply_keystream(&mut self, data: &mut [u8]) {
        self.apply_keystream_inout(data.into());
    }

    #[track_caller]
    fn write_keystream(&mut self, buffer: &mut [u8]) {
        self.require_room(buffer.len());
        self.unchecked_write_keystream(buffer);
    }
}

impl<C: BatchEncrypt, F: Flavor> StreamCipherSeek for Ctr<C, F> {
    fn try_current_pos<T: SeekNum>(&self) -> Result<T, OverflowError> {
        // With one-byte blocks, these conversions only change the integer type.
        T::from_block_byte(self.position, 1, 1)
    }

    fn try_seek<T: SeekNum>(&mut self, position: T) -> Result<(), StreamCipherError> {
        let (position, _) = position.into_block_byte::<u128>(1)?;
        if position > self.limit {
            return Err(StreamCipherError);
        }
        self.position = position;
        self.current = self.first.plus(position / Self::BLOCK as u128);
        self.offset = (position % Self::BLOCK as u128) as u8;
        self.buffered = false;
        Ok(())
    }

    #[track_caller]
    fn seek<T: SeekNum>(&mut self, position: T) {
        let Ok((position, _)) = position.into_block_byte::<u128>(1) else {
            panic!("cannot seek to a negative position");
        };
        if self.try_seek(position).is_err() {
            self.refuse(format_args!("seeking to position {position}"));
        }
    }
}

impl<C: BatchEncrypt + AlgorithmName, F: Flavor> AlgorithmName for Ctr<C, F> {
    fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}<", F::NAME)?;
        C::write_alg_name(f)?;
        f.write_str(">")
    }
}

impl<C: BatchEncrypt, F: Flavor> fmt::Debug for Ctr<C, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct(F::NAME)
            .field("position", &self.position)
            .field("data_limit", &self.limit)
            .finish_non_exhaustive()
    }
}

impl<C: BatchEncrypt + ZeroizeOnDrop, F: Flavor> ZeroizeOnDrop for Ctr<C, F> {}

//! The modes with no tag, on a message that may come a piece at a time.

use super::keyed::{Blocks, Keyed};
use super::{AnyCipher, Error, Mode};
use crate::flavor::{Be, Flavor, HalfLe, Le};
use crate::{Ctr, FieldWord, Xts, XtsError};
use core::fmt;
use lwc_simd::Scalar;
use lwc_simd::cipher::{
    Array, Block, BlockCipherDecrypt, BlockCipherEncrypt, BlockModeDecrypt, BlockModeEncrypt,
    InnerIvInit, StreamCipher, StreamCipherCore, StreamCipherSeek,
};
use lwc_simd::internal::{Erased, MEDIUM_FRAME, read_short, wipe, wiping_stack};

/// Which way a cipher runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Plaintext to ciphertext.
    Encrypt,
    /// Ciphertext to plaintext.
    Decrypt,
}

/// A message on its way through an [`AnyCipher`].
///
/// In a counter mode a piece has any length. In XTS it is a sector, and the tweak goes up by one for each,
/// as a little-endian number. In the other modes, every piece but the last is whole blocks.
pub struct Pieces<'a> {
    cipher: &'a AnyCipher,
    direction: Direction,
    /// Its first bytes are the IV of the next piece, or in a counter mode that of the message.
    iv: [u8; 16],
    /// The bytes so far.
    position: u64,
}

impl<'a> Pieces<'a> {
    /// The IV has the mode's size.
    #[inline]
    pub(super) fn new(cipher: &'a AnyCipher, direction: Direction, given: &[u8]) -> Self {
        Self { cipher, direction, iv: read_short(given).to_le_bytes(), position: 0 }
    }

    /// Whether so many more bytes may follow in all. It lets a long job refuse before it starts.
    ///
    /// # Errors
    ///
    /// If they would pass the data limit, or are not whole blocks in a mode that needs them.
    pub fn check_total(&self, bytes: u64) -> Result<(), Error> {
        let (suite, encrypts) = (self.cipher.suite, self.direction == Direction::Encrypt);
        let block_size = suite.variant().block_size;
        if suite.mode().needs_whole_blocks() && !bytes.is_multiple_of(block_size as u64) {
            return Err(Error::PartOfABlock { block_size });
        }
        let room = match self.cipher.keyed.get() {
            Keyed::Xts64(xts) if encrypts => xts.data_remaining().into(),
            Keyed::Plain(blocks) if suite.mode().is_counter() && self.cipher.is_limited => {
                blocks.data_limit().saturating_sub(self.position.into())
            }
            _ => u128::MAX,
        };
        if u128::from(bytes) <= room { Ok(()) } else { Err(Error::DataLimit) }
    }

    /// Encrypts or decrypts the next piece in place.
    ///
    /// # Errors
    ///
    /// If its length does not fit the mode, or it would pass the data limit. Nothing has changed then.
    pub fn apply(&mut self, piece: &mut [u8]) -> Result<(), Error> {
        self.apply_inlined(piece)
    }

    /// A whole message has a copy of this, in which the state stays in registers.
    #[inline(always)]
    pub(super) fn apply_inlined(&mut self, piece: &mut [u8]) -> Result<(), Error> {
        match self.cipher.keyed.get() {
            Keyed::Plain(Blocks::Of32(cipher)) => self.plain(cipher, piece),
            Keyed::Plain(Blocks::Of48(cipher)) => self.plain(cipher, piece),
            Keyed::Plain(Blocks::Of64(cipher)) => self.plain(cipher, piece),
            Keyed::Plain(Blocks::Of96(cipher)) => self.plain(cipher, piece),
            Keyed::Plain(Blocks::Of128(cipher)) => self.plain(cipher, piece),
            Keyed::Xts64(xts) => self.sector(xts, piece),
            Keyed::Xts128(xts) => self.sector(xts, piece),
            Keyed::Eax64(_) | Keyed::Eax128(_) | Keyed::Ocb(_) => Err(Error::HasTag),
        }?;
        self.position += piece.len() as u64;
        Ok(())
    }

    #[inline(always)]
    fn iv<T: Scalar>(&mut self) -> &mut Block<Erased<T>> {
        &mut Array::slice_as_chunks_mut(&mut self.iv).0[0]
    }

    #[inline(always)]
    fn plain<T: Scalar>(&mut self, cipher: &Erased<T>, piece: &mut [u8]) -> Result<(), Error> {
        let (mode, block_size) = (self.cipher.suite.mode(), 2 * T::BYTES);
        let encrypts = self.direction == Direction::Encrypt;
        match mode {
            Mode::CtrBe => return self.count::<T, Be>(cipher, piece),
            Mode::CtrLe => return self.count::<T, Le>(cipher, piece),
            Mode::CtrHalfLe => return self.count::<T, HalfLe>(cipher, piece),
            _ => {}
        }
        let (blocks, tail) = Array::slice_as_chunks_mut(piece);
        let has_ended = !self.position.is_multiple_of(block_size as u64);
        if has_ended || mode.needs_whole_blocks() && !tail.is_empty() {
            return Err(Error::PartOfABlock { block_size });
        }
        match mode {
            Mode::Ecb if encrypts => cipher.encrypt_blocks(blocks),
            Mode::Ecb => cipher.decrypt_blocks(blocks),
            _ => wiping_stack::<MEDIUM_FRAME, ()>(|| self.chain(cipher, piece)),
        }
        Ok(())
    }

    /// CBC, CFB or OFB.
    #[inline(never)]
    fn chain<T: Scalar>(&mut self, cipher: &Erased<T>, piece: &mut [u8]) {
        let last_block =
            |piece: &[u8]| piece.chunks_exact(2 * T::BYTES).next_back().map(read_short);
        let (mode, direction, last_input) =
            (self.cipher.suite.mode(), self.direction, last_block(piece));
        let (iv, blocks) = (&*self.iv::<T>(), Array::slice_as_chunks_mut(piece).0);
        match (mode, direction) {
            (Mode::Cbc, Direction::Encrypt) => {
                cbc::Encryptor::inner_iv_init(cipher, iv).encrypt_blocks(blocks)
            }
            (Mode::Cbc, Direction::Decrypt) => {
                cbc::Decryptor::inner_iv_init(cipher, iv).decrypt_blocks(blocks)
            }
            (Mode::Cfb, Direction::Encrypt) => {
                cfb_mode::Encryptor::inner_iv_init(cipher, iv).encrypt(piece)
            }
            (Mode::Cfb, Direction::Decrypt) => {
                cfb_mode::Decryptor::inner_iv_init(cipher, iv).decrypt(piece)
            }
            _ => ofb::OfbCore::inner_iv_init(cipher, iv).apply_keystream_partial(piece.into()),
        }
        // The next IV is the last block of keystream in OFB, and of ciphertext in the others.
        if let Some((input, output)) = last_input.zip(last_block(piece)) {
            let ciphertext = if direction == Direction::Encrypt { output } else { input };
            self.iv = if mode == Mode::Ofb { input ^ output } else { ciphertext }.to_le_bytes();
        }
    }

    #[inline(always)]
    fn count<T: Scalar, F: Flavor>(
        &mut self,
        cipher: &Erased<T>,
        piece: &mut [u8],
    ) -> Result<(), Error> {
        let mut stream = Ctr::<_, F>::inner_iv_init(cipher, self.iv::<T>());
        if !self.cipher.is_limited {
            stream = stream.without_data_limit();
        }
        if self.position > 0 {
            stream.try_seek(self.position).map_err(|_| Error::DataLimit)?;
        }
        // Unlike `try_apply_keystream`, these two are inlined.
        stream.check_remaining(piece.len()).map_err(|_| Error::DataLimit)?;
        stream.unchecked_apply_keystream_inout(piece.into());
        Ok(())
    }

    #[inline(always)]
    fn sector<T: FieldWord>(
        &mut self,
        xts: &Xts<Erased<T>>,
        sector: &mut [u8],
    ) -> Result<(), Error> {
        match self.direction {
            Direction::Encrypt if self.cipher.has_equal_keys => Err(XtsError::EqualKeys),
            Direction::Encrypt => xts.encrypt(self.iv::<T>(), sector),
            Direction::Decrypt => xts.decrypt(self.iv::<T>(), sector),
        }?;
        self.iv = u128::from_le_bytes(self.iv).wrapping_add(1).to_le_bytes();
        Ok(())
    }
}

impl Drop for Pieces<'_> {
    /// In OFB, the IV of the next piece is keystream.
    #[inline]
    fn drop(&mut self) {
        wipe(&mut self.iv);
    }
}

impl fmt::Debug for Pieces<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pieces").field("position", &self.position).finish_non_exhaustive()
    }
}

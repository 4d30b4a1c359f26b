//! A cipher with its key, and a stream, as trait objects. Slices of the wrong length panic.

use cipher::{
    Array, BlockCipherDecrypt, BlockCipherEncrypt, BlockModeEncrypt, InOutBuf, InnerIvInit,
    KeyInit, StreamCipher, StreamCipherError, StreamCipherSeek,
};
use lwc_modes::flavor::{Be, Flavor, HalfLe, Le};
use lwc_modes::{BatchEncrypt, Ctr};
use lwc_simd::{ByteOrder, Cipher, Variant};

/// Which way a block cipher runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Plaintext to ciphertext.
    Encrypt,
    /// Ciphertext to plaintext.
    Decrypt,
}

/// A counter mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counting {
    /// [`lwc_modes::CtrBe`]
    Be,
    /// [`lwc_modes::CtrLe`]
    Le,
    /// [`lwc_modes::CtrHalfLe`]
    HalfLe,
}

impl Counting {
    /// The three modes.
    pub const ALL: [Self; 3] = [Self::Be, Self::Le, Self::HalfLe];
}

#[inline(always)]
fn unlimited<C: BatchEncrypt, F: Flavor>(cipher: C, iv: &[u8]) -> Ctr<C, F> {
    Ctr::inner_iv_slice_init(cipher, iv).expect("an IV of one block").without_data_limit()
}

/// A block cipher that has its key.
pub trait Keyed: Sync {
    /// Whole blocks, through the slice methods.
    fn ecb(&self, direction: Direction, data: InOutBuf<'_, '_, u8>);

    /// One block, through the one-block methods.
    fn block(&self, direction: Direction, block: &mut [u8]);

    /// Whole blocks through the `cbc` crate. The first block is the IV, and stays as it is.
    fn cbc_encrypt(&self, data: &mut [u8]);

    /// One message in counter mode, with no data limit.
    fn ctr(&self, counting: Counting, iv: &[u8], data: InOutBuf<'_, '_, u8>);

    /// A stream in counter mode, with no data limit.
    fn stream(&self, counting: Counting, iv: &[u8]) -> Box<dyn Stream + '_>;

    /// Takes a new key without allocating.
    fn rekey(&mut self, key: &[u8]);
}

impl<P: Variant, O: ByteOrder> Keyed for Cipher<P, O> {
    fn ecb(&self, direction: Direction, data: InOutBuf<'_, '_, u8>) {
        let (blocks, rest) = data.into_chunks();
        assert!(rest.is_empty(), "ECB takes whole blocks");
        match direction {
            Direction::Encrypt => self.encrypt_blocks_inout(blocks),
            Direction::Decrypt => self.decrypt_blocks_inout(blocks),
        }
    }

    fn block(&self, direction: Direction, block: &mut [u8]) {
        let block = <&mut Array<_, _>>::try_from(block).expect("one block");
        match direction {
            Direction::Encrypt => self.encrypt_block(block),
            Direction::Decrypt => self.decrypt_block(block),
        }
    }

    fn cbc_encrypt(&self, data: &mut [u8]) {
        let ([iv, blocks @ ..], []) = Array::slice_as_chunks_mut(data) else {
            panic!("CBC takes an IV and whole blocks");
        };
        cbc::Encryptor::inner_iv_init(self, iv).encrypt_blocks(blocks);
    }

    fn ctr(&self, counting: Counting, iv: &[u8], data: InOutBuf<'_, '_, u8>) {
        match counting {
            Counting::Be => unlimited::<_, Be>(self, iv).apply_keystream_inout(data),
            Counting::Le => unlimited::<_, Le>(self, iv).apply_keystream_inout(data),
            Counting::HalfLe => unlimited::<_, HalfLe>(self, iv).apply_keystream_inout(data),
        }
    }

    fn stream(&self, counting: Counting, iv: &[u8]) -> Box<dyn Stream + '_> {
        match counting {
            Counting::Be => Box::new(unlimited::<_, Be>(self, iv)),
            Counting::Le => Box::new(unlimited::<_, Le>(self, iv)),
            Counting::HalfLe => Box::new(unlimited::<_, HalfLe>(self, iv)),
        }
    }

    fn rekey(&mut self, key: &[u8]) {
        *self = Self::new_from_slice(key).expect("a key of the variant's length");
    }
}

/// A seekable keystream.
pub trait Stream {
    /// `try_apply_keystream`
    fn apply(&mut self, data: &mut [u8]) -> Result<(), StreamCipherError>;

    /// `try_seek`
    fn seek_to(&mut self, position: u128) -> Result<(), StreamCipherError>;

    /// `current_pos`
    fn position(&self) -> u128;
}

impl<C: BatchEncrypt, F: Flavor> Stream for Ctr<C, F> {
    fn apply(&mut self, data: &mut [u8]) -> Result<(), StreamCipherError> {
        self.try_apply_keystream(data)
    }

    fn seek_to(&mut self, position: u128) -> Result<(), StreamCipherError> {
        self.try_seek(position)
    }

    fn position(&self) -> u128 {
        self.current_pos()
    }
}

//! The `cipher` traits over a cipher from the run-time catalog.
//!
//! A mode crate over a cipher's own type compiles that cipher's kernels again. Over this adapter it
//! is compiled once for each block size, and calls the kernels that the catalog already has.

use cipher::array::ArraySize;
use cipher::consts::U1;
use cipher::{
    Block, BlockCipherDecBackend, BlockCipherDecClosure, BlockCipherDecrypt, BlockCipherEncBackend,
    BlockCipherEncClosure, BlockCipherEncrypt, BlockSizeUser, InOut, ParBlocksSizeUser,
};
use lwc::{Direction, Keyed};
use std::marker::PhantomData;

/// A cipher whose block has `N` bytes.
pub struct Adapter<N> {
    cipher: Box<dyn Keyed>,
    block_size: PhantomData<N>,
}

impl<N: ArraySize> Adapter<N> {
    pub fn new(cipher: Box<dyn Keyed>) -> Self {
        Self { cipher, block_size: PhantomData }
    }

    fn run(&self, direction: Direction, mut block: InOut<'_, '_, Block<Self>>) {
        *block.get_out() = block.clone_in();
        self.cipher.block(direction, block.get_out());
    }
}

impl<N: ArraySize> BlockSizeUser for Adapter<N> {
    type BlockSize = N;
}

impl<N: ArraySize> ParBlocksSizeUser for Adapter<N> {
    type ParBlocksSize = U1;
}

impl<N: ArraySize> BlockCipherEncBackend for Adapter<N> {
    fn encrypt_block(&self, block: InOut<'_, '_, Block<Self>>) {
        self.run(Direction::Encrypt, block);
    }
}

impl<N: ArraySize> BlockCipherDecBackend for Adapter<N> {
    fn decrypt_block(&self, block: InOut<'_, '_, Block<Self>>) {
        self.run(Direction::Decrypt, block);
    }
}

impl<N: ArraySize> BlockCipherEncrypt for Adapter<N> {
    fn encrypt_with_backend(&self, mode: impl BlockCipherEncClosure<BlockSize = N>) {
        mode.call(self);
    }
}

impl<N: ArraySize> BlockCipherDecrypt for Adapter<N> {
    fn decrypt_with_backend(&self, mode: impl BlockCipherDecClosure<BlockSize = N>) {
        mode.call(self);
    }
}

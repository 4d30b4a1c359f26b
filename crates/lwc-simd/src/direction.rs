//! The RustCrypto traits for one direction, whichever way a cipher keeps its key.

use crate::{
    Endian, Scalar,
    batch::Feed,
    slices::split_up_to,
    unroll::inlined,
    wipe::{SMALL_FRAME, wiping_stack},
};
use cipher::{Array, InOut, InOutBuf};

/// Whether the processor gains nothing from taking blocks together, and has no room for the code.
pub(crate) const ONE_BY_ONE: bool = usize::BITS < 64 && !cfg!(target_feature = "simd128");

type Block<T> = Array<u8, <T as Scalar>::BlockSize>;

/// Passes a block through `rounds`, as words.
#[inline(always)]
pub(crate) fn as_words<T: Scalar>(
    order: Endian,
    mut block: InOut<'_, '_, Block<T>>,
    rounds: impl Fn([T; 2]) -> [T; 2],
) {
    if ONE_BY_ONE && usize::BITS == 32 {
        // Or the compiler has each caller load the key and the block, and pass them on the stack.
        core::hint::black_box(());
    }
    let words = rounds(order.read_block(block.get_in()));
    order.write_block(words, block.get_out());
}

/// Passes each block that `feed` makes of `data` through the cipher's call for one block, so that a
/// program holds the rounds once however many modes it uses.
#[inline(always)]
pub(crate) fn one_by_one<T: Scalar>(
    order: Endian,
    mut feed: impl Feed<T>,
    mut data: InOutBuf<'_, '_, u8>,
    one: impl Fn(InOut<'_, '_, Block<T>>),
) {
    let each_block = inlined!(move || {
        let mut block = Block::<T>::default();
        while !data.is_empty() {
            let (front, back) = split_up_to(data, block.len());
            order.write_block(feed.read_block(order, front.get_in()), &mut block);
            one((&mut block).into());
            feed.write_block(order, order.read_block(&block), front);
            (feed, data) = (feed.after(1), back);
        }
        // A microcontroller's stack is not wiped.
        #[cfg(feature = "zeroize")]
        zeroize::Zeroize::zeroize(block.as_mut_slice());
    });
    wiping_stack::<SMALL_FRAME, ()>(each_block);
}

/// Implements one direction's pair of traits for a type that is generic over `V` and `O`, and has
/// the methods `one`, for a block, and `run`, for a buffer.
///
/// The slice methods are overridden because their defaults would hand the kernels only
/// `ParBlocksSize` blocks at a time.
macro_rules! direction {
    (encrypt for $type:ty) => {
        direction!(
            $type,
            false,
            BlockCipherEncrypt {
                encrypt_with_backend(BlockCipherEncClosure),
                encrypt_blocks_inout,
                encrypt_blocks,
                encrypt_blocks_b2b,
                par_encrypt_blocks
            },
            BlockCipherEncBackend { encrypt_block, encrypt_par_blocks, encrypt_tail_blocks }
        );
    };
    (decrypt for $type:ty) => {
        direction!(
            $type,
            true,
            BlockCipherDecrypt {
                decrypt_with_backend(BlockCipherDecClosure),
                decrypt_blocks_inout,
                decrypt_blocks,
                decrypt_blocks_b2b,
                par_decrypt_blocks
            },
            BlockCipherDecBackend { decrypt_block, decrypt_par_blocks, decrypt_tail_blocks }
        );
    };
    (
        $type:ty,
        $decrypt:literal,
        $cipher:ident { $with_backend:ident($closure:ident), $inout:ident, $in_place:ident, $b2b:ident, $on_threads:ident },
        $backend:ident { $block:ident, $par_blocks:ident, $tail_blocks:ident }
    ) => {
        const _: () = {
            use cipher::{Block, InOut, InOutBuf, ParBlocks, inout::NotEqualError};
            use $crate::{ByteOrder, Variant, batch::Blocks, slices::flatten};

            impl<V: Variant, O: ByteOrder> cipher::$cipher for $type {
                #[inline]
                fn $with_backend(&self, f: impl cipher::$closure<BlockSize = Self::BlockSize>) {
                    f.call(self);
                }

                #[inline]
                fn $inout(&self, blocks: InOutBuf<'_, '_, Block<Self>>) {
                    self.run::<$decrypt>(Blocks, flatten(blocks));
                }

                #[inline]
                fn $in_place(&self, blocks: &mut [Block<Self>]) {
                    self.$inout(blocks.into());
                }

                #[inline]
                fn $b2b(
                    &self,
                    input: &[Block<Self>],
                    output: &mut [Block<Self>],
                ) -> Result<(), NotEqualError> {
                    InOutBuf::new(input, output).map(|blocks| self.$inout(blocks))
                }
            }

            #[cfg(feature = "rayon")]
            impl<V: Variant, O: ByteOrder> $type {
                #[doc = concat!("`", stringify!($in_place), "`, on rayon's threads if there are 2 MiB or more.")]
                ///
                /// # Panics
                ///
                /// If rayon cannot start its threads. The blocks are untouched then.
                pub fn $on_threads(&self, blocks: &mut [Block<Self>]) {
                    let data = cipher::Array::slice_as_flattened_mut(blocks);
                    $crate::threads::share::<V::Word, _>(&Blocks, data, |feed, share| {
                        self.run::<$decrypt>(feed, share.into());
                    });
                }
            }

            impl<V: Variant, O: ByteOrder> cipher::$backend for $type {
                // Out of line, a chaining mode would pass each block through memory, and stall.
                #[cfg_attr(target_pointer_width = "64", inline(always))]
                #[cfg_attr(not(target_pointer_width = "64"), inline)]
                fn $block(&self, block: InOut<'_, '_, Block<Self>>) {
                    self.one::<$decrypt>(block);
                }

                #[inline]
                fn $par_blocks(&self, blocks: InOut<'_, '_, ParBlocks<Self>>) {
                    cipher::$cipher::$inout(self, blocks.into_buf());
                }

                #[inline]
                fn $tail_blocks(&self, blocks: InOutBuf<'_, '_, Block<Self>>) {
                    cipher::$cipher::$inout(self, blocks);
                }
            }
        };
    };
}
pub(crate) use direction;

//! The RustCrypto traits for one direction, whichever way a cipher keeps its key.

use crate::mode::one_by_one::Block;
use crate::spec::{endian::Endian, scalar::Scalar};
use crate::util::target::MICROCONTROLLER;
use cipher::InOut;

/// Passes a block through `rounds`, as words.
#[inline(always)]
pub(crate) fn as_words<T: Scalar>(
    order: Endian,
    mut block: InOut<'_, '_, Block<T>>,
    rounds: impl Fn([T; 2]) -> [T; 2],
) {
    if MICROCONTROLLER && usize::BITS == 32 {
        // Without this, the compiler makes each caller load the key and the block, which costs flash.
        core::hint::black_box(());
    }
    let words = rounds(order.read_block(block.get_in()));
    order.write_block(words, block.get_out());
}

/// Implements one direction's traits for a type that has the methods `one`, for a block, and `many`,
/// for a message. `$more` are its parameters besides `P` and `O`, and `$bound` must hold of it.
///
/// A type that is chosen at run time has only the parameter `T`, its word. It has a field `order`, and
/// a method `takes_batches` that says whether `many` may be called.
///
/// The slice methods are overridden because their defaults would hand the kernels only
/// `ParBlocksSize` blocks at a time.
macro_rules! direction {
    ($which:ident for $type:ty, [$($more:tt)*], $bound:ident) => {
        direction!(@$which $type, [P: Variant, O: ByteOrder, $($more)*], P::Word, O::ENDIAN, $bound, []);
    };
    ($which:ident for $type:ty, at run time) => {
        direction!(@$which $type, [T: Scalar], T, Endian::Little, Sized, [order takes_batches]);
    };
    (@order $constant:expr) => { $constant };
    (@order $constant:expr, $own:expr) => { $own };
    (@encrypt $type:ty, [$($generics:tt)*], $word:ty, $order:expr, $bound:ident, $at_run_time:tt) => {
        direction!(@both $type, [$($generics)*], $word, $order, $bound, $at_run_time,
            false, encrypt_mode, par_encrypt_blocks,
            BlockCipherEncrypt { encrypt_with_backend(BlockCipherEncClosure),
                encrypt_blocks_inout, encrypt_blocks, encrypt_blocks_b2b },
            BlockCipherEncBackend { encrypt_block, encrypt_par_blocks, encrypt_tail_blocks });

        impl<$($generics)*> BatchEncrypt for $type where Self: $bound {
            type Word = $word;

            const ORDER: Endian = $order;

            #[inline(always)]
            fn encrypt_with_mode(&self, mode: impl Mode<$word>, data: InOutBuf<'_, '_, u8>) {
                self.encrypt_mode(mode, data);
            }
        }
    };
    (@decrypt $($what:tt)+) => {
        direction!(@both $($what)+, true, decrypt_mode, par_decrypt_blocks,
            BlockCipherDecrypt { decrypt_with_backend(BlockCipherDecClosure),
                decrypt_blocks_inout, decrypt_blocks, decrypt_blocks_b2b },
            BlockCipherDecBackend { decrypt_block, decrypt_par_blocks, decrypt_tail_blocks });
    };
    (
        @both $type:ty, [$($generics:tt)*], $word:ty, $order:expr, $bound:ident,
        [$($own_order:ident $takes_batches:ident)?],
        $decrypt:literal, $run:ident, $on_threads:ident,
        $cipher:ident { $with_backend:ident($closure:ident),
            $inout:ident, $in_place:ident, $b2b:ident },
        $backend:ident { $block:ident, $par_blocks:ident, $tail_blocks:ident }
    ) => {
        const _: () = {
            use cipher::{Block, InOut, InOutBuf, ParBlocks, inout::NotEqualError};
            use $crate::mode::{blocks::Blocks, message::Message, one_by_one::one_by_one};
            use $crate::util::{slices::flatten, target::MICROCONTROLLER, unroll::inlined};

            impl<$($generics)*> $type {
                // Out of line, the mode would be copied straight after it was written, and stall.
                #[inline(always)]
                fn $run(&self, mode: impl Mode<$word>, mut data: InOutBuf<'_, '_, u8>) {
                    let order = direction!(@order $order $(, self.$own_order)?);
                    let is_short = data.len() <= size_of::<Block<Self>>();
                    if MICROCONTROLLER || is_short $(|| !self.$takes_batches())? {
                        let one = inlined!(|block: InOut<'_, '_, _>| self.one::<$decrypt>(block));
                        return one_by_one(order, mode, data, one);
                    }
                    let (feed, data) = (mode.feed::<$decrypt>(), data.reborrow());
                    self.many::<$decrypt>(Message { keys: &[], order, feed, data, leftover: 0 });
                }

                #[doc = concat!("`", stringify!($in_place), "`, on rayon's threads if there are 2 MiB or more.")]
                ///
                /// # Panics
                ///
                /// If rayon cannot start its threads. The blocks are untouched then.
                #[cfg(feature = "rayon")]
                pub fn $on_threads(&self, blocks: &mut [Block<Self>]) where Self: $bound {
                    let data = cipher::Array::slice_as_flattened_mut(blocks);
                    $crate::mode::threads::share::<$word, _>(&Blocks, data, |mode, share| {
                        self.$run(mode, share.into());
                    });
                }
            }

            impl<$($generics)*> cipher::$cipher for $type where Self: $bound {
                #[inline]
                fn $with_backend(&self, f: impl cipher::$closure<BlockSize = Self::BlockSize>) {
                    f.call(self);
                }

                #[inline]
                fn $inout(&self, blocks: InOutBuf<'_, '_, Block<Self>>) {
                    self.$run(Blocks, flatten(blocks));
                }

                #[inline]
                fn $in_place(&self, blocks: &mut [Block<Self>]) {
                    self.$inout(blocks.into());
                }

                #[inline]
                fn $b2b(&self, input: &[Block<Self>], output: &mut [Block<Self>])
                    -> Result<(), NotEqualError> {
                    InOutBuf::new(input, output).map(|blocks| self.$inout(blocks))
                }
            }

            impl<$($generics)*> cipher::$backend for $type where Self: $bound {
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

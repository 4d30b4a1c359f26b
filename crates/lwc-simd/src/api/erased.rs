//! A cipher that is chosen at run time.

use super::block_cipher::Cipher;
use super::direction::{as_words, direction};
use super::for_modes::{BatchDecrypt, BatchEncrypt};
use super::variant::{KeyOf, RoundKeys, Variant};
use crate::kernel::Engine;
use crate::mode::{Mode, message::Message};
use crate::spec::endian::{Be, Endian, Le};
use crate::spec::{family::MOST_ROUNDS, scalar::Scalar};
use crate::util::wipe::{LARGE_FRAME, SMALL_FRAME, wipe, wiping_stack};
use crate::util::{target::MICROCONTROLLER, unroll::inlined};
use cipher::{
    Block, BlockSizeUser, InOut, InOutBuf, KeyInit, ParBlocksSizeUser, typenum::Unsigned,
};

/// What some programs do to each block before the rounds, and again after them.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct BlockSwaps {
    /// The two halves of the block trade places.
    pub halves: bool,
    /// The two halves of each byte do.
    pub nibbles: bool,
}

type BlockKernel<T> = fn(&[T], (T, T)) -> (T, T);
type MessageKernel<T> = fn(&mut Message<T>);

/// Any variant whose word is `T`, in either byte order. A mode over it is compiled once for them all.
///
/// Its `ORDER` is always little-endian, so it is only for modes that do not read that constant.
#[derive(Clone)]
pub struct Erased<T: Scalar> {
    round_keys: [T; MOST_ROUNDS],
    rounds: usize,
    order: Endian,
    swaps: BlockSwaps,
    block: [BlockKernel<T>; 2],
    /// A microcontroller has none.
    message: Option<&'static [MessageKernel<T>; 2]>,
}

impl<T: Scalar> Erased<T> {
    /// The variant `P` under `key`.
    pub fn new<P: Variant<Word = T>>(key: &KeyOf<P>, order: Endian, swaps: BlockSwaps) -> Self {
        wiping_stack::<LARGE_FRAME, _>(|| {
            let mut round_keys = [T::default(); MOST_ROUNDS];
            let used = &mut round_keys[..P::Rounds::USIZE];
            match order {
                Endian::Little => used.copy_from_slice(Cipher::<P, Le>::new(key).round_keys()),
                Endian::Big => used.copy_from_slice(Cipher::<P, Be>::new(key).round_keys()),
            }
            let block = [block::<false, P>, block::<true, P>];
            let message =
                if MICROCONTROLLER { None } else { Some(&P::stored_key_kernels().message) };
            Self { round_keys, rounds: P::Rounds::USIZE, order, swaps, block, message }
        })
    }

    /// The kernels for many blocks know nothing of swaps.
    #[inline(always)]
    fn takes_batches(&self) -> bool {
        self.swaps == BlockSwaps::default()
    }

    #[inline(always)]
    fn many<const DECRYPT: bool>(&self, message: Message<T>) {
        if let (Some(kernels), Some(keys)) = (self.message, self.round_keys.get(..self.rounds)) {
            kernels[DECRYPT as usize](&mut Message { keys, data: message.data, ..message });
        }
    }

    #[inline(always)]
    fn one<const DECRYPT: bool>(&self, block: InOut<'_, '_, Block<Self>>) {
        let rounds = inlined!(|[x, y]: [T; 2]| self.block[DECRYPT as usize](
            &self.round_keys,
            (x, y)
        )
        .into());
        let reversed = inlined!(|words| Endian::Big.reread(Endian::Little, words));
        // The block is read and written in one place, so that a chaining mode keeps it in registers.
        let cipher = inlined!(|words| match (self.takes_batches(), self.order) {
            (true, Endian::Little) => rounds(words),
            (true, Endian::Big) => reversed(rounds(reversed(words))),
            (false, order) => {
                let words = self.swapped(rounds(self.swapped(order.reread(Endian::Little, words))));
                order.reread(Endian::Little, words)
            }
        });
        wiping_stack::<SMALL_FRAME, ()>(inlined!(|| as_words(Endian::Little, block, cipher)));
    }

    #[inline(always)]
    fn swapped(&self, [x, y]: [T; 2]) -> [T; 2] {
        let low_nibbles = T::from_u64(0x0f0f_0f0f_0f0f_0f0f);
        let swap = |word: T| word.and(low_nibbles).rol(4).xor(word.ror(4).and(low_nibbles));
        let [x, y] = if self.swaps.nibbles { [swap(x), swap(y)] } else { [x, y] };
        if self.swaps.halves { [y, x] } else { [x, y] }
    }
}

/// `keys` starts with the variant's round keys.
fn block<const DECRYPT: bool, P: Variant>(
    keys: &[P::Word],
    (x, y): (P::Word, P::Word),
) -> (P::Word, P::Word) {
    let keys: &RoundKeys<P> = keys[..P::Rounds::USIZE].try_into().expect("one for each round");
    if MICROCONTROLLER {
        P::Engine::block::<DECRYPT>(keys, [x, y]).into()
    } else {
        P::stored_key_kernels().block[DECRYPT as usize](keys, (x, y))
    }
}

impl<T: Scalar> BlockSizeUser for Erased<T> {
    type BlockSize = T::BlockSize;
}

impl<T: Scalar> ParBlocksSizeUser for Erased<T> {
    type ParBlocksSize = T::ParBlocksSize;
}

direction!(encrypt for Erased<T>, at run time);
direction!(decrypt for Erased<T>, at run time);

impl<T: Scalar> BatchDecrypt for Erased<T> {
    #[inline(always)]
    fn decrypt_with_mode(&self, mode: impl Mode<T>, data: InOutBuf<'_, '_, u8>) {
        self.decrypt_mode(mode, data);
    }
}

impl<T: Scalar> Drop for Erased<T> {
    fn drop(&mut self) {
        wipe(&mut self.round_keys);
    }
}

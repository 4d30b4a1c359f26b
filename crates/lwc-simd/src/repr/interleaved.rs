//! Independent words that take each step together.

use crate::spec::word::{AddWord, Word};
use crate::util::unroll::array;

/// `N` words that act as one, so that an instruction's result is not needed until `N` later.
#[derive(Clone, Copy)]
pub struct Interleaved<W, const N: usize>(pub [W; N]);

impl<W: Copy, const N: usize> Interleaved<W, N> {
    /// Makes one block of `N`.
    #[cfg_attr(not(opt_level = "0"), inline(always))]
    pub fn join(blocks: [[W; 2]; N]) -> [Self; 2] {
        array!(word < 2 => Self(array!(small i < N => blocks[i][word])))
    }

    /// Undoes [`join`](Self::join).
    #[cfg_attr(not(opt_level = "0"), inline(always))]
    pub fn split([x, y]: [Self; 2]) -> [[W; 2]; N] {
        array!(small i < N => [x.0[i], y.0[i]])
    }
}

/// Implements each method by calling it on each of the `N` words.
macro_rules! each_word {
    ($($method:ident($($operand:ident),+)),+) => {$(
        #[cfg_attr(not(opt_level = "0"), inline(always))]
        fn $method(self, $($operand: Self),+) -> Self {
            Self(array!(small i < N => self.0[i].$method($($operand.0[i]),+)))
        }
    )+};
}

impl<W: Word, const N: usize> Word for Interleaved<W, N> {
    const BITS: u32 = W::BITS;

    each_word!(xor(b), and(b), xor3(b, c), xor_and(b, c));

    #[cfg_attr(not(opt_level = "0"), inline(always))]
    fn rol(self, amount: u32) -> Self {
        Self(array!(small i < N => self.0[i].rol(amount)))
    }
}

impl<W: AddWord, const N: usize> AddWord for Interleaved<W, N> {
    each_word!(add(b), sub(b));
}

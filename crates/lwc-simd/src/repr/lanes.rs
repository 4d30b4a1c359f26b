//! A word in each lane of a SIMD register.

use crate::arch::vector::Vector;
use crate::spec::scalar::Scalar;
use crate::spec::word::{AddWord, Word, forward};
use core::marker::PhantomData;

/// Words of type `T`, one to a lane of `size_of::<T>()` bytes.
///
/// A 24- or 48-bit word sits at the bottom of its lane, under padding that may hold anything. Carries
/// run into the padding and every rotation starts by overwriting it, so nothing is ever masked.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Lanes<T, V>(pub V, PhantomData<T>);

/// The words `[x, y]` of as many blocks as a register has lanes.
pub type Pair<T, V> = [Lanes<T, V>; 2];

impl<T: Scalar, V: Vector> Lanes<T, V> {
    /// Entry `r` rotates right by `r` bytes, and carries on round the word into the padding.
    const BYTE_ROTATIONS: [[u8; 16]; 8] = {
        let mut patterns = [[0; 16]; 8];
        let mut i = 0;
        while i < 8 * 16 {
            let (bytes, position) = (i / 16, i % 16);
            let in_lane = position % size_of::<T>();
            patterns[bytes][position] = (position - in_lane + (in_lane + bytes) % T::BYTES) as u8;
            i += 1;
        }
        patterns
    };

    #[inline(always)]
    pub fn new(vector: V) -> Self {
        Self(vector, PhantomData)
    }

    #[cfg_attr(not(opt_level = "0"), inline(always))]
    pub fn splat(isa: V::Isa, word: T) -> Self {
        Self::new(V::splat(isa, word))
    }

    #[inline(always)]
    fn ror_bytes(self, bytes: u32) -> V {
        self.0.shuffle(V::pattern(self.0.isa(), &Self::BYTE_ROTATIONS[bytes as usize]))
    }
}

impl<T: Scalar, V: Vector> Word for Lanes<T, V> {
    const BITS: u32 = T::BITS;

    forward!(Self::new: xor(b), and(b), xor3(b, c), xor_and(b, c));

    #[cfg_attr(not(opt_level = "0"), inline(always))]
    fn rol(self, amount: u32) -> Self {
        let (amount, right) = (amount % T::BITS, T::BITS - amount % T::BITS);
        Self::new(if amount == 0 {
            self.0
        } else if right.is_multiple_of(8) {
            self.ror_bytes(right / 8)
        } else if T::BYTES < size_of::<T>() {
            self.ror_bytes(right / 8).shr::<T>(right % 8)
        } else {
            self.0.rol::<T>(amount)
        })
    }
}

impl<T: Scalar, V: Vector> AddWord for Lanes<T, V> {
    forward!(Self::new: add<T>(b), sub<T>(b));
}

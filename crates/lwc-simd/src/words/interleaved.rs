//! Independent words that take each step together.

use super::{AddWord, Lanes, Scalar, Word};
use crate::{arch::Vector, unroll::array};

/// `N` words that act as one, so that an instruction's result is not needed until `N` later.
#[derive(Clone, Copy)]
pub struct Interleaved<W, const N: usize>(pub [W; N]);

impl<T: Scalar, V: Vector, const N: usize> Interleaved<Lanes<T, V>, N> {
    #[inline(always)]
    pub fn of_lanes(registers: [V; N]) -> Self {
        Self(array!(i < N => Lanes::new(registers[i])))
    }

    #[inline(always)]
    pub fn registers(self) -> [V; N] {
        array!(i < N => self.0[i].0)
    }
}

impl<W: Word, const N: usize> Word for Interleaved<W, N> {
    const BITS: u32 = W::BITS;

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(array!(i < N => self.0[i].xor(other.0[i])))
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(array!(i < N => self.0[i].and(other.0[i])))
    }

    #[inline(always)]
    fn rol(self, amount: u32) -> Self {
        Self(array!(i < N => self.0[i].rol(amount)))
    }

    #[inline(always)]
    fn xor3(self, b: Self, c: Self) -> Self {
        Self(array!(i < N => self.0[i].xor3(b.0[i], c.0[i])))
    }

    #[inline(always)]
    fn xor_and(self, b: Self, c: Self) -> Self {
        Self(array!(i < N => self.0[i].xor_and(b.0[i], c.0[i])))
    }
}

impl<W: AddWord, const N: usize> AddWord for Interleaved<W, N> {
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(array!(i < N => self.0[i].add(other.0[i])))
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(array!(i < N => self.0[i].sub(other.0[i])))
    }
}

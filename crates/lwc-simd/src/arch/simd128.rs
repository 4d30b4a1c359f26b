//! WebAssembly's 128-bit vectors. A module either has them or does not load, so nothing is detected.
#![allow(unsafe_code)]

use super::vector::{Vector, binary, with_features};
use super::{Available, backend::Backend};
use crate::spec::scalar::Scalar;
use core::arch::wasm32::*;

pub(crate) fn has(backend: Backend) -> bool {
    backend == Backend::Simd128
}

#[derive(Clone, Copy)]
pub struct V128(v128);

/// Calls the 16-, 32- or 64-bit form of an instruction.
macro_rules! lanewise {
    ($word:ty: $w16:ident $w32:ident $w64:ident $arguments:tt) => {
        Self(match size_of::<$word>() {
            2 => $w16 $arguments,
            4 => $w32 $arguments,
            _ => $w64 $arguments,
        })
    };
}

// SAFETY: the type is one register, and its token is made only for an available back end.
unsafe impl Vector for V128 {
    type Isa = ();

    const BACKEND: Backend = Backend::Simd128;
    const BYTES: usize = 16;
    /// The fewest that a host is likely to have.
    const REGISTERS: usize = 16;

    #[inline(always)]
    fn token(available: Available) -> Option<Self::Isa> {
        if available.backend() == Self::BACKEND { Some(()) } else { None }
    }

    #[inline(always)]
    fn enter<const INLINE: bool, T: Scalar, R>(_: Self::Isa, work: impl FnOnce() -> R) -> R {
        with_features!(INLINE, work)
    }

    #[inline(always)]
    fn isa(self) {}

    #[inline(always)]
    fn splat<T: Scalar>((): (), word: T) -> Self {
        lanewise!(T: u16x8_splat u32x4_splat u64x2_splat(word.to_lane() as _))
    }

    #[inline(always)]
    fn repeat((): (), segment: &[u8; 16]) -> Self {
        Self::load((), segment)
    }

    #[inline(always)]
    fn interleave<const BYTES: usize>(self, other: Self) -> [Self; 2] {
        let (a, b) = (self.0, other.0);
        let [low, high] = match BYTES {
            1 => [
                u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>(a, b),
                u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>(a, b),
            ],
            2 => [
                u16x8_shuffle::<0, 8, 1, 9, 2, 10, 3, 11>(a, b),
                u16x8_shuffle::<4, 12, 5, 13, 6, 14, 7, 15>(a, b),
            ],
            4 => [u32x4_shuffle::<0, 4, 1, 5>(a, b), u32x4_shuffle::<2, 6, 3, 7>(a, b)],
            _ => [u64x2_shuffle::<0, 2>(a, b), u64x2_shuffle::<1, 3>(a, b)],
        };
        [Self(low), Self(high)]
    }

    #[inline(always)]
    fn shl<T: Scalar>(self, amount: u32) -> Self {
        lanewise!(T: u16x8_shl u32x4_shl u64x2_shl(self.0, amount))
    }

    #[inline(always)]
    fn shr<T: Scalar>(self, amount: u32) -> Self {
        lanewise!(T: u16x8_shr u32x4_shr u64x2_shr(self.0, amount))
    }

    binary! {
        shuffle(a, indices) = Self(u8x16_swizzle(a.0, indices.0));
        equal_bytes(a, b) = Self(u8x16_eq(a.0, b.0));
        xor(a, b) = Self(v128_xor(a.0, b.0));
        and(a, b) = Self(v128_and(a.0, b.0));
        or(a, b) = Self(v128_or(a.0, b.0));
        add<T>(a, b) = lanewise!(T: u16x8_add u32x4_add u64x2_add(a.0, b.0));
        sub<T>(a, b) = lanewise!(T: u16x8_sub u32x4_sub u64x2_sub(a.0, b.0));
    }
}

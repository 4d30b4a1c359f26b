//! x86 and x86-64: detection, and what its three register widths share.
#![allow(unsafe_code)]

use super::vector::{Vector, binary, with_features};
use super::{Available, backend::Backend};
use crate::spec::scalar::Scalar;
use core::arch::asm;
#[cfg(target_arch = "x86")]
use core::arch::x86::*;
#[cfg(target_arch = "x86_64")]
use core::arch::x86_64::*;

/// A 32-bit program can name only eight vector registers, of any width.
const fn registers(in_64_bit_mode: usize) -> usize {
    if cfg!(target_arch = "x86") { 8 } else { in_64_bit_mode }
}

/// The [`Vector`] methods that are one intrinsic each. Those that depend on the lane
/// width list their 16-, 32- and 64-bit forms.
macro_rules! intrinsics {
    (
        @token $token:ident;
        @splat $splat16:ident $splat32:ident $splat64:ident;
        $($binary:ident: $intrinsic:ident;)+
        @interleave $($bytes:literal: $low:ident $high:ident;)+
        @lanes $($lanewise:ident($operand:ident: $type:ty => $argument:expr):
            $w16:ident $w32:ident $w64:ident;)+
    ) => {
        #[inline(always)]
        fn token(available: Available) -> Option<$token> {
            if available.backend() == Self::BACKEND { Some($token(())) } else { None }
        }
        #[inline(always)]
        fn isa(self) -> $token {
            $token(())
        }
        #[inline(always)]
        fn splat<T: Scalar>(_: $token, word: T) -> Self {
            // SAFETY: the token proves the instruction set.
            Self(unsafe {
                match size_of::<T>() {
                    2 => $splat16(word.to_lane() as i16),
                    4 => $splat32(word.to_lane() as i32),
                    _ => $splat64(word.to_lane() as i64),
                }
            })
        }
        // SAFETY: a register proves the instruction set.
        binary! { $($binary(a, b) = Self(unsafe { $intrinsic(a.0, b.0) });)+ }
        #[inline(always)]
        fn interleave<const BYTES: usize>(self, other: Self) -> [Self; 2] {
            match BYTES {
                // SAFETY: `self` proves the instruction set.
                $($bytes => unsafe { [Self($low(self.0, other.0)), Self($high(self.0, other.0))] },)+
                _ => unreachable!("lanes have 1, 2, 4 or 8 bytes"),
            }
        }
        $(
            #[inline(always)]
            fn $lanewise<T: Scalar>(self, $operand: $type) -> Self {
                let argument = $argument;
                // SAFETY: `self` proves the instruction set.
                Self(unsafe {
                    match size_of::<T>() {
                        2 => $w16(self.0, argument),
                        4 => $w32(self.0, argument),
                        _ => $w64(self.0, argument),
                    }
                })
            }
        )+
    };
}

pub mod avx2;
pub mod avx512;
pub mod ssse3;

cpufeatures::new!(ssse3_cpuid, "ssse3");
cpufeatures::new!(avx2_cpuid, "avx2");
cpufeatures::new!(avx512_cpuid, "avx512f", "avx512bw", "avx512vl", "bmi2");

pub(crate) fn has(backend: Backend) -> bool {
    match backend {
        Backend::Ssse3 => ssse3_cpuid::get(),
        Backend::Avx2 => avx2_cpuid::get(),
        Backend::Avx512 => avx512_cpuid::get(),
        _ => false,
    }
}

#[inline(always)]
fn segment(bytes: &[u8; 16]) -> __m128i {
    // SAFETY: both types are 16 bytes of plain data.
    unsafe { core::mem::transmute(*bytes) }
}

/// [`segment`], with its value hidden from the optimiser.
#[inline(always)]
fn opaque_segment(bytes: &[u8; 16]) -> __m128i {
    let mut value = segment(bytes);
    // SAFETY: the assembly is only a comment.
    unsafe {
        asm!("/* {} */", inout(xmm_reg) value, options(pure, nomem, nostack, preserves_flags));
    }
    value
}

/// A shift amount in a register. The compiler turns a constant one into an immediate.
#[inline(always)]
fn count(amount: u32) -> __m128i {
    // SAFETY: SSE2 is enabled.
    unsafe { _mm_cvtsi32_si128(amount as i32) }
}

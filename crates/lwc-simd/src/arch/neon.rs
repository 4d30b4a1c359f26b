//! AArch64: 128-bit registers, with or without the SHA3 extension.
#![allow(unsafe_code)]

use super::vector::{Vector, binary, with_features};
use super::{Available, backend::Backend};
use crate::spec::scalar::Scalar;
use core::arch::{aarch64::*, asm};
use core::mem::transmute;

cpufeatures::new!(sha3_cpuid, "sha3");

pub(crate) fn has(backend: Backend) -> bool {
    backend == Backend::Neon || backend == Backend::NeonSha3 && sha3_cpuid::get()
}

/// With `SHA3`, made only once the extension has been detected.
#[derive(Clone, Copy)]
pub struct Neon<const SHA3: bool>(());

#[derive(Clone, Copy)]
pub struct Quad<const SHA3: bool>(uint8x16_t);

/// Calls an intrinsic that needs only NEON, on registers of whatever lanes it takes.
macro_rules! neon {
    ($intrinsic:ident$(::<$immediate:tt>)?($($vector:expr),+)) => {{
        #[allow(clippy::missing_transmute_annotations, clippy::useless_transmute)]
        // SAFETY: the target has NEON, and every 128-bit vector type is plain data.
        let result = unsafe { transmute($intrinsic$(::<$immediate>)?($(transmute($vector.0)),+)) };
        Self(result)
    }};
}

/// Likewise, choosing among an intrinsic's 16-, 32- and 64-bit forms.
macro_rules! lanewise {
    ($word:ty: $w16:ident $w32:ident $w64:ident $(::<$immediate:tt>)?($($vector:expr),+)) => {
        match size_of::<$word>() {
            2 => neon!($w16$(::<$immediate>)?($($vector),+)),
            4 => neon!($w32$(::<$immediate>)?($($vector),+)),
            _ => neon!($w64$(::<$immediate>)?($($vector),+)),
        }
    };
}

impl<const SHA3: bool> Quad<SHA3> {
    /// Shifts left, or right by a negative amount. The compiler makes a constant one an immediate.
    #[inline(always)]
    fn shift<T: Scalar>(self, amount: i32) -> Self {
        let amounts = Self::splat(self.isa(), T::from_u64(amount as u64));
        lanewise!(T: vshlq_u16 vshlq_u32 vshlq_u64(self, amounts))
    }

    /// Rotates by `N` bits with a shift and a shift-insert.
    #[inline(always)]
    fn rotate<T: Scalar, const N: i32>(self, left: bool) -> Self {
        let rest = 8 * size_of::<T>() as i32 - N;
        let wrapped = self.shift::<T>(if left { -rest } else { rest });
        match left {
            true => lanewise!(T: vsliq_n_u16 vsliq_n_u32 vsliq_n_u64::<N>(wrapped, self)),
            false => lanewise!(T: vsriq_n_u16 vsriq_n_u32 vsriq_n_u64::<N>(wrapped, self)),
        }
    }
}

// SAFETY: the type is one register, and its token is made only for an available back end.
unsafe impl<const SHA3: bool> Vector for Quad<SHA3> {
    type Isa = Neon<SHA3>;

    const BACKEND: Backend = if SHA3 { Backend::NeonSha3 } else { Backend::Neon };
    const BYTES: usize = 16;
    const REGISTERS: usize = 32;
    // An integer instruction rotates for free, so it takes more lanes to beat one than on x86, and
    // two are never enough. These hold on every core that `benches/neon/estimate.py` models.
    const INTEGER_BLOCKS: [usize; 5] = [6, 4, 10, 4, usize::MAX];
    const UNSLICED_PAIRS: [usize; 5] = [4, 4, 7, 4, if SHA3 { 7 } else { usize::MAX }];

    #[inline(always)]
    fn token(available: Available) -> Option<Self::Isa> {
        if available.backend() == Self::BACKEND { Some(Neon(())) } else { None }
    }

    #[inline(always)]
    fn enter<const INLINE: bool, T: Scalar, R>(_: Self::Isa, work: impl FnOnce() -> R) -> R {
        if SHA3 { with_features!(INLINE, work, "sha3") } else { with_features!(INLINE, work) }
    }

    #[inline(always)]
    fn isa(self) -> Self::Isa {
        Neon(())
    }

    #[inline(always)]
    fn splat<T: Scalar>(_: Self::Isa, word: T) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe {
            match size_of::<T>() {
                2 => vreinterpretq_u8_u16(vdupq_n_u16(word.to_lane() as u16)),
                4 => vreinterpretq_u8_u32(vdupq_n_u32(word.to_lane() as u32)),
                _ => vreinterpretq_u8_u64(vdupq_n_u64(word.to_lane())),
            }
        })
    }

    #[inline(always)]
    fn repeat(isa: Self::Isa, segment: &[u8; 16]) -> Self {
        Self::load(isa, segment)
    }

    #[inline(always)]
    fn pattern(isa: Self::Isa, segment: &[u8; 16]) -> Self {
        let Self(mut value) = Self::load(isa, segment);
        // SAFETY: the assembly is only a comment.
        unsafe {
            asm!("/* {:v} */", inout(vreg) value, options(pure, nomem, nostack, preserves_flags))
        };
        Self(value)
    }

    #[inline(always)]
    fn interleave<const BYTES: usize>(self, other: Self) -> [Self; 2] {
        match BYTES {
            1 => [neon!(vzip1q_u8(self, other)), neon!(vzip2q_u8(self, other))],
            2 => [neon!(vzip1q_u16(self, other)), neon!(vzip2q_u16(self, other))],
            4 => [neon!(vzip1q_u32(self, other)), neon!(vzip2q_u32(self, other))],
            _ => [neon!(vzip1q_u64(self, other)), neon!(vzip2q_u64(self, other))],
        }
    }

    #[inline(always)]
    fn shl<T: Scalar>(self, amount: u32) -> Self {
        self.shift::<T>(amount as i32)
    }

    #[inline(always)]
    fn shr<T: Scalar>(self, amount: u32) -> Self {
        self.shift::<T>(-(amount as i32))
    }

    #[inline(always)]
    fn rol<T: Scalar>(self, amount: u32) -> Self {
        let right = 8 * size_of::<T>() as u32 - amount;
        let left = amount < right;
        // Shift-insert takes its amount only as an immediate.
        match amount.min(right) {
            1 => self.rotate::<T, 1>(left),
            2 => self.rotate::<T, 2>(left),
            3 => self.rotate::<T, 3>(left),
            5 => self.rotate::<T, 5>(left),
            7 => self.rotate::<T, 7>(left),
            _ => self.shl::<T>(amount).or(self.shr::<T>(right)),
        }
    }

    #[inline(always)]
    fn xor3(self, b: Self, c: Self) -> Self {
        // SAFETY: `self` proves the SHA3 extension.
        if SHA3 { Self(unsafe { veor3q_u8(self.0, b.0, c.0) }) } else { self.xor(b).xor(c) }
    }

    #[inline(always)]
    fn exchange_bits(self, other: Self, low: Self, distance: u32) -> [Self; 2] {
        let (up, down) = (other.shl::<u64>(distance), self.shr::<u64>(distance));
        [neon!(vbslq_u8(low, self, up)), neon!(vbslq_u8(low, down, other))]
    }

    binary! {
        shuffle(a, indices) = neon!(vqtbl1q_u8(a, indices));
        equal_bytes(a, b) = neon!(vceqq_u8(a, b));
        xor(a, b) = neon!(veorq_u8(a, b));
        and(a, b) = neon!(vandq_u8(a, b));
        or(a, b) = neon!(vorrq_u8(a, b));
        add<T>(a, b) = lanewise!(T: vaddq_u16 vaddq_u32 vaddq_u64(a, b));
        sub<T>(a, b) = lanewise!(T: vsubq_u16 vsubq_u32 vsubq_u64(a, b));
    }
}

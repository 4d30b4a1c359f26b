//! 128-bit registers.

use super::*;

/// Made only once the instruction set has been detected.
#[derive(Clone, Copy)]
pub struct Ssse3(pub(super) ());

#[derive(Clone, Copy)]
pub struct Xmm(pub(super) __m128i);

// SAFETY: the type is one register, and its token is made only for an available back end.
unsafe impl Vector for Xmm {
    type Isa = Ssse3;

    const BACKEND: Backend = Backend::Ssse3;
    const BYTES: usize = 16;
    const REGISTERS: usize = registers(16);

    #[inline(always)]
    fn enter<const INLINE: bool, T: Scalar, R>(_: Self::Isa, work: impl FnOnce() -> R) -> R {
        with_features!(INLINE, work, "ssse3")
    }

    #[inline(always)]
    fn repeat(_: Ssse3, bytes: &[u8; 16]) -> Self {
        Self(segment(bytes))
    }

    #[inline(always)]
    fn pattern(_: Ssse3, bytes: &[u8; 16]) -> Self {
        Self(opaque_segment(bytes))
    }

    #[inline(always)]
    fn load_repeated(_: Ssse3, bytes: &[u8; 8]) -> Self {
        // SAFETY: the token proves the instruction set.
        Self(unsafe { _mm_castpd_si128(_mm_set1_pd(f64::from_le_bytes(*bytes))) })
    }

    intrinsics! {
        @token Ssse3;
        @splat _mm_set1_epi16 _mm_set1_epi32 _mm_set1_epi64x;
        shuffle: _mm_shuffle_epi8;
        equal_bytes: _mm_cmpeq_epi8;
        xor: _mm_xor_si128;
        and: _mm_and_si128;
        or: _mm_or_si128;
        @interleave
        1: _mm_unpacklo_epi8 _mm_unpackhi_epi8;
        2: _mm_unpacklo_epi16 _mm_unpackhi_epi16;
        4: _mm_unpacklo_epi32 _mm_unpackhi_epi32;
        8: _mm_unpacklo_epi64 _mm_unpackhi_epi64;
        @lanes
        add(other: Self => other.0): _mm_add_epi16 _mm_add_epi32 _mm_add_epi64;
        sub(other: Self => other.0): _mm_sub_epi16 _mm_sub_epi32 _mm_sub_epi64;
        shl(amount: u32 => count(amount)): _mm_sll_epi16 _mm_sll_epi32 _mm_sll_epi64;
        shr(amount: u32 => count(amount)): _mm_srl_epi16 _mm_srl_epi32 _mm_srl_epi64;
    }
}

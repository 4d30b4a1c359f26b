//! 256-bit registers.

use super::*;
use crate::util::short;

/// Made only once the instruction set has been detected.
#[derive(Clone, Copy)]
pub struct Avx2(pub(super) ());

#[derive(Clone, Copy)]
pub struct Ymm(pub(super) __m256i);

/// Loads the first 16 bytes, or as many as there are.
#[inline(always)]
fn load_segment(bytes: &[u8]) -> __m128i {
    segment(&short::read(bytes).to_le_bytes())
}

/// Stores the first 16 bytes, or as many as there is room for.
#[inline(always)]
fn store_segment(bytes: &mut [u8], value: __m128i) {
    // SAFETY: both types are 16 bytes of plain data.
    short::write(bytes, unsafe { core::mem::transmute::<__m128i, u128>(value) });
}

// SAFETY: the type is one register, and its token is made only for an available back end.
unsafe impl Vector for Ymm {
    type Isa = Avx2;

    const BACKEND: Backend = Backend::Avx2;
    const BYTES: usize = 32;
    const REGISTERS: usize = registers(16);

    #[inline(always)]
    fn enter<const INLINE: bool, T: Scalar, R>(_: Self::Isa, work: impl FnOnce() -> R) -> R {
        with_features!(INLINE, work, "avx2")
    }

    #[inline(always)]
    fn repeat(_: Avx2, bytes: &[u8; 16]) -> Self {
        // SAFETY: the token proves the instruction set.
        Self(unsafe { _mm256_broadcastsi128_si256(segment(bytes)) })
    }

    #[inline(always)]
    fn pattern(_: Avx2, bytes: &[u8; 16]) -> Self {
        // SAFETY: the token proves the instruction set.
        Self(unsafe { _mm256_broadcastsi128_si256(opaque_segment(bytes)) })
    }

    #[inline(always)]
    fn load_partial(_: Avx2, bytes: &[u8]) -> Self {
        // SAFETY: the token proves the instruction set.
        Self(unsafe {
            match bytes.split_first_chunk() {
                Some((low, rest)) => _mm256_set_m128i(load_segment(rest), segment(low)),
                None => _mm256_zextsi128_si256(load_segment(bytes)),
            }
        })
    }

    #[inline(always)]
    fn store_partial(self, bytes: &mut [u8]) {
        // SAFETY: `self` proves the instruction set.
        let (low, high) =
            unsafe { (_mm256_castsi256_si128(self.0), _mm256_extracti128_si256::<1>(self.0)) };
        store_segment(bytes, low);
        if let Some(rest) = bytes.get_mut(16..) {
            store_segment(rest, high);
        }
    }

    #[inline(always)]
    fn spread(self) -> Self {
        // SAFETY: `self` proves the instruction set.
        Self(unsafe {
            _mm256_permutevar8x32_epi32(self.0, _mm256_setr_epi32(0, 1, 2, 3, 3, 4, 5, 6))
        })
    }

    #[inline(always)]
    fn gather(self) -> Self {
        // SAFETY: `self` proves the instruction set.
        Self(unsafe {
            _mm256_permutevar8x32_epi32(self.0, _mm256_setr_epi32(0, 1, 2, 4, 5, 6, 7, 7))
        })
    }

    intrinsics! {
        @token Avx2;
        @splat _mm256_set1_epi16 _mm256_set1_epi32 _mm256_set1_epi64x;
        shuffle: _mm256_shuffle_epi8;
        equal_bytes: _mm256_cmpeq_epi8;
        xor: _mm256_xor_si256;
        and: _mm256_and_si256;
        or: _mm256_or_si256;
        @interleave
        1: _mm256_unpacklo_epi8 _mm256_unpackhi_epi8;
        2: _mm256_unpacklo_epi16 _mm256_unpackhi_epi16;
        4: _mm256_unpacklo_epi32 _mm256_unpackhi_epi32;
        8: _mm256_unpacklo_epi64 _mm256_unpackhi_epi64;
        @lanes
        add(other: Self => other.0): _mm256_add_epi16 _mm256_add_epi32 _mm256_add_epi64;
        sub(other: Self => other.0): _mm256_sub_epi16 _mm256_sub_epi32 _mm256_sub_epi64;
        shl(amount: u32 => count(amount)): _mm256_sll_epi16 _mm256_sll_epi32 _mm256_sll_epi64;
        shr(amount: u32 => count(amount)): _mm256_srl_epi16 _mm256_srl_epi32 _mm256_srl_epi64;
    }
}

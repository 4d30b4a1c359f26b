//! 512-bit registers.

use super::{avx2::*, ssse3::*, *};

cpufeatures::new!(vbmi2_cpuid, "avx512vbmi2");

// Truth tables for `vpternlog`.
const XOR3: i32 = 0x96; // a ^ b ^ c
const XOR_AND: i32 = 0x78; // a ^ (b & c)
const SELECT: i32 = 0xca; // if a { b } else { c }

/// Made only once the instruction set has been detected.
#[derive(Clone, Copy)]
pub struct Avx512(());

#[derive(Clone, Copy)]
pub struct Zmm(__m512i);

impl Zmm {
    #[inline(always)]
    fn logic<const TABLE: i32>(self, b: Self, c: Self) -> Self {
        // SAFETY: `self` proves the instruction set.
        Self(unsafe { _mm512_ternarylogic_epi64::<TABLE>(self.0, b.0, c.0) })
    }
}

/// Selects the first `len` bytes if `len` is below 64, and never more than `len`.
#[inline(always)]
fn byte_mask(len: usize) -> u64 {
    (1 << (len % 64)) - 1
}

// SAFETY: the type is one register, and its token is made only for an available back end.
unsafe impl Vector for Zmm {
    type Isa = Avx512;

    const BACKEND: Backend = Backend::Avx512;
    const BYTES: usize = 64;
    const REGISTERS: usize = registers(32);

    #[inline(always)]
    fn enter<const INLINE: bool, T: Scalar, R>(_: Self::Isa, work: impl FnOnce() -> R) -> R {
        // With VBMI2 the compiler rotates 16-bit lanes in one instruction instead of three.
        if const { T::BITS == 16 } && vbmi2_cpuid::get() {
            return with_features!(INLINE, work, "avx512f,avx512bw,avx512vl,bmi2,avx512vbmi2");
        }
        with_features!(INLINE, work, "avx512f,avx512bw,avx512vl,bmi2")
    }

    #[inline(always)]
    fn repeat(_: Avx512, bytes: &[u8; 16]) -> Self {
        // SAFETY: the token proves the instruction set.
        Self(unsafe { _mm512_broadcast_i32x4(segment(bytes)) })
    }

    #[inline(always)]
    fn pattern(_: Avx512, bytes: &[u8; 16]) -> Self {
        // SAFETY: the token proves the instruction set.
        Self(unsafe { _mm512_broadcast_i32x4(opaque_segment(bytes)) })
    }

    #[inline(always)]
    fn load_partial(_: Avx512, bytes: &[u8]) -> Self {
        // SAFETY: the token proves the instruction set, and the mask selects only the slice.
        Self(unsafe { _mm512_maskz_loadu_epi8(byte_mask(bytes.len()), bytes.as_ptr().cast()) })
    }

    #[inline(always)]
    fn store_partial(self, bytes: &mut [u8]) {
        let mask = byte_mask(bytes.len());
        // SAFETY: `self` proves the instruction set, and the mask selects only the slice.
        unsafe { _mm512_mask_storeu_epi8(bytes.as_mut_ptr().cast(), mask, self.0) }
    }

    /// A masked load would not set the prefetcher going.
    #[inline(always)]
    fn load_padded(_: Avx512, bytes: &[u8]) -> Self {
        let (low, high) = (Ymm::load(Avx2(()), bytes), Xmm::load(Ssse3(()), &bytes[32..]));
        // SAFETY: the token proves the instruction set.
        Self(unsafe { _mm512_inserti32x4::<2>(_mm512_zextsi256_si512(low.0), high.0) })
    }

    /// A masked store would hold up loads of what follows.
    #[inline(always)]
    fn store_padded(self, bytes: &mut [u8]) {
        // SAFETY: `self` proves the instruction set.
        unsafe {
            Ymm(_mm512_castsi512_si256(self.0)).store(bytes);
            Xmm(_mm512_extracti32x4_epi32::<2>(self.0)).store(&mut bytes[32..]);
        }
    }

    #[inline(always)]
    fn spread(self) -> Self {
        // SAFETY: `self` proves the instruction set.
        Self(unsafe {
            let sources = _mm512_setr_epi32(0, 1, 2, 3, 3, 4, 5, 6, 6, 7, 8, 9, 9, 10, 11, 12);
            _mm512_permutexvar_epi32(sources, self.0)
        })
    }

    #[inline(always)]
    fn gather(self) -> Self {
        // SAFETY: `self` proves the instruction set.
        Self(unsafe {
            let sources = _mm512_setr_epi32(0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0);
            _mm512_permutexvar_epi32(sources, self.0)
        })
    }

    #[inline(always)]
    fn equal_bytes(self, other: Self) -> Self {
        // SAFETY: `self` proves the instruction set.
        Self(unsafe { _mm512_movm_epi8(_mm512_cmpeq_epi8_mask(self.0, other.0)) })
    }

    #[inline(always)]
    fn xor3(self, b: Self, c: Self) -> Self {
        self.logic::<XOR3>(b, c)
    }

    #[inline(always)]
    fn xor_and(self, b: Self, c: Self) -> Self {
        self.logic::<XOR_AND>(b, c)
    }

    #[inline(always)]
    fn exchange_bits(self, other: Self, low: Self, distance: u32) -> [Self; 2] {
        let (up, down) = (other.shl::<u64>(distance), self.shr::<u64>(distance));
        [low.logic::<SELECT>(self, up), low.logic::<SELECT>(down, other)]
    }

    intrinsics! {
        @token Avx512;
        @splat _mm512_set1_epi16 _mm512_set1_epi32 _mm512_set1_epi64;
        shuffle: _mm512_shuffle_epi8;
        xor: _mm512_xor_si512;
        and: _mm512_and_si512;
        or: _mm512_or_si512;
        @interleave
        1: _mm512_unpacklo_epi8 _mm512_unpackhi_epi8;
        2: _mm512_unpacklo_epi16 _mm512_unpackhi_epi16;
        4: _mm512_unpacklo_epi32 _mm512_unpackhi_epi32;
        8: _mm512_unpacklo_epi64 _mm512_unpackhi_epi64;
        @lanes
        add(other: Self => other.0): _mm512_add_epi16 _mm512_add_epi32 _mm512_add_epi64;
        sub(other: Self => other.0): _mm512_sub_epi16 _mm512_sub_epi32 _mm512_sub_epi64;
        shl(amount: u32 => count(amount)): _mm512_sll_epi16 _mm512_sll_epi32 _mm512_sll_epi64;
        shr(amount: u32 => count(amount)): _mm512_srl_epi16 _mm512_srl_epi32 _mm512_srl_epi64;
    }
}

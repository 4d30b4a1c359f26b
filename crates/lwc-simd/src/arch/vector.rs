//! What an instruction set must provide.
#![allow(unsafe_code)]

use super::{Available, backend::Backend};
use crate::spec::scalar::Scalar;
use crate::util::short;
use crate::util::slices::{part, part_mut};

/// The library's unaligned moves are slow with debug assertions, even when optimised. This is not.
#[repr(C, packed)]
struct Unaligned<V>(V);

/// A SIMD register: one or more independent 16-byte *segments*.
///
/// A vector can only be made from an [`Isa`](Self::Isa) token or from another vector, so holding one
/// proves that the processor has the instructions, and every method is safe. A type parameter `T`
/// sets the lane width to `size_of::<T>()` bytes. Lanes are little-endian.
///
/// # Safety
///
/// The type must be just one register, and its token must prove the instruction set.
pub unsafe trait Vector: Copy {
    /// Zero-sized proof that the instruction set is present.
    type Isa: Copy;

    const BACKEND: Backend;
    /// The register's size: 16, 32 or 64.
    const BYTES: usize;
    /// How many such registers there are.
    const REGISTERS: usize;

    /// For 16-, 24-, 32-, 48- and 64-bit words, the most blocks that integer registers do faster than
    /// lanes do. An integer register is slow to rotate a padded word.
    const INTEGER_BLOCKS: [usize; 5] = [2, 0, 2, 0, 2];
    /// For each word size likewise, the most pairs of registers that are faster left unsliced.
    const UNSLICED_PAIRS: [usize; 5] = [4; 5];

    /// The token, if `available` is this back end.
    fn token(available: Available) -> Option<Self::Isa>;

    /// Runs `work`, an `#[inline(always)]` closure over words of type `T`, in a function that has the
    /// instruction set enabled.
    ///
    /// Without `INLINE`, that function is a kernel. With it, the compiler simplifies the function once
    /// and may then copy it into kernels, which builds much faster than forcing it inline would.
    fn enter<const INLINE: bool, T: Scalar, R>(isa: Self::Isa, work: impl FnOnce() -> R) -> R;

    fn isa(self) -> Self::Isa;

    /// `word` in every lane.
    fn splat<T: Scalar>(isa: Self::Isa, word: T) -> Self;

    /// `segment` in every segment.
    fn repeat(isa: Self::Isa, segment: &[u8; 16]) -> Self;

    /// [`repeat`](Self::repeat) for the argument of a [`shuffle`](Self::shuffle) that must stay one
    /// instruction. Compilers replace shuffles that they can see through with slower sequences.
    #[inline(always)]
    fn pattern(isa: Self::Isa, segment: &[u8; 16]) -> Self {
        Self::repeat(isa, segment)
    }

    /// Loads `bytes` into every 64-bit lane, without an arithmetic instruction if that can be done.
    #[inline(always)]
    fn load_repeated(isa: Self::Isa, bytes: &[u8; 8]) -> Self {
        Self::splat(isa, u64::from_le_bytes(*bytes))
    }

    /// Loads the start of `bytes`, which must fill the register.
    #[inline(always)]
    fn load(_: Self::Isa, bytes: &[u8]) -> Self {
        // SAFETY: the slice covers the load, and any bytes make a register once there is a token.
        unsafe { (*part(bytes, 0, size_of::<Self>()).as_ptr().cast::<Unaligned<Self>>()).0 }
    }

    /// Stores to the start of `bytes`, which must hold the register.
    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        // SAFETY: the slice covers the store, and a register is plain bytes.
        unsafe { *part_mut(bytes, 0, size_of::<Self>()).as_mut_ptr().cast() = Unaligned(self) }
    }

    /// Loads a slice that is shorter than the register.
    #[inline(always)]
    fn load_partial(isa: Self::Isa, bytes: &[u8]) -> Self {
        const { assert!(Self::BYTES == 16) };
        Self::repeat(isa, &short::read(bytes).to_le_bytes())
    }

    /// Stores to a slice that is shorter than the register.
    #[inline(always)]
    fn store_partial(self, bytes: &mut [u8]) {
        const { assert!(Self::BYTES == 16) };
        let mut whole = [0; 16];
        self.store(&mut whole);
        short::write(bytes, u128::from_le_bytes(whole));
    }

    /// Loads a slice that fills three quarters of the register, as padded words do.
    #[inline(always)]
    fn load_padded(isa: Self::Isa, bytes: &[u8]) -> Self {
        Self::load_partial(isa, bytes)
    }

    /// Undoes [`load_padded`](Self::load_padded).
    #[inline(always)]
    fn store_padded(self, bytes: &mut [u8]) {
        self.store_partial(bytes);
    }

    /// Moves each run of 12 bytes to the start of a segment.
    #[inline(always)]
    fn spread(self) -> Self {
        const { assert!(Self::BYTES == 16) };
        self
    }

    /// Undoes [`spread`](Self::spread).
    #[inline(always)]
    fn gather(self) -> Self {
        const { assert!(Self::BYTES == 16) };
        self
    }

    /// Byte `i` of each segment becomes its byte `indices[i]`. Indices are below 16.
    fn shuffle(self, indices: Self) -> Self;

    /// Alternates the `BYTES`-byte lanes of both vectors: first those from the low half of each
    /// segment, and then those from the high half.
    fn interleave<const BYTES: usize>(self, other: Self) -> [Self; 2];

    /// All ones in each byte that is equal, and zero in the others.
    fn equal_bytes(self, other: Self) -> Self;

    fn xor(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn add<T: Scalar>(self, other: Self) -> Self;
    fn sub<T: Scalar>(self, other: Self) -> Self;
    fn shl<T: Scalar>(self, amount: u32) -> Self;
    fn shr<T: Scalar>(self, amount: u32) -> Self;

    /// Rotates each lane left. `amount` is neither zero nor the lane's width.
    #[inline(always)]
    fn rol<T: Scalar>(self, amount: u32) -> Self {
        self.shl::<T>(amount).or(self.shr::<T>(8 * size_of::<T>() as u32 - amount))
    }

    /// `self ^ b ^ c`
    #[inline(always)]
    fn xor3(self, b: Self, c: Self) -> Self {
        self.xor(b).xor(c)
    }

    /// `self ^ (b & c)`
    #[inline(always)]
    fn xor_and(self, b: Self, c: Self) -> Self {
        self.xor(b.and(c))
    }

    /// Swaps the bits of `other` under `low` with the bits of `self` that lie `distance` above them.
    /// `low` and `low << distance` together cover every bit.
    #[inline(always)]
    fn exchange_bits(self, other: Self, low: Self, distance: u32) -> [Self; 2] {
        let difference = self.shr::<u64>(distance).xor(other).and(low);
        [self.xor(difference.shl::<u64>(distance)), other.xor(difference)]
    }
}

/// The body of [`Vector::enter`], for the target features that a token proves.
macro_rules! with_features {
    ($inline:ident, $work:ident $(, $features:literal)?) => {{
        #[inline(never)]
        $(#[target_feature(enable = $features)])?
        unsafe fn kernel<V, R>(work: impl FnOnce() -> R) -> R {
            $crate::arch::vector::align_frame::<V>();
            work()
        }
        #[inline]
        $(#[target_feature(enable = $features)])?
        unsafe fn piece<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: the caller holds the token.
        unsafe { if $inline { piece($work) } else { kernel::<Self, _>($work) } }
    }};
}

/// Implements methods of two registers that are one expression each.
macro_rules! binary {
    ($($method:ident$(<$word:ident>)?($a:ident, $b:ident) = $body:expr;)+) => {$(
        #[inline(always)]
        fn $method$(<$word: Scalar>)?(self, $b: Self) -> Self {
            let $a = self;
            $body
        }
    )+};
}

/// Aligns a kernel's frame for registers wider than the stack's own alignment. Otherwise the compiler
/// spills them across cache lines, which can cost a third of the speed.
#[inline(always)]
pub(super) fn align_frame<V>() {
    if const { size_of::<V>() > 16 } {
        let anchor = core::mem::MaybeUninit::<V>::uninit();
        core::hint::black_box(&anchor);
    }
}

/// Runs an expression as a kernel for words of type `$word`: a function of its own, with the
/// instruction set of `V` enabled.
macro_rules! kernel {
    ($isa:expr, $word:ty, $body:expr) => {
        V::enter::<false, $word, _>($isa, $crate::util::unroll::inlined!(move || $body))
    };
}

/// Evaluates an expression that many kernels share. See [`Vector::enter`].
macro_rules! piece {
    ($isa:expr, $body:expr) => {
        V::enter::<true, u64, _>($isa, $crate::util::unroll::inlined!(move || $body))
    };
}
pub(crate) use {binary, kernel, piece, with_features};

/// The entry for words of type `T` in one of [`Vector`]'s tables.
pub(crate) const fn for_word<T: Scalar>(table: [usize; 5]) -> usize {
    table[if T::BYTES < 4 { T::BYTES - 2 } else { T::BYTES / 2 }]
}

//! Instruction sets: one trait for a SIMD register, and one file for each that implements it.

mod available;
pub mod backend;
pub mod vector;

pub use available::Available;

/// `dispatch!(available, in_integers(), |isa: V| in_registers::<V>(isa))` runs the code for a back end.
/// The last argument is compiled once for each register type, as a generic closure would be.
macro_rules! dispatch_among {
    ([$($type:ty),*] $available:expr, $portable:expr, |$isa:ident: $name:ident| $vector:expr) => {{
        let _available = $available;
        $(if let Some($isa) = <$type as $crate::arch::vector::Vector>::token(_available) {
            type $name = $type;
            $vector
        } else)* {
            $portable
        }
    }};
}

cfg_if::cfg_if! {
    // Soft-float targets have the architecture without its registers.
    if #[cfg(target_feature = "sse2")] {
        pub mod x86;
        use x86::has;
        macro_rules! dispatch { ($($all:tt)+) => {{
            use $crate::arch::x86::{avx2::Ymm, avx512::Zmm, ssse3::Xmm};
            $crate::arch::dispatch_among!([Zmm, Ymm, Xmm] $($all)+)
        }} }
    } else if #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))] {
        pub mod neon;
        use neon::has;
        macro_rules! dispatch { ($($all:tt)+) => {{
            use $crate::arch::neon::Quad;
            $crate::arch::dispatch_among!([Quad<true>, Quad<false>] $($all)+)
        }} }
    } else if #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))] {
        pub mod simd128;
        use simd128::has;
        macro_rules! dispatch { ($($all:tt)+) => {
            $crate::arch::dispatch_among!([$crate::arch::simd128::V128] $($all)+)
        } }
    } else {
        fn has(_: backend::Backend) -> bool {
            false
        }
        macro_rules! dispatch { ($($all:tt)+) => { $crate::arch::dispatch_among!([] $($all)+) } }
    }
}
pub(crate) use {dispatch, dispatch_among};

/// Runs `work`, an `#[inline(always)]` closure, where the compiler may turn its loops into the SIMD
/// instructions of the active back end.
#[inline(always)]
pub fn vectorised<R>(work: impl FnOnce() -> R) -> R {
    dispatch!(Available::active(), work(), |isa: V| <V as vector::Vector>::enter::<false, u64, R>(
        isa, work
    ))
}

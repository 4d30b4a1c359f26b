//! Which instruction set the ciphers run on.

use super::Available;
use core::{error::Error, fmt};

/// An instruction set that the ciphers can run on.
///
/// The best one that the processor has is chosen on first use. All give the same bytes.
///
/// ```
/// use lwc_simd::Backend;
///
/// println!("running on {}", Backend::active());
/// for backend in Backend::ALL {
///     match backend.select() {
///         Ok(()) => assert_eq!(Backend::active(), *backend),
///         Err(cause) => println!("skipped: {cause}"),
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// Integer registers, on any processor.
    Portable,
    /// 128-bit x86 registers.
    Ssse3,
    /// 256-bit x86 registers.
    Avx2,
    /// 512-bit x86 registers, with the F, BW and VL extensions, and BMI2.
    Avx512,
    /// 128-bit AArch64 registers.
    Neon,
    /// NEON with the three-way XOR of the SHA3 extension.
    NeonSha3,
    /// 128-bit WebAssembly vectors, in a build with the target feature `simd128`.
    Simd128,
}

impl Backend {
    /// Every back end, whether or not this processor has it. Those of an architecture go slowest first.
    pub const ALL: &'static [Self] = &[
        Self::Portable,
        Self::Ssse3,
        Self::Avx2,
        Self::Avx512,
        Self::Neon,
        Self::NeonSha3,
        Self::Simd128,
    ];

    /// The back end that runs now.
    #[inline]
    pub fn active() -> Self {
        Available::active().backend()
    }

    /// The fastest back end that this processor has.
    pub fn best() -> Self {
        Self::ALL.iter().copied().rfind(|backend| backend.is_available()).unwrap_or(Self::Portable)
    }

    /// Whether this processor, and this build, can run the back end.
    pub fn is_available(self) -> bool {
        self == Self::Portable || super::has(self)
    }

    /// Holds every cipher in the process to this back end. Select [`Backend::best`] to let go.
    ///
    /// # Errors
    ///
    /// If the back end is not available. Nothing changes then.
    pub fn select(self) -> Result<(), BackendUnavailable> {
        if Available::select(self) { Ok(()) } else { Err(BackendUnavailable(self)) }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Portable => "portable",
            Self::Ssse3 => "SSSE3",
            Self::Avx2 => "AVX2",
            Self::Avx512 => "AVX-512",
            Self::Neon => "NEON",
            Self::NeonSha3 => "NEON+SHA3",
            Self::Simd128 => "simd128",
        })
    }
}

/// The processor, or the build's target, lacks the back end that was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BackendUnavailable(pub Backend);

impl fmt::Display for BackendUnavailable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is not available on this processor and target", self.0)
    }
}

impl Error for BackendUnavailable {}

//! The active back end.

use super::{backend::Backend, vector::Vector};
use crate::util::target::MICROCONTROLLER;
#[cfg(target_has_atomic = "8")]
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// The active back end's index in [`Backend::ALL`], or no index at all before it has been detected.
#[cfg(target_has_atomic = "8")]
static ACTIVE: AtomicU8 = AtomicU8::new(u8::MAX);

/// A back end that this processor is known to have. Only this can be turned into a token.
#[derive(Clone, Copy)]
pub struct Available(Backend);

impl Available {
    pub const PORTABLE: Self = Self(Backend::Portable);

    #[inline(always)]
    pub fn active() -> Self {
        #[cfg(target_has_atomic = "8")]
        if !MICROCONTROLLER {
            let active = Backend::ALL.get(usize::from(ACTIVE.load(Relaxed)));
            return active.map_or_else(Self::detect, |&active| Self(active));
        }
        Self::PORTABLE
    }

    #[cold]
    fn detect() -> Self {
        // A back end that another thread selected meanwhile wins.
        #[cfg(target_has_atomic = "8")]
        let _ = ACTIVE.compare_exchange(u8::MAX, index(Backend::best()), Relaxed, Relaxed);
        Self::active()
    }

    /// Makes `backend` the active one if the processor has it, and says whether it does.
    pub fn select(backend: Backend) -> bool {
        #[cfg(target_has_atomic = "8")]
        if backend.is_available() {
            ACTIVE.store(index(backend), Relaxed);
        }
        backend.is_available()
    }

    /// The back end that a token proves.
    #[inline(always)]
    pub fn of<V: Vector>(_: V::Isa) -> Self {
        Self(V::BACKEND)
    }

    #[inline(always)]
    pub fn backend(self) -> Backend {
        self.0
    }

    /// The narrowest registers that come with this back end, which are all that one block needs.
    #[inline(always)]
    pub fn narrowest(self) -> Self {
        if let Backend::Avx2 | Backend::Avx512 = self.0 { Self(Backend::Ssse3) } else { self }
    }
}

fn index(backend: Backend) -> u8 {
    Backend::ALL.iter().position(|&listed| listed == backend).unwrap_or(0) as u8
}

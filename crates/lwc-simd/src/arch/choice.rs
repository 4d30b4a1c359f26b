//! The active back end, on architectures that have more than one.

use crate::Backend;
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// An index into [`Backend::ALL`]. Dispatch relies on it naming only an available back end.
static ACTIVE: AtomicU8 = AtomicU8::new(UNDETECTED);
const UNDETECTED: u8 = u8::MAX;

// A back end is stored as its discriminant and read back as an index. If those differed, dispatch
// could run instructions that the processor lacks.
const _: () = {
    let mut index = 0;
    while index < Backend::ALL.len() {
        assert!(
            Backend::ALL[index] as usize == index,
            "`Backend::ALL` must follow the enum's order"
        );
        index += 1;
    }
};

pub(crate) fn select(backend: Backend) -> bool {
    let available = backend.is_available();
    if available {
        ACTIVE.store(backend as u8, Relaxed);
    }
    available
}

#[inline(always)]
pub(crate) fn active() -> Backend {
    #[cold]
    fn detect() -> Backend {
        // A back end that another thread selected meanwhile wins.
        let _ = ACTIVE.compare_exchange(UNDETECTED, Backend::best() as u8, Relaxed, Relaxed);
        active()
    }
    match Backend::ALL.get(usize::from(ACTIVE.load(Relaxed))) {
        Some(&backend) => backend,
        None => detect(),
    }
}

//! Shares a large buffer among rayon's threads. Only calls named `par_…` come here.

use super::Mode;
use crate::spec::scalar::Scalar;
use crate::util::wipe::{LARGE_FRAME, wiping_stack};
use rayon::prelude::*;

/// Below this many bytes, waking a thread costs more than it saves.
const WORTHWHILE: usize = 2 * 1024 * 1024;

/// Each share is a multiple of this, which is a whole number of blocks of every size.
const STEP: usize = 96 * 1024;

/// Cuts `data` into a share for each thread, and gives `process` each share with the mode at its start.
///
/// If rayon cannot start its threads, this panics before it has changed anything.
pub fn share<T: Scalar, M: Mode<T> + Sync>(
    mode: &M,
    data: &mut [u8],
    process: impl Fn(M, &mut [u8]) + Sync,
) {
    if data.len() < WORTHWHILE {
        return process(*mode, data);
    }
    let size = data.len().div_ceil(rayon::current_num_threads()).next_multiple_of(STEP);
    // A mode may hold a secret, and rayon's own frames are never wiped. So only a reference passes
    // through them, and each thread makes its copy on a part of the stack that it then wipes.
    data.par_chunks_mut(size).enumerate().for_each(|(index, share)| {
        wiping_stack::<LARGE_FRAME, ()>(|| {
            process(mode.after(index * size / (2 * T::BYTES)), share)
        });
    });
}

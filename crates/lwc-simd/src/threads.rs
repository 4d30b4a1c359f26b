//! Shares a large buffer among rayon's threads. Only calls named `par_…` come here.

use crate::{
    Scalar,
    batch::Feed,
    wipe::{LARGE_FRAME, wiping_stack},
};
use rayon::prelude::*;

/// Below this many bytes, waking a thread costs more than it saves.
const WORTHWHILE: usize = 2 * 1024 * 1024;

/// Each share is a multiple of this, which is a whole number of batches of every kernel.
const STEP: usize = 96 * 1024;

/// Cuts `data` into a share for each thread, and gives `process` each share with its own feed.
///
/// If rayon cannot start its threads, this panics before it has changed anything.
pub fn share<T: Scalar, F: Feed<T>>(
    feed: &F,
    data: &mut [u8],
    process: impl Fn(F, &mut [u8]) + Sync,
) {
    if data.len() < WORTHWHILE {
        return process(*feed, data);
    }
    let size = data.len().div_ceil(rayon::current_num_threads()).next_multiple_of(STEP);
    // A feed may be secret, and rayon's own frames are never wiped. So it passes through them only
    // as a reference, and each thread works out its own on a part of the stack that it then wipes.
    data.par_chunks_mut(size).enumerate().for_each(|(index, share)| {
        wiping_stack::<LARGE_FRAME, ()>(|| {
            process(feed.after(index * size / (2 * T::BYTES)), share)
        });
    });
}

#[cfg(test)]
mod tests {
    extern crate std;

    use super::*;
    use crate::batch::Blocks;

    /// The result would be the same if the buffer were not cut at all.
    #[test]
    fn a_large_buffer_is_cut_into_a_share_for_each_thread() {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
        let starts = |len: usize| {
            let mut data = std::vec![0; len];
            pool.install(|| share::<u32, _>(&Blocks, &mut data, |_, share| share[0] += 1));
            std::vec::Vec::from_iter((0..len).filter(|&i| data[i] != 0))
        };
        assert_eq!(starts(WORTHWHILE - 1), [0]);
        assert_eq!(starts(WORTHWHILE), [0, 8 * STEP, 16 * STEP]);
        // The widest batch, of whole words and of padded ones.
        assert_eq!([STEP % 1024, STEP % 768], [0, 0]);
    }
}

//! Shares a large job among rayon's threads.
#![allow(unsafe_code)]

use crate::{
    Scalar,
    batch::{Feed, Job},
};

/// Below this many bytes, waking a thread costs more than it saves.
pub(crate) const WORTHWHILE: usize = 2 * 1024 * 1024;

/// The least that a thread is given: a whole number of batches of every kernel.
const SHARE: usize = 96 * 1024;

struct Share<'a, T, F>(Job<'a, T, F>);

// SAFETY: the only field that is not `Send` is an `InOutBuf`, which stands for a `&mut [u8]` or for
// a `&[u8]` and a `&mut [u8]`.
unsafe impl<T: Sync, F: Send> Send for Share<'_, T, F> {}

impl<'a, T: Scalar, F: Feed<T>> Share<'a, T, F> {
    fn run(mut self, process: fn(&mut Job<'a, T, F>)) {
        let shares = self.0.len() / SHARE;
        if shares < 2 {
            return process(&mut self.0);
        }
        let front = Self(self.0.take(shares / 2 * SHARE));
        rayon::join(move || front.run(process), move || self.run(process));
    }
}

pub(crate) fn share<'a, T: Scalar, F: Feed<T>>(
    job: Job<'a, T, F>,
    process: fn(&mut Job<'a, T, F>),
) {
    Share(job).run(process);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Endian, batch::Blocks};

    /// The result would be the same if the job were not cut at all.
    #[test]
    fn a_job_is_cut_into_shares_and_the_last_takes_the_rest() {
        extern crate std;
        let mut data = std::vec![0; 7 * SHARE + 24];
        let (keys, order) = (&[0u32][..], Endian::Little);
        let job = Job { keys, order, feed: Blocks, data: data.as_mut_slice().into(), floor: 0 };
        share(job, |job| job.data.get_out()[0] += 1);
        let starts = data.iter().enumerate().filter(|&(_, &mark)| mark != 0);
        assert!(starts.eq((0..7).map(|share| (share * SHARE, &1))));
        // The widest batch, of whole words and of padded ones.
        assert_eq!([SHARE % 1024, SHARE % 768], [0, 0]);
    }
}

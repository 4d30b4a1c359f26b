//! The calls that `estimate.py` traces: each family and word size, on each back end, at lengths that
//! begin a kernel's range.

use lwc::{Counting, one_for_each_kernel};
use lwc_simd::Backend;
use std::hint::black_box;

/// Called before and after each call, so that it can be found in a trace.
#[inline(never)]
fn probe_mark() {
    black_box(0);
}

fn main() {
    for entry in one_for_each_kernel() {
        let cipher =
            entry.with_key(&vec![1; entry.key_size]).expect("the key has the right length");
        let iv = vec![2; entry.block_size];
        let pair = 16 / (entry.block_size / 2).next_power_of_two();
        let mut counts = vec![2, 3, 5, 32 * pair];
        counts.extend([1, 2, 3, 4, 5, 6, 7, 8, 12, 16].map(|pairs| pairs * pair + 1));
        counts.sort_unstable();
        counts.dedup();
        for blocks in counts {
            let mut data = vec![3; blocks * entry.block_size];
            for backend in Backend::ALL.iter().filter(|backend| backend.select().is_ok()) {
                println!("{} {blocks} {backend}", entry.name);
                probe_mark();
                cipher.ctr(Counting::HalfLe, &iv, data.as_mut_slice().into());
                probe_mark();
            }
        }
    }
}

//! The best of many short, interleaved runs, which is what survives a noisy machine.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// Something to time on a buffer.
pub type Work<'a> = Box<dyn FnMut(&mut [u8]) + 'a>;

/// Bytes that start on a cache line.
pub struct Buffer(Vec<u8>);

impl Buffer {
    pub fn new(capacity: usize) -> Self {
        Self((0..capacity + 64).map(|i| i as u8).collect())
    }

    pub fn first(&mut self, len: usize) -> &mut [u8] {
        let start = self.0.as_ptr().align_offset(64);
        &mut self.0[start..start + len]
    }
}

/// Nanoseconds a call for each piece of work, spending about `micros` microseconds on each.
pub fn race(data: &mut [u8], micros: u64, works: &mut [Work<'_>]) -> Vec<f64> {
    let calls = (64 * 1024 / (data.len() + 256)).max(1);
    let deadline = Instant::now() + Duration::from_micros(micros) * works.len() as u32;
    let mut best = vec![f64::MAX; works.len()];
    loop {
        for (work, best) in works.iter_mut().zip(&mut best) {
            // A short run is repeated, because the first only fetches its code.
            for _ in 0..if calls > 1 { 3 } else { 1 } {
                let start = Instant::now();
                (0..calls).for_each(|_| work(black_box(data)));
                *best = best.min(start.elapsed().as_nanos() as f64 / calls as f64);
            }
        }
        if Instant::now() > deadline {
            return best;
        }
    }
}

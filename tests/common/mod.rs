//! What the test programs share.
#![allow(dead_code, reason = "each test program uses a part")]

#[path = "../reference/mod.rs"]
pub mod reference;
pub mod stack;
pub mod vectors;

use lwc::Entry;
use lwc_simd::{Backend, Endian};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use reference::Model;
#[allow(unused_imports, reason = "each test program uses a part")]
pub use reference::digits;
use std::io::{Write, stderr};
use std::sync::{Mutex, PoisonError};

/// The most bytes that any kernel takes at once: sixteen of the architecture's widest registers.
pub const WIDEST_BATCH: usize = if cfg!(target_feature = "sse2") { 1024 } else { 256 };

/// Runs `test` on each back end that this processor has, and prints the others as skipped.
pub fn on_each_backend(mut test: impl FnMut(Backend)) {
    // The choice of back end belongs to the whole process, so tests take turns at this lock.
    static REPORTED: Mutex<bool> = Mutex::new(false);
    let mut reported = REPORTED.lock().unwrap_or_else(PoisonError::into_inner);
    let first_call = !std::mem::replace(&mut *reported, true);
    for &backend in Backend::ALL {
        match backend.select() {
            Ok(()) => {
                assert_eq!(Backend::active(), backend);
                test(backend);
            }
            // Not `eprintln!`, which the test harness would swallow.
            Err(cause) if first_call => writeln!(stderr().lock(), "skipped: {cause}").unwrap(),
            Err(_) => {}
        }
    }
}

/// Runs `test` on `cases` values of `strategy`, the same ones on every run.
pub fn for_all<S: Strategy>(cases: u32, strategy: S, test: impl Fn(S::Value)) {
    let seed = RngSeed::Fixed(0x6c_7763);
    let config = Config { cases, rng_seed: seed, failure_persistence: None, ..Config::default() };
    let result = TestRunner::new(config).run(&strategy, |value| {
        test(value);
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
}

/// Exactly `len` random bytes. No shorter or smaller value would explain a failure better.
pub fn bytes(len: usize) -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec(any::<u8>(), len).no_shrink()
}

pub fn model(entry: &Entry, key: &[u8]) -> Model {
    Model::new(entry.family(), entry.block_size, entry.order == Endian::Big, key)
}

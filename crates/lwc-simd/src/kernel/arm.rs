//! One block of 128 bits on a 32-bit Arm.
#![allow(unsafe_code)]

use super::arx::Words;
use crate::spec::{arm::Deferred, family::ArxFamily, scalar::Scalar};
use crate::util::target::UNROLLS_ALL_ROUNDS;
use crate::util::unroll::{each_key, inlined};

/// All the rounds of a family on two words of 64 bits.
#[inline(always)]
pub fn wide_words<const DECRYPT: bool, A: ArxFamily, T: Scalar>(
    keys: &[T],
    [mut x, mut y]: [T; 2],
) -> [T; 2] {
    let round = inlined!(|key: &T| {
        // SAFETY: it is a reference. Only a volatile read always takes both halves in one instruction.
        let key = Deferred::new(unsafe { core::ptr::read_volatile(key) });
        let [new_x, new_y] =
            Words::<A, T, DECRYPT>::round([Deferred::new(x), Deferred::new(y)], key);
        (x, y) = (new_x.settled(), new_y.settled());
    });
    each_key::<DECRYPT, { if UNROLLS_ALL_ROUNDS { 8 } else { 1 } }, T>(keys, round);
    [x, y]
}

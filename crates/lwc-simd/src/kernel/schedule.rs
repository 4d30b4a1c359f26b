//! The loop of every key schedule.

use crate::spec::endian::Endian;
use crate::util::unroll::{inlined, unroll};

/// A key schedule to run. Going forwards it starts at the key. Going back it starts at the last
/// window, written in the form of a key.
#[derive(Clone, Copy)]
pub struct Schedule<'a> {
    pub start: &'a [u8],
    pub order: Endian,
    pub rounds: usize,
}

/// Moves `window` through `rounds` rounds, and shows `visit` each round's number and window.
///
/// `step` is the family's `next_key`, or its `previous_key` when going `BACK`, and takes the
/// round's `constant`. A loop iteration has `UNROLL` steps: if each word is back in its own
/// register after that many, sliding the window costs nothing.
#[inline(always)]
pub fn walk<const BACK: bool, const UNROLL: usize, W, C: Copy>(
    window: &mut [W],
    rounds: usize,
    constant: impl Fn(usize) -> C,
    step: impl Fn(&mut [W], C),
    mut visit: impl FnMut(usize, &[W]),
) {
    let mut one_round = inlined!(|done: usize| {
        let round = if BACK { rounds - 1 - done } else { done };
        let constant = constant(round);
        if BACK {
            step(window, constant);
        }
        visit(round, window);
        if !BACK {
            step(window, constant);
        }
    });
    let odd = if UNROLL == 1 { rounds } else { rounds % UNROLL };
    for done in 0..odd {
        one_round(done);
    }
    let mut done = odd;
    while const { UNROLL > 1 } && done + UNROLL <= rounds {
        unroll!(i < UNROLL => one_round(done + i));
        done += UNROLL;
    }
}

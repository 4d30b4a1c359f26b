//! Loops that unroll in an optimised build, so that arrays of registers stay in registers.
//!
//! Every closure that touches a vector is `inlined!`. One that is not gets compiled without
//! the instruction set, and calls each intrinsic out of line.

use super::target::{MICROCONTROLLER, OPTIMISED, UNROLLS_SMALL_LOOPS};
use core::mem::MaybeUninit;

/// A closure that is always inlined. Do not store one and then pass it on as an `FnOnce`: the
/// compiler would call it through a wrapper that is not inlined.
///
/// An unoptimised build keeps a stack slot for every value that is inlined, so there it is not.
macro_rules! inlined {
    ($closure:expr) => {{
        #[cfg_attr(not(opt_level = "0"), inline(always))]
        $closure
    }};
}
pub(crate) use inlined;

/// Runs an [`inlined!`] closure as a function of its own.
#[inline(never)]
pub fn out_of_line<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// Runs the body for each index below a constant count. Past eight, it stays a loop.
///
/// With `small` before the index, the body is only a few instructions. A build for speed unrolls such
/// a loop by itself, and compiles it much faster than it does eight copies.
macro_rules! unroll {
    (small $index:ident < $count:tt => $body:expr) => {
        $crate::util::unroll::each_index::<$count, true>($crate::util::unroll::inlined!(
            |$index: usize| $body
        ))
    };
    ($index:ident < $count:tt => $body:expr) => {
        $crate::util::unroll::each_index::<$count, false>($crate::util::unroll::inlined!(
            |$index: usize| $body
        ))
    };
}
pub(crate) use unroll;

/// Builds an array, unrolled likewise. The elements may be made in any order.
macro_rules! array {
    (small $index:ident < $count:tt => $element:expr) => {
        $crate::util::unroll::from_indices::<$count, true, _>($crate::util::unroll::inlined!(
            |$index: usize| $element
        ))
    };
    ($index:ident < $count:tt => $element:expr) => {
        $crate::util::unroll::from_indices::<$count, false, _>($crate::util::unroll::inlined!(
            |$index: usize| $element
        ))
    };
}
pub(crate) use array;

#[cfg_attr(not(opt_level = "0"), inline(always))]
pub fn from_indices<const COUNT: usize, const SMALL: bool, T: Copy>(
    mut element: impl FnMut(usize) -> T,
) -> [T; COUNT] {
    if const { MICROCONTROLLER && OPTIMISED } {
        // With no pointer in sight, the compiler keeps narrow words apart instead of packing them.
        let mut elements = [element(COUNT - 1); COUNT];
        unroll!(i < COUNT => if i > 0 { elements[COUNT - 1 - i] = element(COUNT - 1 - i) });
        return elements;
    }
    let mut elements = [MaybeUninit::<T>::uninit(); COUNT];
    each_index::<COUNT, SMALL>(inlined!(|i| elements[i] = MaybeUninit::new(element(i))));
    #[allow(unsafe_code)]
    // SAFETY: the loop wrote each element.
    unsafe {
        *elements.as_ptr().cast()
    }
}

/// The loop behind `unroll!`.
#[inline(always)]
pub fn each_index<const COUNT: usize, const SMALL: bool>(mut body: impl FnMut(usize)) {
    if const { COUNT > 8 || COUNT > 1 && (!OPTIMISED || SMALL && UNROLLS_SMALL_LOOPS) } {
        let mut index = 0;
        while index < COUNT {
            body(index);
            index += 1;
        }
        return;
    }
    macro_rules! copies {
        ($($index:literal)*) => {$(if const { $index < COUNT } { body($index) })*};
    }
    copies!(0 1 2 3 4 5 6 7);
}

/// Calls `round` with each key, backwards to decrypt, `UNROLL` rounds to a loop iteration.
///
/// A round that only moves words about costs no moves if they are home again after `UNROLL` rounds.
#[cfg_attr(not(opt_level = "0"), inline(always))]
pub fn each_key<'a, const DECRYPT: bool, const UNROLL: usize, K>(
    keys: &'a [K],
    mut round: impl FnMut(&'a K),
) {
    if const { UNROLL == 1 || !OPTIMISED } {
        // Plain loops, which are all that a build for size or for debugging should hold.
        if DECRYPT {
            let mut rest = keys;
            while let [earlier @ .., key] = rest {
                round(key);
                rest = earlier;
            }
        } else {
            for key in keys {
                round(key);
            }
        }
        return;
    }
    // The odd rounds come first: after the loop, they made the compiler copy registers inside it.
    if DECRYPT {
        let (runs, odd) = keys.as_chunks::<UNROLL>();
        for key in odd.iter().rev() {
            round(key);
        }
        for run in runs.iter().rev() {
            unroll!(i < UNROLL => round(&run[UNROLL - 1 - i]));
        }
    } else {
        let (odd, runs) = keys.as_rchunks::<UNROLL>();
        for key in odd {
            round(key);
        }
        for run in runs {
            unroll!(i < UNROLL => round(&run[i]));
        }
    }
}

/// [`each_key`] with no loop left, if there are at most 48 keys and the compiler knows how many.
#[inline(always)]
pub fn each_key_unrolled<'a, const DECRYPT: bool, K>(keys: &'a [K], mut round: impl FnMut(&'a K)) {
    if keys.len() > 6 * 8 {
        return each_key::<DECRYPT, 1, K>(keys, round);
    }
    unroll!(i < 6 => unroll!(j < 8 => {
        let step = 8 * i + j;
        if step < keys.len() {
            round(&keys[if DECRYPT { keys.len() - 1 - step } else { step }]);
        }
    }));
}

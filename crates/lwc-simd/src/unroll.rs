//! Loops that are certain to unroll, so that arrays of registers stay in registers.
//!
//! Every closure that touches a vector is `inlined!`. One that is not gets compiled without
//! the instruction set, and calls each intrinsic out of line.

/// A closure that is always inlined, provided that it is called as the kind it is: an `Fn` that is
/// called as an `FnOnce` goes through a shim, which is not.
macro_rules! inlined {
    ($closure:expr) => {{
        #[inline(always)]
        $closure
    }};
}
pub(crate) use inlined;

/// Runs an [`inlined!`] closure as a function of its own.
#[inline(never)]
pub(crate) fn apart<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// Runs the body for each index below a constant count of at most eight.
macro_rules! unroll {
    ($index:ident < $count:tt => $body:expr) => {
        $crate::unroll::each_index::<$count>($crate::unroll::inlined!(|$index: usize| $body))
    };
}
pub(crate) use unroll;

/// `core::array::from_fn`, unrolled likewise.
macro_rules! array {
    ($index:ident < $count:tt => $element:expr) => {
        $crate::unroll::from_indices::<$count, _>($crate::unroll::inlined!(|$index: usize| {
            $element
        }))
    };
}
pub(crate) use array;

#[inline(always)]
pub(crate) fn from_indices<const COUNT: usize, T: Copy>(
    mut element: impl FnMut(usize) -> T,
) -> [T; COUNT] {
    if cfg!(debug_assertions) {
        // One copy of `element`, as in `each_index`: two would double at each level of nesting.
        let mut elements = [None; COUNT];
        unroll!(i < COUNT => elements[i] = Some(element(i)));
        return elements.map(|element| element.expect("the loop filled it"));
    }
    let mut elements = [element(COUNT - 1); COUNT];
    unroll!(i < COUNT => if i > 0 { elements[COUNT - 1 - i] = element(COUNT - 1 - i) });
    elements
}

#[inline(always)]
pub(crate) fn each_index<const COUNT: usize>(mut body: impl FnMut(usize)) {
    const { assert!(COUNT <= 8) };
    // Without optimisation each copy of the body keeps its own stack slots.
    if cfg!(debug_assertions) {
        for index in 0..COUNT {
            body(index);
        }
        return;
    }
    macro_rules! copies {
        ($($index:literal)*) => {$(if const { $index < COUNT } { body($index) })*};
    }
    copies!(0 1 2 3 4 5 6 7);
}

/// Calls `round` with each key, backwards to decrypt, `GROUP` rounds to a loop iteration.
///
/// A round that only moves words about costs no moves if they are home again after `GROUP` rounds.
#[inline(always)]
pub(crate) fn each_key<'a, const DECRYPT: bool, const GROUP: usize, K>(
    keys: &'a [K],
    mut round: impl FnMut(&'a K),
) {
    if GROUP == 1 && usize::BITS < 64 || cfg!(debug_assertions) {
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
        let (groups, odd) = keys.as_chunks::<GROUP>();
        for key in odd.iter().rev() {
            round(key);
        }
        for group in groups.iter().rev() {
            unroll!(i < GROUP => round(&group[GROUP - 1 - i]));
        }
    } else {
        let (odd, groups) = keys.as_rchunks::<GROUP>();
        for key in odd {
            round(key);
        }
        for group in groups {
            unroll!(i < GROUP => round(&group[i]));
        }
    }
}

/// [`each_key`] with no loop left, if there are at most 48 keys and the compiler knows how many.
#[inline(always)]
pub(crate) fn each_key_unrolled<'a, const DECRYPT: bool, K>(
    keys: &'a [K],
    mut round: impl FnMut(&'a K),
) {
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

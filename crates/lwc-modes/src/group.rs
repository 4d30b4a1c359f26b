//! Operations on a group of blocks in word form, which the modes on the SIMD kernels share.
//!
//! An unoptimised build keeps a stack slot for every value that is inlined, so there they are not.

use lwc_simd::{AddWord, Scalar, Word, mode::Layout};

/// The same block in every place of the group.
#[cfg_attr(not(opt_level = "0"), inline(always))]
pub fn splat<T: Scalar, L: Layout<T>>(layout: L, [x, y]: [T; 2]) -> [L::Words; 2] {
    [layout.splat(x), layout.splat(y)]
}

#[cfg_attr(not(opt_level = "0"), inline(always))]
pub fn xor<W: Word>([a, b]: [W; 2], [c, d]: [W; 2]) -> [W; 2] {
    [a.xor(c), b.xor(d)]
}

/// XORs `change` into the blocks for which `chosen` is all ones.
#[cfg_attr(not(opt_level = "0"), inline(always))]
pub fn xor_where<W: Word>([a, b]: [W; 2], change: [W; 2], chosen: W) -> [W; 2] {
    [a.xor_and(change[0], chosen), b.xor_and(change[1], chosen)]
}

/// All ones for each of `numbers` that has this bit, and zero for the others.
#[cfg_attr(not(opt_level = "0"), inline(always))]
pub fn where_set<T: Scalar, L: Layout<T>>(layout: L, numbers: L::Words, bit: u32) -> L::Words {
    layout.splat(T::default()).sub(numbers.ror(bit).and(layout.splat(T::from_u64(1))))
}

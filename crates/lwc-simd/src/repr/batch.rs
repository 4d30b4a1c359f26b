//! Moves a *batch* of up to `N` groups between memory and registers.
//!
//! An array stays in registers only if every index is a constant, so each group has a test of its own.

use super::layout::Layout;
use crate::spec::scalar::Scalar;
use crate::util::slices::{part, part_mut, section};
use crate::util::target::OPTIMISED;
use crate::util::unroll::{array, inlined, unroll};
use cipher::InOutBuf;

/// `N` groups in the layout `L`.
pub type Batch<T, L, const N: usize> = [[<L as Layout<T>>::Words; 2]; N];

/// Every layout can move batches.
pub trait Batches<T: Scalar>: Layout<T> {
    /// Reads blocks. Those past the end of `input` get any value.
    #[cfg_attr(not(opt_level = "0"), inline(always))]
    fn read_batch<const N: usize>(self, input: &[u8]) -> Batch<T, Self, N> {
        let (len, size) = (input.len(), Self::BYTES);
        if const { has_full_path(N) } && len >= N * size {
            return self.read_full_batch(input);
        }
        let last = match part(input, len - len % size, len % size) {
            [] => [self.splat(T::default()); 2],
            rest => self.read(rest),
        };
        let whole = inlined!(|i: usize| self.read(part(input, i * size, size)));
        array!(i < N => if holds_group(len, i, size) { whole(i) } else { last })
    }

    #[cfg_attr(not(opt_level = "0"), inline(always))]
    fn read_full_batch<const N: usize>(self, input: &[u8]) -> Batch<T, Self, N> {
        let input = part(input, 0, N * Self::BYTES);
        array!(i < N => self.read(part(input, i * Self::BYTES, Self::BYTES)))
    }

    #[cfg_attr(not(opt_level = "0"), inline(always))]
    fn write_full_batch<const N: usize>(self, batch: Batch<T, Self, N>, output: &mut [u8]) {
        let output = part_mut(output, 0, N * Self::BYTES);
        unroll!(i < N => self.write(batch[i], part_mut(output, i * Self::BYTES, Self::BYTES)));
    }

    /// Writes as many blocks as `data` holds, or with `XOR` XORs their bytes into it.
    #[cfg_attr(not(opt_level = "0"), inline(always))]
    fn put_batch<const XOR: bool, const N: usize>(
        self,
        batch: &Batch<T, Self, N>,
        mut data: InOutBuf<'_, '_, u8>,
    ) {
        let (len, size, mut last) = (data.len(), Self::BYTES, batch[0]);
        let mut put = inlined!(|words, start: usize, len: usize| {
            let Some(mut group) = section(&mut data, start, len) else { return };
            if XOR { self.xor_into(words, group) } else { self.write(words, group.get_out()) }
        });
        if const { has_full_path(N) } && len >= N * size {
            return unroll!(i < N => put(batch[i], i * size, size));
        }
        unroll!(i < N => if holds_group(len, i, size) {
            put(batch[i], i * size, size);
        } else if len > i * size {
            last = batch[i];
        });
        if len % size != 0 {
            put(last, len - len % size, len % size);
        }
    }
}

impl<T: Scalar, L: Layout<T>> Batches<T> for L {}

/// Whether a full batch gets code with no test for each group. Eight such tests can cost 15%.
const fn has_full_path(groups: usize) -> bool {
    groups == 8 && OPTIMISED
}

/// Whether `len` bytes hold all of group `i`. The second test follows from the first, but in a loop
/// the compiler needs it to drop the bounds check, and with that a panic.
#[inline(always)]
fn holds_group(len: usize, i: usize, size: usize) -> bool {
    len >= (i + 1) * size && len - i * size >= size
}

//! A message on its way through the kernels, and the loop that feeds a kernel its batches.

use super::buffered::{AnyMode, Job};
use super::{Layout, counter::Counter};
use crate::arch::Available;
use crate::arch::vector::{Vector, kernel};
use crate::repr::batch::{Batch, Batches};
use crate::repr::{lanes::Pair, layout::Integers, pairs::Pairs};
use crate::spec::{endian::Endian, scalar::Scalar};
use crate::util::unroll::{array, inlined, out_of_line, unroll};
use crate::util::{slices::split_up_to, wipe::wiping_stack};
use cipher::InOutBuf;

/// Where a kernel's blocks come from, and where they go.
///
/// Any mode can pass its words through a buffer. That costs a tenth of the speed, and more on short
/// messages, so plain blocks and counters go straight between the caller's data and the registers.
#[derive(Clone, Copy)]
pub enum Feed<'a, T> {
    Blocks,
    /// For encryption only.
    Counter(Counter<T>),
    /// A mode, and the number of the data's first block. The mode calls the kernel back with `Words`.
    Mode(&'a dyn AnyMode<T>, usize),
    /// The data is a mode's buffer of groups.
    Words,
}

/// Kernels borrow a message and take bytes off its front. Copying it would stall on recent stores.
pub struct Message<'a, T> {
    pub keys: &'a [T],
    pub order: Endian,
    pub feed: Feed<'a, T>,
    pub data: InOutBuf<'a, 'a, u8>,
    /// The running kernel stops when at most this many bytes are left, for a narrower one.
    pub leftover: usize,
}

/// All the rounds under some keys, on a batch of `N` groups `G`. The number is how many of the groups
/// hold blocks, and the others may be skipped.
pub trait AllRounds<T, G, const N: usize>: Fn(&[T], &mut [G; N], usize) + Copy {}

impl<T, G, const N: usize, F: Fn(&[T], &mut [G; N], usize) + Copy> AllRounds<T, G, N> for F {}

impl<'a, T: Scalar> Message<'a, T> {
    /// Runs `rounds` on batches of `N` pairs of registers, until at most `leftover` bytes are left.
    #[inline(always)]
    pub fn in_pairs<const DECRYPT: bool, const N: usize, V: Vector>(
        &mut self,
        isa: V::Isa,
        leftover: usize,
        rounds: impl AllRounds<T, Pair<T, V>, N>,
    ) {
        self.offer::<N, Pairs<T, V>>(Available::of::<V>(isa), leftover, move |this| {
            kernel!(isa, T, this.drive::<DECRYPT, N, _>(Pairs::new(isa, this.order), &rounds))
        });
    }

    /// Likewise on batches of `N` blocks in integers.
    #[inline(always)]
    pub fn in_integers<const DECRYPT: bool, const N: usize>(
        &mut self,
        leftover: usize,
        rounds: impl AllRounds<T, [T; 2], N>,
    ) {
        self.offer::<N, Integers>(Available::PORTABLE, leftover, move |this| {
            out_of_line(
                inlined!(move || this.drive::<DECRYPT, N, _>(Integers(this.order), &rounds)),
            )
        });
    }

    /// Runs `rounds` on the whole message, if it is a counter's and fits in one batch.
    #[inline(always)]
    pub fn in_one_counter_batch<const N: usize, V: Vector>(
        &mut self,
        isa: V::Isa,
        rounds: impl AllRounds<T, Pair<T, V>, N>,
    ) {
        if matches!(self.feed, Feed::Counter(_)) && self.data.len() <= N * Pairs::<T, V>::BYTES {
            kernel!(isa, T, {
                let (layout, data) = (Pairs::<T, V>::new(isa, self.order), self.take(usize::MAX));
                let Feed::Counter(counter) = &self.feed else { return };
                let mut words = counter.groups(layout);
                rounds(&[], &mut words, data.len().div_ceil(Pairs::<T, V>::BYTES));
                layout.put_batch::<true, N>(&words, data);
            });
        }
    }

    /// Gives the message to `kernel`, directly or by way of its mode.
    #[inline(always)]
    fn offer<const N: usize, L: Layout<T>>(
        &mut self,
        available: Available,
        leftover: usize,
        kernel: impl Fn(&mut Message<'_, T>) + Copy,
    ) {
        let len = self.data.len();
        if len <= leftover {
            return;
        }
        let Feed::Mode(mode, first_block) = self.feed else {
            self.leftover = leftover;
            return kernel(self);
        };
        let last_batch = len % (N * L::BYTES);
        let mut data = self.take(if last_batch <= leftover { len - last_batch } else { len });
        self.feed = Feed::Mode(mode, first_block + data.len() / (2 * T::BYTES));
        let (keys, order, data) = (self.keys, self.order, data.reborrow());
        let kernel = &move |batch: &mut Message<T>| wiping_stack::<0, ()>(|| kernel(batch));
        mode.run_any(&mut Job { available, keys, order, first_block, data, groups: N, kernel });
    }

    #[inline(always)]
    fn take(&mut self, len: usize) -> InOutBuf<'a, 'a, u8> {
        let all = core::mem::replace(&mut self.data, (&mut [][..]).into());
        let taken;
        (taken, self.data) = split_up_to(all, len);
        taken
    }

    /// The body of a kernel.
    #[inline(always)]
    fn drive<const DECRYPT: bool, const N: usize, L: Layout<T>>(
        &mut self,
        layout: L,
        rounds: &impl AllRounds<T, [L::Words; 2], N>,
    ) {
        // A padded word takes more bytes in a mode's buffer than in a message.
        let (is_words, word_bytes) = (matches!(self.feed, Feed::Words), size_of::<[L::Words; 2]>());
        while self.data.len() > self.leftover {
            let mut data = self.take(N * if is_words { word_bytes } else { L::BYTES });
            let mut words: Batch<T, L, N> = match &mut self.feed {
                Feed::Counter(counter) if !DECRYPT => {
                    core::mem::replace(counter, counter.plus((N * L::BLOCKS) as u128))
                        .groups(layout)
                }
                Feed::Words => {
                    let (buffer, zero) = (as_groups(data.get_out()), layout.splat(T::default()));
                    array!(small i < N => if i < buffer.len() { buffer[i] } else { [zero; 2] })
                }
                _ => layout.read_batch(data.get_in()),
            };
            let len = data.len();
            let groups = if is_words { len / word_bytes } else { len.div_ceil(L::BYTES) };
            rounds(self.keys, &mut words, groups);
            match self.feed {
                Feed::Counter(_) if !DECRYPT => layout.put_batch::<true, N>(&words, data),
                Feed::Words => {
                    let buffer = as_groups(data.get_out());
                    unroll!(small i < N => if i < buffer.len() { buffer[i] = words[i] });
                }
                _ => layout.put_batch::<false, N>(&words, data),
            }
        }
    }
}

/// The groups in the buffer of a [`Feed::Words`].
#[inline(always)]
#[allow(unsafe_code)]
fn as_groups<W>(bytes: &mut [u8]) -> &mut [[W; 2]] {
    let len = bytes.len() / size_of::<[W; 2]>();
    // SAFETY: the buffer is aligned for any register. `drive` runs on integers, or on registers whose
    // token it was given, and any bytes make those.
    unsafe { &mut *core::ptr::slice_from_raw_parts_mut(bytes.as_mut_ptr().cast(), len) }
}

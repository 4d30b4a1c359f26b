//! Where any mode meets any kernel: a buffer of words that one fills and drains, and the other encrypts.
//!
//! Each side is compiled without knowing the other, so they call each other through `dyn`.

use super::message::{Feed, Message};
use super::{Driver, Layout, Mode};
use crate::arch::vector::{Vector, kernel};
use crate::arch::{Available, dispatch};
use crate::repr::{layout::Integers, pairs::Pairs};
use crate::spec::{endian::Endian, scalar::Scalar};
use crate::util::unroll::{inlined, out_of_line, unroll};
use crate::util::{
    list::Room,
    slices::{section, split_up_to},
    wipe::{MODE_FRAMES, wiping_stack},
};
use cipher::InOutBuf;
use core::{marker::PhantomData, ptr::slice_from_raw_parts_mut};

/// What a kernel's caller needs of a mode, in a form that can be `dyn`.
pub trait AnyMode<T> {
    fn run_any(&self, job: &mut Job<'_, T>);
}

impl<T: Scalar, M: Mode<T>> AnyMode<T> for M {
    fn run_any(&self, job: &mut Job<'_, T>) {
        self.run_job(job);
    }
}

/// A part of a message, and the kernel that the cipher has chosen for it.
pub struct Job<'a, T> {
    pub(super) available: Available,
    pub(super) keys: &'a [T],
    pub(super) order: Endian,
    pub(super) first_block: usize,
    pub(super) data: InOutBuf<'a, 'a, u8>,
    /// The most groups that the kernel takes at once.
    pub(super) groups: usize,
    pub(super) kernel: &'a dyn Fn(&mut Message<'_, T>),
}

/// Runs `mode` on `job`, in the layout that the job's kernel takes.
#[inline(always)]
pub fn run_job<T: Scalar>(mode: &impl Mode<T>, job: &mut Job<'_, T>) {
    let order = job.order;
    wiping_stack::<MODE_FRAMES, ()>(inlined!(move || dispatch!(
        job.available,
        out_of_line(inlined!(move || Buffered::<64, _, _>::run(mode, Integers(order), job))),
        |isa: V| kernel!(
            isa,
            u64,
            Buffered::<8, _, _>::run(mode, Pairs::<T, V>::new(isa, order), job)
        )
    )));
}

/// A whole number of batches, for a kernel that takes one, two or four blocks in integers.
const INTEGER_GROUPS: usize = 32;

/// `ROOM` is the most groups that any kernel takes in the layout `L`.
struct Buffered<'j, 'a, const ROOM: usize, T, L>(&'j mut Job<'a, T>, PhantomData<L>);

impl<const ROOM: usize, T: Scalar, L: Layout<T>> Buffered<'_, '_, ROOM, T, L> {
    #[inline(always)]
    fn run(mode: &impl Mode<T>, layout: L, job: &mut Job<'_, T>) {
        mode.after(job.first_block).run(layout, Buffered::<ROOM, T, L>(job, PhantomData));
    }

    /// Calls `body` with each group's number and bytes. Whole groups go first, so that the compiler
    /// knows their length.
    #[inline(always)]
    fn each(mut data: InOutBuf<'_, '_, u8>, mut body: impl FnMut(usize, InOutBuf<'_, '_, u8>)) {
        let (whole, odd) = (data.len() / L::BYTES, data.len() % L::BYTES);
        let mut group = inlined!(|i: usize, len: usize| {
            let Some(bytes) = section(&mut data, i * L::BYTES, len) else { return };
            body(i, bytes);
        });
        match const { ROOM > 8 } {
            true => (0..whole).for_each(inlined!(|i| group(i, L::BYTES))),
            false => unroll!(i < ROOM => group(i, L::BYTES)),
        }
        if odd != 0 {
            group(whole, odd);
        }
    }
}

impl<const ROOM: usize, T: Scalar, L: Layout<T>> Driver<L::Words> for Buffered<'_, '_, ROOM, T, L> {
    #[inline(always)]
    fn each_group<Kept: Copy>(
        self,
        mut fill: impl FnMut(&[u8]) -> ([L::Words; 2], Kept),
        mut drain: impl FnMut([L::Words; 2], Kept, InOutBuf<'_, '_, u8>),
    ) {
        let &mut Job { keys, order, groups, kernel, .. } = self.0;
        let (mut batch_room, mut kept_room) = (Room::<_, ROOM>::new(), Room::<_, ROOM>::new());
        // In integers a batch is so small that calling the kernel for each would cost a tenth.
        let groups_at_once =
            if ROOM > 8 && groups <= 4 { INTEGER_GROUPS } else { groups.min(ROOM) };
        let mut rest = self.0.data.reborrow();
        while !rest.is_empty() {
            let mut data;
            (data, rest) = split_up_to(rest, groups_at_once * L::BYTES);
            let (mut batch, mut kept) = (batch_room.list(), kept_room.list());
            let fill_group = inlined!(|_, group: InOutBuf<'_, '_, u8>| {
                let (words, keep) = fill(group.get_in());
                batch.push(words);
                kept.push(keep);
            });
            Self::each(data.reborrow(), fill_group);

            let (batch, kept) = (batch.into_items(), kept.into_items());
            let bytes =
                slice_from_raw_parts_mut(batch.as_mut_ptr().cast::<u8>(), size_of_val(batch));
            #[allow(unsafe_code)]
            // SAFETY: `run_job` picks words that are integers or registers, which are plain bytes.
            let words = unsafe { &mut *bytes }.into();
            kernel(&mut Message { keys, order, feed: Feed::Words, data: words, leftover: 0 });

            let drain_group = inlined!(|i: usize, group: InOutBuf<'_, '_, u8>| if i < kept.len()
                && i < batch.len()
            {
                drain(batch[i], kept[i], group);
            });
            Self::each(data, drain_group);
        }
    }
}

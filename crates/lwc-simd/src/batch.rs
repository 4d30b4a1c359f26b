//! The drivers that cut a buffer into batches, whatever the cipher and the mode.

use crate::{
    Endian, Scalar,
    arch::Vector,
    layout::{Layout, Words},
    slices::split_up_to,
    unroll::{apart, array, inlined, unroll},
    wipe::wiping_stack,
};
use cipher::InOutBuf;

/// Where blocks come from and where results go: the part of a kernel that is the mode.
///
/// Each method works at the start of the bytes that it is given, which may end early.
pub trait Feed<T: Scalar>: Copy + Sync {
    /// The feed for the data that lies `blocks` further on.
    fn after(self, blocks: usize) -> Self;

    fn read_block(self, order: Endian, input: &[u8]) -> [T; 2];

    fn write_block(self, order: Endian, block: [T; 2], data: InOutBuf<'_, '_, u8>);

    /// Two registers for the feed to carry from each batch to the next, if it needs them.
    #[inline(always)]
    fn first_lanes<V: Vector>(self, layout: Layout<T, V>) -> [V; 2] {
        [V::splat(layout.isa, T::default()); 2]
    }

    /// Makes up to `N` pairs of registers, passes them through `rounds`, and writes the result.
    fn batch<V: Vector, const N: usize>(
        self,
        layout: Layout<T, V>,
        lanes: &mut [V; 2],
        data: InOutBuf<'_, '_, u8>,
        rounds: &impl Fn(Words<V, N>) -> Words<V, N>,
    );
}

/// Whole blocks, read from the input and stored to the output.
#[derive(Clone, Copy)]
pub struct Blocks;

impl<T: Scalar> Feed<T> for Blocks {
    #[inline(always)]
    fn after(self, _: usize) -> Self {
        self
    }

    #[inline(always)]
    fn read_block(self, order: Endian, input: &[u8]) -> [T; 2] {
        if input.len() >= 2 * T::BYTES { order.read_block(input) } else { [T::default(); 2] }
    }

    #[inline(always)]
    fn write_block(self, order: Endian, block: [T; 2], mut data: InOutBuf<'_, '_, u8>) {
        if data.len() >= 2 * T::BYTES {
            order.write_block(block, data.get_out());
        }
    }

    #[inline(always)]
    fn batch<V: Vector, const N: usize>(
        self,
        layout: Layout<T, V>,
        _: &mut [V; 2],
        data: InOutBuf<'_, '_, u8>,
        rounds: &impl Fn(Words<V, N>) -> Words<V, N>,
    ) {
        let words = rounds(layout.step(inlined!(|| layout.read(data.get_in()))));
        layout.step(inlined!(|| layout.write::<false, N>(words, data)));
    }
}

/// A buffer, and all that a kernel needs to process it.
///
/// The byte order and the round count are values, so variants with one word size share kernels.
/// Kernels borrow the job and eat it from the front: copying it would stall on the stores that made it.
pub struct Job<'a, T, F> {
    pub keys: &'a [T],
    pub order: Endian,
    pub feed: F,
    pub data: InOutBuf<'a, 'a, u8>,
    /// The kernel that is running stops when this many bytes or fewer are left for a narrower one.
    pub floor: usize,
}

impl<'a, T: Scalar, F: Feed<T>> Job<'a, T, F> {
    pub const BLOCK: usize = 2 * T::BYTES;

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.data.len()
    }

    /// Removes and returns the first `bytes` bytes, or all that are left. A cut falls between blocks.
    #[inline(always)]
    pub fn take(&mut self, bytes: usize) -> Self {
        let data = core::mem::replace(&mut self.data, InOutBuf::from(&mut [][..]));
        let (front, back) = split_up_to(data, bytes);
        let taken = Self { data: front, ..*self };
        (self.feed, self.data) = (self.feed.after(bytes / Self::BLOCK), back);
        taken
    }

    /// Runs an [`inlined!`](crate::unroll::inlined) kernel as a function of its own, unless `floor`
    /// bytes or fewer are left.
    #[inline(always)]
    pub fn scalar_kernel(&mut self, floor: usize, kernel: impl Fn(&mut Self)) {
        if self.len() > floor {
            self.floor = floor;
            apart(inlined!(move || kernel(self)));
        }
    }

    /// Likewise, with the instruction set of `V` enabled.
    #[inline(always)]
    pub fn vector_kernel<V: Vector>(
        &mut self,
        isa: V::Isa,
        floor: usize,
        kernel: impl Fn(&mut Self),
    ) {
        if self.len() > floor {
            self.floor = floor;
            V::enter::<T, ()>(isa, inlined!(move || kernel(self)));
        }
    }

    /// Likewise, for a kernel that puts keys on the stack.
    #[inline(always)]
    pub fn wide_kernel<V: Vector>(
        &mut self,
        isa: V::Isa,
        floor: usize,
        kernel: impl Fn(&mut Self),
    ) {
        if self.len() > floor {
            wiping_stack::<{ 7 * 1024 }, ()>(inlined!(
                move || self.vector_kernel::<V>(isa, floor, kernel)
            ));
        }
    }

    /// Passes `N` blocks at a time through `rounds`, in integer registers.
    #[inline(always)]
    pub fn drive_scalars<const N: usize>(&mut self, rounds: impl Fn([[T; 2]; N]) -> [[T; 2]; N]) {
        while self.len() > self.floor {
            let blocks = rounds(array!(i < N => {
                let input = self.data.get_in().get(i * Self::BLOCK..).unwrap_or_default();
                self.feed.after(i).read_block(self.order, input)
            }));
            let Self { order, feed, mut data, .. } = self.take(N * Self::BLOCK);
            unroll!(i < N => if data.len() > i * Self::BLOCK {
                let (_, rest) = split_up_to(data.reborrow(), i * Self::BLOCK);
                feed.after(i).write_block(order, blocks[i], rest);
            });
        }
    }

    /// Likewise in vector registers, `N` pairs of them at a time.
    #[inline(always)]
    pub fn drive_vectors<V: Vector, const N: usize>(
        &mut self,
        isa: V::Isa,
        rounds: impl Fn(Words<V, N>) -> Words<V, N>,
    ) {
        let layout = Layout::new(isa, self.order);
        let mut lanes = layout.step(inlined!(|| self.feed.first_lanes(layout)));
        let rounds = inlined!(|words| layout.step(inlined!(|| rounds(words))));
        while self.len() > self.floor {
            let Self { feed, data, .. } = self.take(N * Layout::<T, V>::PAIR_BYTES);
            feed.batch(layout, &mut lanes, data, &rounds);
        }
    }
}

//! Engines: for each kind of family, which word type runs a message of a given length.

mod and_rx;
mod arx;
mod fused;
mod nibblewise;
mod of_words;
mod parked;
#[cfg(test)]
mod tests;

pub use and_rx::AndRx;
pub use arx::Arx;
pub use fused::Schedule;
pub use nibblewise::Nibblewise;
pub use of_words::WordEngine;

use crate::{
    Endian, Scalar,
    arch::{self, Task, Vector},
    batch::{Feed, Job},
    key_per_lane::KeyPerLane,
    unroll::inlined,
    wipe::{LARGE_FRAME, SMALL_FRAME, wiping_stack},
};
use cipher::array::ArraySize;
use core::marker::PhantomData;

/// The sizes of key that an engine has room for.
pub struct KeyBytes {
    pub least: usize,
    pub most: usize,
    pub step: usize,
}

/// Runs a family on words of type `T`.
pub trait Engine<T: Scalar>: KeyPerLane + 'static {
    const KEY_BYTES: KeyBytes;

    /// Walks the key schedule, and shows `visit` each round's number and key.
    ///
    /// Going forwards `start` is the key, and `end` gets the last window, in the form of a key. From
    /// there the walk can go `BACK`.
    fn walk<const BACK: bool>(
        start: &[u8],
        order: Endian,
        rounds: usize,
        end: Option<&mut [u8]>,
        visit: impl FnMut(usize, T),
    );

    /// All the rounds on one block, each with its key as a [`walk`](Self::walk) comes to it.
    fn on_the_fly<const DECRYPT: bool>(
        start: &[u8],
        order: Endian,
        rounds: usize,
        block: [T; 2],
    ) -> [T; 2];

    /// Likewise on a whole job, which has no keys, if it is so short that this beats expanding them.
    /// Any other job is left as it was.
    #[inline(always)]
    fn fused<const DECRYPT: bool, F: Feed<T>, V: Vector>(
        _: V::Isa,
        _: &Schedule<'_, impl ArraySize>,
        _: &mut Job<'_, T, F>,
    ) {
    }

    /// All the rounds on one block, with the least latency.
    fn block<const DECRYPT: bool>(keys: &[T], block: [T; 2]) -> [T; 2];

    /// Does the job in integer registers.
    fn portable<const DECRYPT: bool, F: Feed<T>>(job: &mut Job<'_, T, F>);

    /// Does the job with vector registers at hand.
    fn vector<const DECRYPT: bool, F: Feed<T>, V: Vector>(isa: V::Isa, job: &mut Job<'_, T, F>);
}

/// Does the job on the active back end.
#[inline(always)]
pub(crate) fn run<const DECRYPT: bool, E: Engine<T>, T: Scalar, F: Feed<T>>(
    mut job: Job<'_, T, F>,
) {
    if job.len() <= Job::<T, F>::BLOCK {
        let keys = job.keys;
        let rounds = inlined!(|[block]: [_; 1]| [E::block::<DECRYPT>(keys, block)]);
        return wiping_stack::<SMALL_FRAME, ()>(inlined!(|| job.drive_scalars(rounds)));
    }
    dispatch::<DECRYPT, E, T, F>(&mut job);
}

#[inline(never)]
fn dispatch<const DECRYPT: bool, E: Engine<T>, T: Scalar, F: Feed<T>>(job: &mut Job<'_, T, F>) {
    let batches = Batches::<DECRYPT, E, T, F>(job, PhantomData);
    wiping_stack::<LARGE_FRAME, ()>(inlined!(|| arch::dispatch(batches)));
}

struct Batches<'j, 'a, const DECRYPT: bool, E, T, F>(&'j mut Job<'a, T, F>, PhantomData<E>);

impl<const DECRYPT: bool, E: Engine<T>, T: Scalar, F: Feed<T>> Task
    for Batches<'_, '_, DECRYPT, E, T, F>
{
    type Output = ();

    #[inline(always)]
    fn portable(self) {
        E::portable::<DECRYPT, F>(self.0);
    }

    #[inline(always)]
    fn vector<V: Vector>(self, isa: V::Isa) {
        E::vector::<DECRYPT, F, V>(isa, self.0);
    }
}

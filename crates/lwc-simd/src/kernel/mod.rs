//! Kernels run a family's rounds on a batch of words. An engine picks the kernels for a message.

mod and_rx;
#[cfg(shifts_operands)]
mod arm;
mod arx;
#[cfg(target_arch = "avr")]
pub mod avr;
pub mod columns;
pub mod key_per_lane;
mod nibblewise;
mod parked;
mod register_rows;
mod schedule;
mod two_words;

pub use and_rx::AndRx;
pub use arx::Arx;
pub use nibblewise::Nibblewise;

use crate::arch::vector::Vector;
use crate::mode::message::Message;
use crate::spec::scalar::Scalar;
use cipher::array::{Array, ArraySize};
use key_per_lane::KeyPerLane;
pub use schedule::Schedule;

/// Runs one kind of family on words of type `T`.
pub trait Engine<T: Scalar>: KeyPerLane<T> + 'static {
    /// The fewest and the most bytes in a key, and the step between the sizes.
    const KEY_BYTES: (usize, usize, usize);

    /// Whether its kernels keep nearly everything in registers, and so leave little stack to wipe.
    const SPILLS_LITTLE: bool = false;

    /// Runs the key schedule, shows `visit` each round's number and key, and leaves the window that
    /// it ends with in `end`.
    fn round_keys<const BACK: bool>(
        of: Schedule,
        end: Option<&mut [u8]>,
        visit: impl FnMut(usize, T),
    );

    /// All the rounds on one block, with the least latency.
    #[cfg(not(target_arch = "avr"))]
    fn block<const DECRYPT: bool>(keys: &[T], block: [T; 2]) -> [T; 2];

    #[cfg(target_arch = "avr")]
    #[inline(always)]
    fn block<const DECRYPT: bool>(keys: &[T], block: [T; 2]) -> [T; 2] {
        Self::block_from::<DECRYPT, false>(avr::Keys::in_ram(keys), block)
    }

    /// Likewise, with the round keys in RAM or in flash.
    #[cfg(target_arch = "avr")]
    fn block_from<const DECRYPT: bool, const IN_FLASH: bool>(
        keys: avr::Keys<T, DECRYPT, IN_FLASH>,
        block: [T; 2],
    ) -> [T; 2];

    /// Likewise, with each round key made just before its round.
    fn block_on_the_fly<const DECRYPT: bool>(schedule: Schedule, block: [T; 2]) -> [T; 2];

    /// Does a whole message, on the active back end.
    fn message<const DECRYPT: bool>(message: &mut Message<T>);

    /// Encrypts a message with the key schedule running beside the rounds, if it is so short that
    /// this beats storing the round keys. Any other message is left as it was.
    fn fused<K: ArraySize, V: Vector>(_: V::Isa, _: &Array<u8, K>, _: usize, _: &mut Message<T>) {}
}

/// If one of the `$widths` below `N` holds `$groups` groups, cuts `$batch` down to the first that
/// does, runs `$rounds` on it, and returns.
macro_rules! by_width {
    ($batch:ident[..$groups:ident] in [$($width:literal)+], $rounds:expr) => {$(
        if const { $width < N } && $groups <= $width
            && let Some($batch) = $batch.first_chunk_mut::<$width>()
        {
            return inlined!(|| $rounds)();
        }
    )+};
}
use by_width;

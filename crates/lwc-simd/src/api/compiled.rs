//! The functions that a cipher's own crate compiles, as tables of pointers.
//!
//! A program then builds quickly, and runs at full speed even if it is not optimised itself. There is
//! a table for each way to hold a key, so that the linker drops those that a program does not use.
//! Where a table has two of a function, the first encrypts and the second decrypts.

#![allow(missing_docs, reason = "only `variants!` names them")]
#![allow(clippy::type_complexity, reason = "each field is a function's signature")]

use super::variant::{KeyOf, RoundKeys, Variant, schedule};
use super::{block_cipher::expand, hazmat::key_per_block, lane_keys, on_the_fly};
use crate::arch::Available;
use crate::kernel::{Engine, key_per_lane::LaneBatch};
use crate::mode::message::Message;
use crate::spec::endian::{Be, Endian, Le};
use crate::spec::scalar::Scalar;
use crate::util::wipe::{BATCH_FRAMES, MEDIUM_FRAME, wiping_stack};

/// A block's words. Unlike an array, a tuple is passed and returned in registers.
type Xy<P> = (<P as Variant>::Word, <P as Variant>::Word);

pub struct StoredKeyKernels<P: Variant> {
    /// For each [`Endian`].
    pub(super) expand: [fn(&KeyOf<P>) -> RoundKeys<P>; 2],
    pub(super) block: [fn(&RoundKeys<P>, Xy<P>) -> Xy<P>; 2],
    pub(super) message: [fn(&mut Message<P::Word>); 2],
}

impl<P: Variant> StoredKeyKernels<P> {
    pub const NEW: Self = Self {
        expand: [expand::<false, P, Le>, expand::<false, P, Be>],
        block: [Self::block::<false>, Self::block::<true>],
        message: [message::<false, _, P::Engine>, message::<true, _, P::Engine>],
    };

    fn block<const DECRYPT: bool>(keys: &RoundKeys<P>, (x, y): Xy<P>) -> Xy<P> {
        wiping_stack::<0, _>(|| P::Engine::block::<DECRYPT>(keys, [x, y]).into())
    }
}

/// It names the engine and not the variant, so variants with one word size share their kernels.
#[inline(never)]
pub(super) fn message<const DECRYPT: bool, T: Scalar, E: Engine<T>>(message: &mut Message<T>) {
    let run = || E::message::<DECRYPT>(message);
    if const { E::SPILLS_LITTLE } {
        wiping_stack::<MEDIUM_FRAME, ()>(run);
    } else {
        wiping_stack::<BATCH_FRAMES, ()>(run);
    }
}

pub struct OnTheFlyKernels<P: Variant> {
    pub(super) last_window: fn(&KeyOf<P>, Endian) -> KeyOf<P>,
    pub(super) block: [fn(&KeyOf<P>, Endian, Xy<P>) -> Xy<P>; 2],
    pub(super) message: [fn(&KeyOf<P>, &mut Message<P::Word>); 2],
}

impl<P: Variant> OnTheFlyKernels<P> {
    pub const NEW: Self = Self {
        last_window: on_the_fly::last_window::<P>,
        block: [Self::block::<false>, Self::block::<true>],
        message: [on_the_fly::message::<false, P>, on_the_fly::message::<true, P>],
    };

    fn block<const DECRYPT: bool>(start: &KeyOf<P>, order: Endian, (x, y): Xy<P>) -> Xy<P> {
        let block = || P::Engine::block_on_the_fly::<DECRYPT>(schedule::<P>(start, order), [x, y]);
        wiping_stack::<0, _>(|| block().into())
    }
}

pub struct LaneKeyKernels<P: Variant> {
    pub(super) each: [fn(Endian, usize, &[KeyOf<P>], &mut [u8]); 2],
    pub(super) prepare: fn(Available, Endian, &mut [u8]),
    pub(super) encrypt: fn(Available, &mut LaneBatch),
    /// Only OCB needs this, so only a 128-bit block has it.
    pub(super) decrypt: Option<fn(Available, &mut LaneBatch)>,
}

impl<P: Variant> LaneKeyKernels<P> {
    pub const NEW: Self = Self {
        each: [key_per_block::each::<false, P>, key_per_block::each::<true, P>],
        prepare: lane_keys::prepare::<P>,
        encrypt: lane_keys::run::<false, P>,
        decrypt: if P::Word::BYTES == 8 { Some(lane_keys::run::<true, P>) } else { None },
    };
}

//! The machinery under the lwc ciphers: abstract words, and the kernels that run rounds on them.
//!
//! To encrypt, depend on `lwc-speck`, `lwc-simon`, `lwc-simeck` or `lwc-twine`. They re-export
//! [`Backend`], [`OnTheFly`] and [`OnTheFlyDecrypt`], the items here that most programs need.
//!
//! To write a cipher, start at [`family`]. To write a mode of operation, start at [`mode`].

#![no_std]
#![cfg_attr(
    not(any(
        target_feature = "sse2",
        all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
        target_feature = "simd128",
    )),
    allow(unused, reason = "nothing reaches the vector kernels")
)]
// Every compiler that can build for AVR is a nightly one.
#![cfg_attr(target_arch = "avr", feature(asm_experimental_arch))]

// The layers, lowest first. Each imports only from those before it, which `.ci/layers` checks.
mod util;

mod spec;

mod arch;

mod repr;

pub mod mode;

mod kernel;

mod api;

pub use api::block_cipher::Cipher;
pub use api::for_modes::{BatchDecrypt, BatchEncrypt};
pub use api::in_flash::InFlash;
pub use api::on_the_fly::{OnTheFly, OnTheFlyDecrypt, Unexpanded};
pub use api::{hazmat, lane_keys::BatchKeys, variant::Variant};
pub use arch::backend::{Backend, BackendUnavailable};
pub use cipher;
pub use kernel::{AndRx, Arx, Nibblewise};
pub use mode::counter::Counter;
pub use spec::endian::{Be, ByteOrder, Endian, Le};
pub use spec::family;
pub use spec::scalar::{Scalar, U24, U48};
pub use spec::word::{AddWord, Nibble, Row, Sbox, Wire, Word};

/// What the other lwc crates share with this one. Any release may change it.
#[doc(hidden)]
pub mod internal {
    pub use crate::api::compiled::{LaneKeyKernels, OnTheFlyKernels, StoredKeyKernels};
    pub use crate::api::erased::{BlockSwaps, Erased};
    pub use crate::api::lane_keys::{LaneKeys, LaneRoom};
    pub use crate::arch::vectorised;
    #[cfg(feature = "rayon")]
    pub use crate::mode::threads::share;
    pub use crate::repr::layout::Integers;
    pub use crate::spec::word::row_source;
    pub use crate::util::short::{read as read_short, write as write_short};
    pub use crate::util::slices::{split_up_to, xor_bytes, zeros};
    pub use crate::util::target::{MICROCONTROLLER, opaque_on_avr};
    pub use crate::util::unroll::each_index;
    pub use crate::util::wipe::{
        BATCH_FRAMES, LARGE_FRAME, MEDIUM_FRAME, WIPES, WipedWhole, ZeroizeOnDrop, wipe,
        wiping_stack,
    };
}

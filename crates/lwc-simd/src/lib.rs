//! The machinery under the lwc ciphers: abstract words, SIMD lanes and batch drivers.
//!
//! To encrypt, depend on `lwc-speck`, `lwc-simon`, `lwc-simeck` or `lwc-twine`. They re-export
//! [`Backend`], [`OnTheFly`] and [`OnTheFlyDecrypt`], the items here that most programs need.
//!
//! A cipher crate writes its round once, over a [`Word`] or a [`Row`], by implementing one of the
//! traits in [`family`]. It then lists its [`Variant`]s, and [`Cipher`] turns each into a type with
//! the RustCrypto traits that runs that round on integers, SIMD lanes or bit slices.

#![no_std]
#![cfg_attr(
    not(any(
        all(target_arch = "x86_64", target_feature = "sse2"),
        all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
        target_feature = "simd128",
    )),
    allow(dead_code, reason = "nothing reaches the vector kernels")
)]
// Every compiler that can build for AVR is a nightly one.
#![cfg_attr(target_arch = "avr", feature(asm_experimental_arch))]

mod arch;
mod backend;
mod batch;
mod block_cipher;
mod counter;
mod direction;
mod endian;
mod engine;
pub mod family;
mod for_modes;
pub mod hazmat;
mod key_per_lane;
mod layout;
mod on_the_fly;
mod scratch;
mod slices;
#[cfg(feature = "rayon")]
mod threads;
mod tweak;
mod unroll;
mod variant;
mod wipe;
mod words;

pub use backend::{Backend, BackendUnavailable};
pub use block_cipher::Cipher;
pub use cipher;
pub use counter::Counter;
pub use endian::{Be, ByteOrder, Endian, Le};
pub use engine::{AndRx, Arx, Nibblewise};
pub use for_modes::{BatchDecrypt, BatchEncrypt, FullRounds};
pub use key_per_lane::{BatchKeys, KeyLanes};
pub use on_the_fly::{OnTheFly, OnTheFlyDecrypt, Unexpanded};
pub use tweak::{FieldWord, Tweak};
pub use variant::Variant;
pub use words::{AddWord, Nibble, Row, Sbox, Scalar, U24, U48, Word, row_source};

/// What `lwc-modes` shares with this crate, and is not for users.
#[doc(hidden)]
pub mod internal {
    pub use crate::counter::addend;
    pub use crate::slices::{split_up_to, xor_bytes};
    #[cfg(feature = "rayon")]
    pub use crate::threads::share;
    pub use crate::tweak::field_taps;
    pub use crate::wipe::{LARGE_FRAME, Wiped, ZeroizeOnDrop, wipe, wiping_stack};
}

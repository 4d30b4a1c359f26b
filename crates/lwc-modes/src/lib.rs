//! Modes of operation for the lwc block ciphers, at every block size, on their SIMD kernels.
//!
//! ```
//! use lwc_modes::{CtrLe, cipher::StreamCipher};
//! use lwc_speck::Speck128_128;
//!
//! let key = [0x42; 16].into();
//! let nonce = 1.into(); // the message's number: never use one twice under a key
//! let mut message = *b"attack at dawn";
//!
//! CtrLe::<Speck128_128>::from_nonce(&key, &nonce).apply_keystream(&mut message);
//! assert_ne!(&message, b"attack at dawn");
//! CtrLe::<Speck128_128>::from_nonce(&key, &nonce).apply_keystream(&mut message);
//! assert_eq!(&message, b"attack at dawn");
//! ```
//!
//! Counter mode hides a message but does not detect changes to it: [`Eax`] does both. See [`Ctr`]
//! for the data limit and the errors.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;

mod ctr;
mod data_limit;
mod eax;
mod field;
pub mod flavor;
mod full_rounds;
mod ids;
mod nonce;
#[cfg(feature = "rand_core")]
mod rng;
mod verdict;
mod wiped;
mod xts;

pub use aead;
pub use ctr::{Ctr, CtrBe, CtrHalfLe, CtrLe};
pub use eax::{Eax, Packet, PacketError, TagSize};
pub use field::FieldWord;
pub use full_rounds::FullRounds;
pub use ids::{Id, IdWord, IntegerCipher, OutOfRange, Permutation, UnsupportedRange};
pub use lwc_simd::{BatchDecrypt, BatchEncrypt, BatchKeys, cipher};
pub use nonce::{CtrNonce, Nonce, NoncesSpent};
pub use xts::{Xts, XtsError};
#[cfg(feature = "rand_core")]
pub use {rand_core, rng::CtrRng};

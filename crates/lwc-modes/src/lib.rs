//! Modes of operation for the lwc block ciphers, at every block size, on their SIMD kernels.
//!
//! | job | start at |
//! | --- | --- |
//! | packets between a device and a gateway, with no nonces to keep | [`link`] |
//! | files and firmware images | [`image`] |
//! | sealing under nonces of your own | [`Ocb`], or [`Eax`] for a 64-bit block |
//! | a key for each device or purpose | [`derive_key`] |
//! | IDs that show neither order nor count | [`Ids`] |
//! | disk sectors | [`Xts`] |
//! | a stream that another program defines, with no check for changes | [`Ctr`] |

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod batch;
mod cmac;
mod ctr;
mod data_limit;
mod derive;
mod eax;
mod field;
pub mod flavor;
mod full_rounds;
mod group;
mod ids;
pub mod image;
#[doc(hidden)]
pub mod internal;
pub mod link;
mod nonce;
mod ocb;
#[cfg(feature = "rand_core")]
mod rng;
mod tag;
mod value;
mod verdict;
mod wiped;
mod xts;

pub use aead;
pub use batch::PacketError;
pub use ctr::{Ctr, CtrBe, CtrHalfLe, CtrLe};
pub use derive::{derive_bytes, derive_key};
pub use eax::{Eax, Packet};
pub use field::FieldWord;
pub use full_rounds::FullRounds;
pub use ids::{
    Id, IdWord, Ids, IdsError, IntegerCipher, OutOfRange, Permutation, UnsupportedRange,
};
pub use lwc_simd::{BatchDecrypt, BatchEncrypt, BatchKeys, cipher};
pub use nonce::{CtrNonce, Nonce, NoncesSpent};
pub use ocb::{Ocb, OcbNonceSize, WideBlock};
pub use tag::TagSize;
pub use xts::{Xts, XtsError};
#[cfg(feature = "rand_core")]
pub use {rand_core, rng::CtrRng};

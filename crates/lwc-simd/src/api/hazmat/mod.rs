//! For research: any number of rounds, round keys read out and supplied, blocks as words, a
//! different key for each block, and other rotation amounts.
//!
//! **A cipher with fewer rounds, or with round keys of your choosing, protects nothing.**
//!
//! ```
//! use lwc_speck::hazmat::Rounds;
//! use lwc_speck::{Speck32_64, cipher::KeyInit};
//!
//! let cipher = Speck32_64::new(&0x1918_1110_0908_0100_u64.to_le_bytes().into());
//! let keys = cipher.round_keys();
//! assert_eq!(keys[..2], [0x0100, 0x1512]);
//!
//! // The paper's vector, stopping after five rounds.
//! let middle = Rounds::<Speck32_64>::new(&keys[..5]).encrypt_words([0x6574, 0x694c]);
//! assert_eq!(Rounds::<Speck32_64>::new(&keys[5..]).encrypt_words(middle), [0xa868, 0x42f2]);
//! ```
//!
//! A word is a `u16`, [`U24`], `u32`, [`U48`] or `u64`. [`Scalar`] converts each to and from `u64`.

mod columns;
pub(super) mod key_per_block;
mod rounds;
mod words;

pub use crate::repr::column::Column;
pub use crate::spec::scalar::{Scalar, U24, U48};
pub use columns::Columns;
pub use key_per_block::{BatchError, KeyPerBlock};
pub use rounds::Rounds;

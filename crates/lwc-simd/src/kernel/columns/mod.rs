//! Kernels for research, on words that lie in columns. Every block has round keys of its own.
//!
//! They are generic, so only a program that uses them compiles them.

mod nibblewise;
mod two_words;

use crate::repr::column::Column;
use crate::spec::{family::Rotations, scalar::Scalar};
use cipher::array::ArraySize;

/// What an engine does with columns. With no `rotations` it has the variant's own, and is faster.
pub trait InColumns<T: Scalar> {
    /// The variant's own rotation amounts.
    fn rotations() -> &'static [u32];

    /// The bits in each word of a key of so many bytes.
    fn key_word_bits(key_bytes: usize) -> u32;

    /// Fills the first round keys. The key has `K` bytes, and its words are in the papers' order.
    fn expand<K: ArraySize>(
        rotations: Option<Rotations>,
        key: &[Column],
        round_keys: &mut [Column],
    );

    /// Runs a round for each key, or undoes them. `are_last` says whether they end the cipher.
    fn rounds<const DECRYPT: bool>(
        rotations: Option<Rotations>,
        keys: &[Column],
        are_last: bool,
        block: &mut [Column; 2],
    );
}

//! A mask that a kernel has XORed into a row. Running a round on masks shows where they end up.

use super::byte_row::ByteRow;
use crate::arch::vector::Vector;
use crate::spec::word::{Row, Sbox};

#[derive(Clone, Copy)]
pub struct Mask<V> {
    pub row: ByteRow<V>,
    /// Whether the mask is exactly the round's key.
    is_key: bool,
    /// Whether every S-box on the way here took a row whose mask was the key. If a family substitutes
    /// any other row, its rounds cannot run on masked rows.
    pub is_sound: bool,
}

impl<V: Vector> Mask<V> {
    #[inline(always)]
    pub fn key(isa: V::Isa, key: u32) -> Self {
        Self { row: ByteRow(ByteRow::<V>::key(isa, key)), is_key: true, is_sound: true }
    }

    /// The same mask in another round, where it is no longer the key.
    #[inline(always)]
    pub fn stale(self) -> Self {
        Self { is_key: false, ..self }
    }
}

impl<S: Sbox, V: Vector> Row<S> for Mask<V> {
    type Key = ();

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        let is_sound = self.is_sound && other.is_sound;
        Self { row: Row::<S>::xor(self.row, other.row), is_key: false, is_sound }
    }

    /// The mask is the key that the S-box needs, so the output is the true one and has no mask.
    #[inline(always)]
    fn substitute(self, (): ()) -> Self {
        Self { is_sound: self.is_sound && self.is_key, ..Self::key(self.row.0.isa(), 0).stale() }
    }

    #[inline(always)]
    fn permute<const SOURCES: u32>(self) -> Self {
        Self { row: Row::<S>::permute::<SOURCES>(self.row), ..self.stale() }
    }
}

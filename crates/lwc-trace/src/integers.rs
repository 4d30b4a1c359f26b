//! The machine that computes.

use crate::Machine;

/// A [`Machine`] whose cells are numbers.
///
/// It is for test vectors: its S-box is a table in memory, so keep secrets away from it.
#[derive(Clone, Copy, Debug)]
pub struct Integers {
    /// Bits in a cell.
    pub bits: u32,
}

impl Integers {
    /// The cells of a big-endian block or key.
    pub fn cells(self, bytes: &[u8]) -> Vec<u64> {
        let nibbles: Vec<u8> = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]).collect();
        let cell = |nibbles: &[u8]| nibbles.iter().fold(0, |cell, &low| cell << 4 | u64::from(low));
        nibbles.chunks(self.bits as usize / 4).map(cell).collect()
    }

    /// Undoes [`cells`](Self::cells).
    pub fn bytes(self, cells: &[u64]) -> Vec<u8> {
        let split =
            |&cell: &u64| (0..self.bits / 4).rev().map(move |i| (cell >> (4 * i)) as u8 & 15);
        let nibbles: Vec<u8> = cells.iter().flat_map(split).collect();
        nibbles.chunks(2).map(|pair| pair[0] << 4 | pair[1]).collect()
    }

    fn wrap(self, value: u64) -> u64 {
        value & u64::MAX >> (64 - self.bits)
    }
}

impl Machine for Integers {
    type Cell = u64;

    fn xor(&mut self, a: &u64, b: &u64) -> u64 {
        a ^ b
    }

    fn and(&mut self, a: &u64, b: &u64) -> u64 {
        a & b
    }

    fn rol(&mut self, a: &u64, amount: u32) -> u64 {
        self.wrap(a << amount | a.unbounded_shr(self.bits - amount))
    }

    fn add(&mut self, a: &u64, b: &u64) -> u64 {
        self.wrap(a.wrapping_add(*b))
    }

    fn sub(&mut self, a: &u64, b: &u64) -> u64 {
        self.wrap(a.wrapping_sub(*b))
    }

    fn substitute(&mut self, a: &u64, table: &[u8; 16]) -> u64 {
        table[*a as usize].into()
    }
}

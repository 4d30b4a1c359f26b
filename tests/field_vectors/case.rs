//! One row, with its columns named and decoded.

use crate::common::vectors::Row;
use cipher::{Array, array::ArraySize};
use lwc::Keyed;

pub struct Case<'a> {
    pub row: &'a Row,
    pub cipher: &'a str,
    pub mode: &'a str,
    pub order: &'a str,
    pub key: Vec<u8>,
    pub iv: Vec<u8>,
    pub plaintext: Vec<u8>,
    /// The tag is at its end, in a mode that has one.
    pub ciphertext: Vec<u8>,
    pub associated_data: Vec<u8>,
}

impl<'a> Case<'a> {
    pub fn new(row: &'a Row) -> Self {
        let [cipher, mode, order] = [0, 1, 2].map(|column| row.text(column));
        let [key, iv, plaintext, ciphertext, associated_data] =
            [3, 4, 5, 6, 7].map(|column| row.bytes(column));
        Self { row, cipher, mode, order, key, iv, plaintext, ciphertext, associated_data }
    }

    /// The row's cipher under the row's key. Fails unless the byte order is `le` or `be`.
    pub fn keyed(&self) -> Box<dyn Keyed> {
        let cipher = self.row.entry().with_key(&self.key);
        cipher.unwrap_or_else(|_| panic!("the key of {} has the wrong length", self.row))
    }

    /// One of this row's values as an array, whose length the caller's types decide.
    pub fn array<N: ArraySize>(&self, bytes: &[u8]) -> Array<u8, N> {
        let array = bytes.try_into();
        array.unwrap_or_else(|_| panic!("{} needs {} bytes in {bytes:02x?}", self.row, N::USIZE))
    }

    /// Checks that each function turns its side of the row into the other side.
    pub fn assert_both_ways(
        &self,
        encrypt: impl FnOnce(&mut Vec<u8>),
        decrypt: impl FnOnce(&mut Vec<u8>),
    ) {
        let mut data = self.plaintext.clone();
        encrypt(&mut data);
        assert_eq!(data, self.ciphertext, "encrypting {}", self.row);
        decrypt(&mut data);
        assert_eq!(data, self.plaintext, "decrypting {}", self.row);
    }

    pub fn unknown(&self) -> ! {
        let Self { row, cipher, mode, order, .. } = self;
        panic!("{row}: no check for {cipher} in mode {mode} and byte order {order}")
    }
}

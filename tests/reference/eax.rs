//! EAX as its paper states it, over the plain model.

use super::{Model, xor};

impl Model {
    pub(super) fn double(&self, block: &[u8]) -> Vec<u8> {
        let next = |i: usize| block.get(i + 1).map_or(0, |byte| byte >> 7);
        let mut doubled: Vec<u8> = (0..block.len()).map(|i| block[i] << 1 | next(i)).collect();
        if block[0] >= 0x80 {
            doubled[block.len() - 1] ^= if self.block_size == 8 { 0x1b } else { 0x87 };
        }
        doubled
    }

    /// CMAC of a message that is not empty.
    pub fn cmac(&self, message: &[u8]) -> Vec<u8> {
        let (size, zero) = (self.block_size, vec![0; self.block_size]);
        let mut message = message.to_vec();
        let mut subkey = self.double(&self.ecb(&zero));
        if !message.len().is_multiple_of(size) {
            message.push(0x80);
            message.resize(message.len().next_multiple_of(size), 0);
            subkey = self.double(&subkey);
        }
        let last = message.len() - size;
        let masked = [&message[..last], &xor(&message[last..], &subkey)].concat();
        self.cbc(&zero, &masked).split_off(last)
    }

    fn omac(&self, number: u8, data: &[u8]) -> Vec<u8> {
        self.cmac(&[&vec![0; self.block_size - 1][..], &[number], data].concat())
    }

    /// The ciphertext, followed by a tag of one block.
    pub fn eax(&self, nonce: &[u8], associated_data: &[u8], message: &[u8]) -> Vec<u8> {
        let (counter, digits) = (self.omac(0, nonce), Vec::from_iter((0..self.block_size).rev()));
        let ciphertext = self.ctr(&digits, &counter, 0, message);
        let tag = xor(&xor(&counter, &self.omac(1, associated_data)), &self.omac(2, &ciphertext));
        [ciphertext, tag].concat()
    }

    /// The nonce of one block whose keystream starts at `counter`, given the inverse of the cipher.
    pub fn eax_nonce_for(&self, counter: &[u8], decrypt: impl Fn(&[u8]) -> Vec<u8>) -> Vec<u8> {
        let encrypted_zero = self.ecb(&vec![0; self.block_size]);
        xor(&xor(&decrypt(counter), &encrypted_zero), &self.double(&encrypted_zero))
    }
}

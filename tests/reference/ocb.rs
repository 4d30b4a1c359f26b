//! OCB as RFC 7253 states it, over the plain model.

use super::{Model, xor};

/// Fewer than 16 bytes, followed by a one bit and enough zeros to fill a block.
fn padded(tail: &[u8]) -> Vec<u8> {
    [tail, &[0x80], &vec![0; 15 - tail.len()]].concat()
}

/// The whole blocks of `data`, and the rest.
fn blocks_and_tail(data: &[u8]) -> (Vec<&[u8]>, &[u8]) {
    let (whole, tail) = data.split_at(data.len() / 16 * 16);
    (whole.chunks(16).collect(), tail)
}

impl Model {
    /// The RFC's `L_*` after no doubling, `L_$` after one, and `L_i` after `i + 2`.
    fn ocb_mask(&self, doublings: u32) -> Vec<u8> {
        (0..doublings).fold(self.ecb(&[0; 16]), |mask, _| self.double(&mask))
    }

    /// The offset of the block at `index`, from zero, given that of the block before it.
    fn next_offset(&self, offset: &[u8], index: usize) -> Vec<u8> {
        xor(offset, &self.ocb_mask((index + 1).trailing_zeros() + 2))
    }

    fn first_offset(&self, tag_len: usize, nonce: &[u8]) -> Vec<u8> {
        let mut top = [&vec![0; 15 - nonce.len()][..], &[1], nonce].concat();
        top[0] |= (8 * tag_len % 128 * 2) as u8;
        let bottom = usize::from(top[15] & 63);
        top[15] &= !63;
        let top = self.ecb(&top);
        let stretch = [&top[..], &xor(&top[..8], &top[1..9])].concat();
        let bit = |i: usize| stretch[i / 8] >> (7 - i % 8) & 1;
        (0..16).map(|i| (0..8).fold(0, |byte, j| byte << 1 | bit(bottom + 8 * i + j))).collect()
    }

    fn ocb_hash(&self, associated_data: &[u8]) -> Vec<u8> {
        let (blocks, tail) = blocks_and_tail(associated_data);
        let (mut offset, mut sum) = (vec![0; 16], vec![0; 16]);
        for (index, block) in blocks.into_iter().enumerate() {
            offset = self.next_offset(&offset, index);
            sum = xor(&sum, &self.ecb(&xor(block, &offset)));
        }
        if !tail.is_empty() {
            offset = xor(&offset, &self.ocb_mask(0));
            sum = xor(&sum, &self.ecb(&xor(&padded(tail), &offset)));
        }
        sum
    }

    /// Passes each whole block through `cipher` between its offsets, and masks the rest. Returns
    /// the result and the last offset.
    fn ocb_pass(
        &self,
        mut offset: Vec<u8>,
        input: &[u8],
        cipher: fn(&Self, &[u8]) -> Vec<u8>,
    ) -> (Vec<u8>, Vec<u8>) {
        let (blocks, tail) = blocks_and_tail(input);
        let mut output = vec![];
        for (index, block) in blocks.into_iter().enumerate() {
            offset = self.next_offset(&offset, index);
            output.extend(xor(&cipher(self, &xor(block, &offset)), &offset));
        }
        if !tail.is_empty() {
            offset = xor(&offset, &self.ocb_mask(0));
            output.extend(xor(tail, &self.ecb(&offset)));
        }
        (output, offset)
    }

    /// The ciphertext, followed by a tag of `tag_len` bytes.
    pub fn ocb(
        &self,
        tag_len: usize,
        nonce: &[u8],
        associated_data: &[u8],
        message: &[u8],
    ) -> Vec<u8> {
        let offset = self.first_offset(tag_len, nonce);
        let (ciphertext, offset) = self.ocb_pass(offset, message, Self::encrypt_block);
        let (blocks, tail) = blocks_and_tail(message);
        let mut checksum = blocks.into_iter().fold(vec![0; 16], |sum, block| xor(&sum, block));
        if !tail.is_empty() {
            checksum = xor(&checksum, &padded(tail));
        }
        let tag = self.ecb(&xor(&xor(&checksum, &offset), &self.ocb_mask(1)));
        let tag = xor(&tag, &self.ocb_hash(associated_data));
        [&ciphertext[..], &tag[..tag_len]].concat()
    }

    /// The one message that has this ciphertext. Sealing it again shows whether a tag is right.
    pub fn ocb_unchecked_message(
        &self,
        tag_len: usize,
        nonce: &[u8],
        ciphertext: &[u8],
    ) -> Vec<u8> {
        self.ocb_pass(self.first_offset(tag_len, nonce), ciphertext, Self::decrypt_block).0
    }
}

//! NIST SP 800-108 in counter mode, with CMAC over the plain model.

use super::Model;

impl Model {
    pub fn derive(&self, label: &[u8], context: &[u8], len: usize) -> Vec<u8> {
        let bits = (8 * len as u32).to_be_bytes();
        let block = |i: u32| self.cmac(&[&i.to_be_bytes(), label, &[0], context, &bits].concat());
        (1..).flat_map(block).take(len).collect()
    }

    /// The same cipher under another key.
    pub fn with_key(&self, key: &[u8]) -> Self {
        Self::new(&self.family, self.block_size, self.big_endian, key)
    }
}

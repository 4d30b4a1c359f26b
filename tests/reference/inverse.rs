//! The plain model run backwards, for every family but TWINE.

use super::Model;

impl Model {
    fn undo_round(&self, x: u64, y: u64, key: u64) -> (u64, u64) {
        if self.family == "Speck" {
            let (a, b) = if self.block_size == 4 { (7, 2) } else { (8, 3) };
            let y = self.ror(x ^ y, b);
            (self.rol(self.mask((x ^ key).wrapping_sub(y)), a), y)
        } else {
            // A Feistel round is its own inverse once the halves are swapped.
            let (y, x) = self.round(y, x, key);
            (x, y)
        }
    }

    pub(super) fn decrypt_block(&self, block: &[u8]) -> Vec<u8> {
        assert_ne!(self.family, "Twine");
        let words = self.words(block);
        let start = (words[1], words[0]);
        let (x, y) = self.round_keys.iter().rfold(start, |(x, y), &key| self.undo_round(x, y, key));
        let mut bytes = [y, x].map(|word| word.to_le_bytes()[..block.len() / 2].to_vec()).concat();
        if self.big_endian {
            bytes.reverse();
        }
        bytes
    }
}

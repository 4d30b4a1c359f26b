//! NOR flash in memory, whose power can be cut at any byte of a write or an erase.

use super::ERASED;
use embedded_storage::nor_flash::{self, ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};
use fastrand::Rng;

/// Small, so that a few saves fill a page.
pub const PAGE_BYTES: usize = 64;

/// Three pages, written and read `WORD` bytes at a time. It panics on what real flash forbids.
#[derive(Clone)]
pub struct MockFlash<const WORD: usize> {
    pub bytes: [u8; 3 * PAGE_BYTES],
    /// How many more bytes can be written or erased before the power fails.
    pub steps_left: usize,
    /// Whether writes claim success and change nothing.
    pub is_worn_out: bool,
    pub erases: usize,
    pub random: Rng,
}

impl<const WORD: usize> MockFlash<WORD> {
    pub fn erased() -> Self {
        let (bytes, random) = ([ERASED; 3 * PAGE_BYTES], Rng::with_seed(1));
        Self { bytes, steps_left: usize::MAX, is_worn_out: false, erases: 0, random }
    }

    /// Gives the bytes from `offset` their new values. If the power fails, it leaves some bits as they
    /// were: either from that byte on, or anywhere, as in a chip that works on all of them at once.
    fn change(&mut self, offset: u32, new: &[u8]) -> Result<(), NorFlashErrorKind> {
        let (cut, total) = (self.steps_left, new.len());
        self.steps_left = cut.saturating_sub(total);
        let is_in_order = self.random.bool();
        for (step, (byte, new)) in self.bytes[offset as usize..].iter_mut().zip(new).enumerate() {
            let changed_bits = if cut >= total || (is_in_order && step < cut) {
                0xff
            } else if is_in_order {
                if step == cut { self.random.u8(..) } else { 0 }
            } else {
                (0..8).map(|bit| u8::from(self.random.usize(..total) < cut) << bit).sum()
            };
            *byte ^= (*byte ^ new) & changed_bits;
        }
        if cut > total { Ok(()) } else { Err(NorFlashErrorKind::Other) }
    }
}

impl<const WORD: usize> ErrorType for MockFlash<WORD> {
    type Error = NorFlashErrorKind;
}

impl<const WORD: usize> ReadNorFlash for MockFlash<WORD> {
    const READ_SIZE: usize = WORD;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        nor_flash::check_read(self, offset, bytes.len()).unwrap();
        bytes.copy_from_slice(&self.bytes[offset as usize..][..bytes.len()]);
        Ok(())
    }

    fn capacity(&self) -> usize {
        self.bytes.len()
    }
}

impl<const WORD: usize> NorFlash for MockFlash<WORD> {
    const WRITE_SIZE: usize = WORD;
    const ERASE_SIZE: usize = PAGE_BYTES;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        nor_flash::check_erase(self, from, to).unwrap();
        self.erases += 1;
        self.change(from, &vec![ERASED; (to - from) as usize])
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        nor_flash::check_write(self, offset, bytes.len()).unwrap();
        let old = &self.bytes[offset as usize..][..bytes.len()];
        assert!(old.iter().all(|&byte| byte == ERASED), "a word was written twice");
        if self.is_worn_out { Ok(()) } else { self.change(offset, bytes) }
    }
}

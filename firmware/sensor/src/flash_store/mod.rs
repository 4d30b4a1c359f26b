//! The link's count of epochs, in two pages of NOR flash. The power may fail at any moment.
//!
//! Each page is a log of records, and the greatest whole record counts. A record is a number and its
//! complement. A write only clears bits and an erase only sets them, so neither can stop halfway and
//! leave a whole record of another number.
//!
//! A save goes to one page and then to the other. With one copy, a record that was damaged later
//! would pass for a torn save, and the count would go back.

#[cfg(test)]
mod mock_flash;
#[cfg(test)]
mod tests;

use embedded_storage::nor_flash::NorFlash;
use lwc_modes::link::EpochStore;

const RECORD_BYTES: usize = 8;
const LARGEST_SLOT: usize = 32;
const ERASED: u8 = 0xff;

/// An [`EpochStore`] in two pages of `F::ERASE_SIZE` bytes each.
pub struct FlashStore<F> {
    flash: F,
    start: u32,
}

/// Why the count was not loaded or saved. `E` is the error of the flash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StoreError<E> {
    /// The flash's driver failed.
    Flash(E),
    /// The count is lost. Erase the pages only together with a change of key.
    Damaged,
    /// The number is not above the one that is saved.
    NotGreater,
    /// A record did not read back as it was written. The flash may be worn out.
    NotWritten,
}

impl<E> From<E> for StoreError<E> {
    fn from(cause: E) -> Self {
        Self::Flash(cause)
    }
}

/// A record, padded to what the flash writes at once. Some drivers need it aligned.
#[derive(PartialEq)]
#[repr(align(4))]
struct Slot([u8; LARGEST_SLOT]);

impl Slot {
    const BLANK: Self = Self([ERASED; LARGEST_SLOT]);

    fn holding(number: u32) -> Self {
        let mut slot = Self::BLANK;
        slot.0[..4].copy_from_slice(&number.to_le_bytes());
        slot.0[4..RECORD_BYTES].copy_from_slice(&(!number).to_le_bytes());
        slot
    }

    /// The record's number, if it is whole.
    fn number(&self) -> Option<u32> {
        let [a, b, c, d, e, f, g, h, ..] = self.0;
        let (number, complement) =
            (u32::from_le_bytes([a, b, c, d]), u32::from_le_bytes([e, f, g, h]));
        (number == !complement).then_some(number)
    }
}

/// What a page holds.
#[derive(Clone, Copy)]
struct Page {
    start: u32,
    /// The bytes up to the end of the last slot that is not blank.
    used: usize,
    greatest: Option<u32>,
}

impl<F: NorFlash> FlashStore<F> {
    const SLOT_BYTES: usize = {
        let bytes = RECORD_BYTES.next_multiple_of(F::WRITE_SIZE).next_multiple_of(F::READ_SIZE);
        assert!(bytes <= LARGEST_SLOT, "raise LARGEST_SLOT to what this flash writes at once");
        assert!(bytes.is_multiple_of(F::WRITE_SIZE) && F::ERASE_SIZE.is_multiple_of(bytes));
        bytes
    };

    /// A store in the two pages from the offset `start`. For a new key, they must be erased.
    pub fn new(flash: F, start: u32) -> Self {
        Self { flash, start }
    }

    fn read_slot(&mut self, offset: u32) -> Result<Slot, F::Error> {
        let mut slot = Slot::BLANK;
        self.flash.read(offset, &mut slot.0[..Self::SLOT_BYTES])?;
        Ok(slot)
    }

    fn read_page(&mut self, start: u32) -> Result<Page, F::Error> {
        let mut page = Page { start, used: 0, greatest: None };
        for offset in (0..F::ERASE_SIZE).step_by(Self::SLOT_BYTES) {
            let slot = self.read_slot(start + offset as u32)?;
            if slot != Slot::BLANK {
                page.used = offset + Self::SLOT_BYTES;
                page.greatest = page.greatest.max(slot.number());
            }
        }
        Ok(page)
    }

    /// Both pages, and the count that they hold.
    fn read(&mut self) -> Result<([Page; 2], u32), StoreError<F::Error>> {
        let first = self.read_page(self.start)?;
        let second = self.read_page(self.start + F::ERASE_SIZE as u32)?;
        // The very first save touches nothing but the first slot until that is whole.
        let never_saved = first.used <= Self::SLOT_BYTES && second.used == 0;
        let count = first.greatest.max(second.greatest).or(never_saved.then_some(0));
        Ok(([first, second], count.ok_or(StoreError::Damaged)?))
    }

    fn write_slot(&mut self, offset: u32, number: u32) -> Result<(), StoreError<F::Error>> {
        let slot = Slot::holding(number);
        self.flash.write(offset, &slot.0[..Self::SLOT_BYTES])?;
        if self.read_slot(offset)? == slot { Ok(()) } else { Err(StoreError::NotWritten) }
    }
}

impl<F: NorFlash> EpochStore for FlashStore<F> {
    type Error = StoreError<F::Error>;

    fn load(&mut self) -> Result<u32, Self::Error> {
        Ok(self.read()?.1)
    }

    fn save(&mut self, epochs_started: u32) -> Result<(), Self::Error> {
        let ([first, second], count) = self.read()?;
        if epochs_started <= count {
            return Err(StoreError::NotGreater);
        }
        let is_new_flash = first.used == 0 && second.used == 0;
        // A page that lacks the count may be half erased, even if it reads as blank.
        let must_erase = |page: Page| {
            !is_new_flash && (page.used == F::ERASE_SIZE || page.greatest != Some(count))
        };
        // In this order, a page is erased only while the other one holds the count.
        let turn = |page: Page| (must_erase(page), page.greatest);
        let pages = if turn(first) <= turn(second) { [first, second] } else { [second, first] };
        for mut page in pages {
            if must_erase(page) {
                self.flash.erase(page.start, page.start + F::ERASE_SIZE as u32)?;
                page.used = 0;
            }
            self.write_slot(page.start + page.used as u32, epochs_started)?;
        }
        Ok(())
    }
}

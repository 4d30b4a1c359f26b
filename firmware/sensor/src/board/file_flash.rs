//! Two pages of flash in a file on the host, reached through semihosting, so that they outlast QEMU.

use core::ffi::CStr;
use cortex_m_semihosting::{nr::open, syscall};
use embedded_storage::nor_flash::{self, ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};

type Result<T> = core::result::Result<T, NorFlashErrorKind>;

pub struct FileFlash {
    handle: usize,
}

impl FileFlash {
    /// Opens the file. A new one starts erased, as a new chip does.
    pub fn open(path: &CStr) -> Result<Self> {
        // Only appending creates a file without emptying one that is there, but it cannot overwrite.
        Self::open_as(path, open::W_APPEND_BINARY)?;
        let mut flash = Self::open_as(path, open::RW_BINARY)?;
        // SAFETY: the call touches no memory.
        if unsafe { syscall!(FLEN, flash.handle) } == 0 {
            flash.erase(0, flash.capacity() as u32)?;
        }
        Ok(flash)
    }

    fn open_as(path: &CStr, mode: usize) -> Result<Self> {
        // SAFETY: the call only reads the path.
        match unsafe { syscall!(OPEN, path.as_ptr(), mode, path.count_bytes()) } {
            usize::MAX => Err(NorFlashErrorKind::Other),
            handle => Ok(Self { handle }),
        }
    }

    fn seek(&mut self, offset: u32) -> Result<()> {
        // SAFETY: the call touches no memory.
        zero_is_success(unsafe { syscall!(SEEK, self.handle, offset) })
    }
}

fn zero_is_success(status: usize) -> Result<()> {
    if status == 0 { Ok(()) } else { Err(NorFlashErrorKind::Other) }
}

impl ErrorType for FileFlash {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for FileFlash {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<()> {
        nor_flash::check_read(self, offset, bytes.len())?;
        self.seek(offset)?;
        // SAFETY: the call writes only within `bytes`.
        zero_is_success(unsafe { syscall!(READ, self.handle, bytes.as_mut_ptr(), bytes.len()) })
    }

    fn capacity(&self) -> usize {
        2 * Self::ERASE_SIZE
    }
}

impl NorFlash for FileFlash {
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = 1024;

    fn erase(&mut self, from: u32, to: u32) -> Result<()> {
        nor_flash::check_erase(self, from, to)?;
        let erased = [0xff; Self::WRITE_SIZE];
        (from..to).step_by(erased.len()).try_for_each(|offset| self.write(offset, &erased))
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<()> {
        nor_flash::check_write(self, offset, bytes.len())?;
        self.seek(offset)?;
        // SAFETY: the call only reads `bytes`.
        zero_is_success(unsafe { syscall!(WRITE, self.handle, bytes.as_ptr(), bytes.len()) })
    }
}

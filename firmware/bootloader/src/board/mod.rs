//! Stand-ins for the hardware, which work under QEMU. Replace each with your board's.

mod peak_ram;

use core::{ptr, slice};
use cortex_m_semihosting::{debug, hio, nr::open, syscall};

/// The sealed image in the update slot, unless it claims to be longer than the slot.
///
/// The slot starts with the image's length, in 4 bytes, little-endian.
pub fn update() -> Option<&'static [u8]> {
    unsafe extern "C" {
        static _update_start: u8;
        static _update_end: u8;
    }
    let (start, end) = ((&raw const _update_start).addr(), (&raw const _update_end).addr());
    // SAFETY: `memory.x` sets this flash aside, and nothing writes to it while the bootloader runs.
    let slot = unsafe { slice::from_raw_parts(ptr::with_exposed_provenance(start), end - start) };
    let (length, rest) = slot.split_first_chunk()?;
    rest.get(..u32::from_le_bytes(*length) as usize)
}

/// The application's flash, which here is `installed.bin` in the folder that QEMU runs in.
#[derive(Default)]
pub struct ApplicationFlash {
    handle: Option<usize>,
}

impl ApplicationFlash {
    /// Writes the next bytes. Only the first call erases, so a refused update harms nothing.
    pub fn append(&mut self, bytes: &[u8]) -> Result<(), ()> {
        let path = c"installed.bin";
        let handle = *self.handle.get_or_insert_with(|| {
            // SAFETY: the call only reads the path.
            unsafe { syscall!(OPEN, path.as_ptr(), open::W_TRUNC_BINARY, path.count_bytes()) }
        });
        // SAFETY: the call only reads `bytes`.
        let unwritten = unsafe { syscall!(WRITE, handle, bytes.as_ptr(), bytes.len()) };
        if handle != usize::MAX && unwritten == 0 { Ok(()) } else { Err(()) }
    }
}

/// A real board marks the update as done, and jumps to the application. This one stops QEMU.
pub fn start_application() -> ! {
    stop("installed", debug::EXIT_SUCCESS)
}

/// A real board starts the application that it has, if that is whole.
pub fn fail(cause: &str) -> ! {
    stop(cause, debug::EXIT_FAILURE)
}

fn stop(message: &str, status: debug::ExitStatus) -> ! {
    if let Ok(mut console) = hio::hstderr() {
        _ = console.write_all(message.as_bytes());
        _ = console.write_all(b"\n");
    }
    peak_ram::report();
    loop {
        debug::exit(status);
    }
}

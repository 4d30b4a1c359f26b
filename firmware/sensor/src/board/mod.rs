//! Stand-ins for the hardware, which work under QEMU. Replace each with your board's.

mod file_flash;
mod peak_ram;

use cortex_m_semihosting::{debug, hio};
use embedded_storage::nor_flash::NorFlash;
use file_flash::FileFlash;

/// Where in the flash the store's two pages start. No firmware update may erase them.
pub const EPOCH_PAGES: u32 = 0;

/// The flash, which here is a file in the folder that QEMU runs in.
pub fn flash() -> impl NorFlash {
    FileFlash::open(c"flash.bin").unwrap_or_else(|_| fail("cannot open flash.bin"))
}

/// The temperature, in hundredths of a degree Celsius.
pub fn temperature(sample: u32) -> i16 {
    2150 + 25 * (sample % 8) as i16
}

/// The radio: a line of hex on standard output. Like a real one, it may lose a packet.
pub fn send(packet: &[u8]) {
    let Ok(mut radio) = hio::hstdout() else { return };
    for byte in packet {
        let digits = [byte >> 4, byte & 15].map(|digit| b"0123456789abcdef"[usize::from(digit)]);
        _ = radio.write_all(&digits);
    }
    _ = radio.write_all(b"\n");
}

pub fn fail(cause: &str) -> ! {
    if let Ok(mut console) = hio::hstderr() {
        _ = console.write_all(cause.as_bytes());
        _ = console.write_all(b"\n");
    }
    loop {
        debug::exit(debug::EXIT_FAILURE);
    }
}

pub fn power_off() -> ! {
    peak_ram::report();
    loop {
        debug::exit(debug::EXIT_SUCCESS);
    }
}

//! QEMU's virt under `-icount shift=0`, where the register `minstret` counts instructions.

use core::arch::{asm, global_asm};

/// What a return costs: one instruction.
pub const RETURN: u32 = 1;

const UART_DATA: *mut u8 = 0x1000_0000_usize as _;
const POWER: *mut u32 = 0x0010_0000_usize as _;

global_asm!(".section .reset, \"ax\"", ".global reset", "reset: li sp, 0x80100000", "j {}", sym main);

extern "C" fn main() -> ! {
    const OFF: u32 = 0x5555;
    crate::run();
    loop {
        // SAFETY: this ends the simulation.
        unsafe { POWER.write_volatile(OFF) };
    }
}

pub fn put(byte: u8) {
    // SAFETY: it is the serial port, which in QEMU is always ready.
    unsafe { UART_DATA.write_volatile(byte) };
}

/// A reading of the counter.
pub struct Clock(u32);

impl Clock {
    #[inline(always)]
    pub fn now() -> Self {
        let count;
        // SAFETY: reading the counter has no effect.
        unsafe { asm!("csrr {}, minstret", out(reg) count) };
        Self(count)
    }

    /// The instructions since this reading.
    #[inline(always)]
    pub fn elapsed(self) -> u32 {
        Self::now().0.wrapping_sub(self.0)
    }
}

/// The lowest address of the stack that is in use.
#[inline(always)]
pub fn stack_pointer() -> *mut u8 {
    let pointer;
    // SAFETY: this only reads a register.
    unsafe { asm!("mv {}, sp", out(reg) pointer) };
    pointer
}

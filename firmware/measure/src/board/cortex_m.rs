//! QEMU's mps2-an385 or microbit under `-icount shift=10`, where an instruction takes 1024 ns of SysTick.

use core::arch::asm;

/// What a return costs: one instruction.
pub const RETURN: u32 = 1;

const MEGAHERTZ: u64 = if cfg!(cortex_m0) { 16 } else { 25 };

const SYSTICK_CONTROL: *mut u32 = 0xe000_e010_usize as _;
const SYSTICK_RELOAD: *mut u32 = 0xe000_e014_usize as _;
const SYSTICK_VALUE: *mut u32 = 0xe000_e018_usize as _;
const SYSTICK_MAX: u32 = 0x00ff_ffff;

#[unsafe(no_mangle)]
extern "C" fn reset() -> ! {
    const RUN_ON_CORE_CLOCK: u32 = 0b101;
    const EXIT: u32 = 0x18;
    const APPLICATION_EXIT: usize = 0x2_0026;
    // SAFETY: these are SysTick's registers, which nothing else uses.
    unsafe {
        SYSTICK_RELOAD.write_volatile(SYSTICK_MAX);
        SYSTICK_CONTROL.write_volatile(RUN_ON_CORE_CLOCK);
    }
    crate::run();
    loop {
        semihost(EXIT, APPLICATION_EXIT);
    }
}

fn semihost(operation: u32, argument: usize) {
    // SAFETY: both operations in use only read their argument.
    unsafe { asm!("bkpt 0xab", inout("r0") operation => _, in("r1") argument) };
}

pub fn put(byte: u8) {
    const WRITE_CHARACTER: u32 = 3;
    semihost(WRITE_CHARACTER, (&raw const byte).expose_provenance());
}

/// A reading of SysTick, which counts down.
pub struct Clock(u32);

impl Clock {
    #[inline(always)]
    pub fn now() -> Self {
        // SAFETY: reading the counter has no effect.
        Self(unsafe { SYSTICK_VALUE.read_volatile() })
    }

    /// The instructions since this reading.
    #[inline(always)]
    pub fn elapsed(self) -> u32 {
        let ticks = self.0.wrapping_sub(Self::now().0) & SYSTICK_MAX;
        ((1000 * u64::from(ticks) / MEGAHERTZ + 512) / 1024) as u32
    }
}

/// The lowest address of the stack that is in use.
#[inline(always)]
pub fn stack_pointer() -> *mut u8 {
    let pointer;
    // SAFETY: this only reads a register.
    unsafe { asm!("mov {}, sp", out(reg) pointer) };
    pointer
}

//! simavr's ATmega1284P, whose timers count cycles.

/// What a return costs: four cycles.
pub const RETURN: u32 = 4;

const STACK_POINTER: u16 = 0x5d;
const TIMER1_CONTROL: u16 = 0x81;
const TIMER1_VALUE: u16 = 0x84;
const TIMER3_CONTROL: u16 = 0x91;
const TIMER3_VALUE: u16 = 0x94;
const UART_STATUS: u16 = 0xc0;
const UART_CONTROL: u16 = 0xc1;
const UART_DATA: u16 = 0xc6;

#[inline(always)]
fn read(register: u16) -> u8 {
    // SAFETY: it is one of the registers above.
    unsafe { (register as *const u8).read_volatile() }
}

/// The low byte comes first, because reading it latches the high one.
#[inline(always)]
fn read_pair(register: u16) -> u16 {
    u16::from_le_bytes([read(register), read(register + 1)])
}

#[inline(always)]
fn write(register: u16, value: u8) {
    // SAFETY: it is one of the registers above, and none of those written affects memory.
    unsafe { (register as *mut u8).write_volatile(value) }
}

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    const TRANSMIT: u8 = 1 << 3;
    const EVERY_CYCLE: u8 = 1;
    const EVERY_256_CYCLES: u8 = 4;
    write(UART_CONTROL, TRANSMIT);
    write(TIMER1_CONTROL, EVERY_CYCLE);
    write(TIMER3_CONTROL, EVERY_256_CYCLES);
    crate::run();
    loop {
        // SAFETY: this stops the processor, which ends the simulation.
        unsafe { core::arch::asm!("cli", "sleep") };
    }
}

pub fn put(byte: u8) {
    const READY: u8 = 1 << 5;
    while read(UART_STATUS) & READY == 0 {}
    write(UART_DATA, byte);
}

/// A reading of both timers.
pub struct Clock {
    coarse: u16,
    exact: u16,
}

impl Clock {
    #[inline(always)]
    pub fn now() -> Self {
        Self { coarse: read_pair(TIMER3_VALUE), exact: read_pair(TIMER1_VALUE) }
    }

    /// The cycles since this reading.
    #[inline(always)]
    pub fn elapsed(self) -> u32 {
        let now = Self::now();
        let exact = u32::from(now.exact.wrapping_sub(self.exact));
        let coarse = 256 * u32::from(now.coarse.wrapping_sub(self.coarse));
        // The slow timer says how often the exact one wrapped.
        exact + ((coarse + 0x8000 - exact) & !0xffff)
    }
}

/// The lowest address of the stack that is in use.
#[inline(always)]
pub fn stack_pointer() -> *mut u8 {
    (read_pair(STACK_POINTER) + 1) as *mut u8
}

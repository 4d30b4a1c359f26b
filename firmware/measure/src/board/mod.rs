//! The simulated processor: it starts `run`, prints, and counts.

#[cfg_attr(target_arch = "arm", path = "cortex_m.rs")]
#[cfg_attr(target_arch = "avr", path = "avr.rs")]
#[cfg_attr(target_arch = "riscv32", path = "rv32.rs")]
mod processor;

pub use processor::*;

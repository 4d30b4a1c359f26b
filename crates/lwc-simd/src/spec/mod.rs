//! What a cipher is written in: words, byte orders, and the traits of the three kinds of family.

#[cfg(shifts_operands)]
pub mod arm;
#[cfg(target_arch = "avr")]
pub mod avr;
pub mod endian;
pub mod family;
pub mod scalar;
pub mod word;

//! Words on AVR, whose registers hold one byte and shift by one bit.

mod bytes;
mod pairs;

pub use bytes::Bytes;
pub(super) use pairs::rol;

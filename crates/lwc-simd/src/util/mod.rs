//! Tools that know nothing about ciphers.

pub mod list;
pub mod short;
pub mod slices;
pub mod target;
pub mod unroll;
pub mod wipe;

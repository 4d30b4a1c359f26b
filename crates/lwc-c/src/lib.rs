//! Sealed links and images for C. The repository's `docs/c.md` is the manual.
//!
//! This crate checks C's arguments, calls `lwc-modes`, and turns its errors into codes. It holds no
//! cryptography. Each call relies on the rules at the top of `include/lwc.h`.

#![no_std]

mod arguments;
mod end;
mod error;
#[cfg(wide_block)]
mod image;
mod keys;
mod no_panic;
mod opener;
mod sealer;
mod state;
mod store;
mod suite;

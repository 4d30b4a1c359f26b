//! Every variant in every byte order behind one run-time interface.
//!
//! The examples, tests and benchmarks loop over [`catalog`], so that each covers them all.
//! A program of your own names a cipher's type instead.

mod catalog;
mod keyed;
mod published;

pub use catalog::{Entry, catalog, find, one_for_each_kernel};
pub use keyed::{Counting, Direction, Keyed, Stream};
pub use published::{PUBLISHED, Published};

/// The manual's examples are tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/architecture.md")]
#[doc = include_str!("../docs/images.md")]
#[doc = include_str!("../docs/interoperability.md")]
#[doc = include_str!("../docs/links.md")]
#[doc = include_str!("../docs/modes.md")]
#[doc = include_str!("../docs/recipes.md")]
#[doc = include_str!("../docs/research.md")]
#[doc = include_str!("../docs/sealed-packets.md")]
struct Manual;

//! The rounds and key schedules of the lwc ciphers as expression graphs, for code generators.
//!
//! Each of the 25 [`variants`] is a [`Spec`]: its sizes, and [`Graphs`] that were recorded by running
//! the cipher crate's own text on a symbolic word. A generator implements [`Machine`] and replays them.
//!
//! A graph works on *cells*, which are words, or nibbles for TWINE. Every block, key, round key and
//! constant is a list of cells with the most significant first, as the papers print them.
//!
//! ```
//! use lwc_trace::{Integers, Spec};
//!
//! let spec = Spec::find("speck32/64")?;
//! assert_eq!((spec.name, spec.cell_bits, spec.rounds), ("Speck32_64", 16, 22));
//!
//! let (block, round_key) = ([0x6574, 0x694c], [0x0100]);
//! let mut machine = Integers { bits: spec.cell_bits };
//! let after = spec.graphs.round.run(&mut machine, &[&block, &round_key]);
//! assert_eq!(after, [0x5316, 0xf627]);
//! assert_eq!(spec.graphs.inverse_round.run(&mut machine, &[&after, &round_key]), block);
//!
//! assert!(Spec::find("speck32").unwrap_err().to_string().contains("Speck32/64, Speck48/72"));
//! # Ok::<(), lwc_trace::UnknownVariant>(())
//! ```

#![forbid(unsafe_code)]

mod graph;
mod integers;
mod spec;
mod symbol;
mod trace;
mod visit;

pub use graph::{Graph, Machine};
pub use integers::Integers;
pub use lwc_simd::Endian;
pub use spec::{Spec, UnknownVariant, variants};
pub use trace::{Graphs, Trace};
pub use visit::{CipherVisitor, Visitor, visit_ciphers, visit_variants};

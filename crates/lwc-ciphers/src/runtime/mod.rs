//! A cipher, a byte order and a mode that are chosen at run time, by name. It needs no heap.
//!
//! ```
//! use lwc_ciphers::runtime::{AnyCipher, Suite};
//!
//! let suite = Suite::from_names("Speck64/128", "le", "ctr-be")?;
//! let cipher = AnyCipher::new(suite, &[0x42; 16])?;
//!
//! let (iv, mut message) = ([1, 0, 0, 0, 0, 0, 0, 0], *b"21.5 C");
//! cipher.encrypt(&iv, &mut message)?;
//! assert_ne!(&message, b"21.5 C");
//! cipher.decrypt(&iv, &mut message)?;
//! assert_eq!(&message, b"21.5 C");
//! # Ok::<(), lwc_ciphers::runtime::Error>(())
//! ```
//!
//! A program that uses this links every variant of the families whose features are on.

mod any_cipher;
mod error;
mod keyed;
mod names;
mod pieces;
mod suite;
mod variants;
mod wide;

pub use any_cipher::AnyCipher;
pub use error::Error;
pub use names::{Mode, parse_order};
pub use pieces::{Direction, Pieces};
pub use suite::{Conventions, Suite};
pub use variants::{VARIANTS, VariantInfo};
pub use wide::WideVisitor;

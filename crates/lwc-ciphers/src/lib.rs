//! Simon, Speck, Simeck and TWINE with all their modes, in one `no_std` dependency.
//!
//! ```
//! use lwc_ciphers::aead::{AeadInOut, KeyInit};
//! use lwc_ciphers::{Ocb, Speck128_128};
//!
//! let ocb = Ocb::<Speck128_128>::new(&[0x42; 16].into());
//! let (nonce, mut message) = ([1; 12].into(), *b"21.5 C"); // never use a nonce twice under a key
//! let tag = ocb.encrypt_inout_detached(&nonce, b"", message.as_mut_slice().into())?;
//! ocb.decrypt_inout_detached(&nonce, b"", message.as_mut_slice().into(), &tag)?;
//! assert_eq!(&message, b"21.5 C");
//! # Ok::<(), lwc_ciphers::aead::Error>(())
//! ```
//!
//! | job | start at |
//! | --- | --- |
//! | packets between a device and a gateway, with no nonces to keep | [`link`] |
//! | files and firmware images | [`image`] |
//! | a cipher and a mode that a configuration file names | [`runtime`] |
//! | IDs that show neither order nor count | [`Ids`] |
//!
//! Each variant is at the root in its family's usual byte order, and in both orders in its family's
//! module, as in `speck::be::Speck64_128`. Each family is a feature, and so is `zeroize`. All five are on
//! by default.

#![no_std]
#![forbid(unsafe_code)]

pub mod runtime;

pub use lwc_modes::*;
pub use lwc_simd::{Backend, Endian, InFlash, OnTheFly, OnTheFlyDecrypt, hazmat, in_flash};

#[cfg(feature = "simeck")]
pub use lwc_simeck as simeck;
#[cfg(feature = "simon")]
pub use lwc_simon as simon;
#[cfg(feature = "speck")]
pub use lwc_speck as speck;
#[cfg(feature = "twine")]
pub use lwc_twine as twine;

/// The one table of variants. It calls the macro `$take` with each family's module, its feature, its
/// byte orders with the usual one first, and its variants.
#[doc(hidden)]
#[macro_export]
macro_rules! each_family {
    ($take:ident) => {
        $take! {
            speck "speck" [Little, Big]: Speck32_64 Speck48_72 Speck48_96 Speck64_96 Speck64_128
                Speck96_96 Speck96_144 Speck128_128 Speck128_192 Speck128_256;
            simon "simon" [Little, Big]: Simon32_64 Simon48_72 Simon48_96 Simon64_96 Simon64_128
                Simon96_96 Simon96_144 Simon128_128 Simon128_192 Simon128_256;
            simeck "simeck" [Big, Little]: Simeck32_64 Simeck48_96 Simeck64_128;
            twine "twine" [Big]: Twine80 Twine128;
        }
    };
}

macro_rules! at_the_root {
    ($($family:ident $feature:literal $orders:tt: $($name:ident)+;)+) => {$(
        #[cfg(feature = $feature)]
        pub use $family::{$($name),+};
    )+};
}
each_family!(at_the_root);

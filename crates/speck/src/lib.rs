//! The Speck block ciphers of Beaulieu, Shors, Smith, Treatman-Clark, Weeks and Wingers (2013).
//!
//! The types at the root are those of [`le`], the byte order of the designers' code, Linux and
//! Crypto++. Those in [`be`] match the paper's hex, Arduino Crypto and the `speck-cipher` crate.
//!
//! ```
//! use hex_literal::hex;
//! use lwc_speck::Speck64_128;
//! use lwc_speck::cipher::{BlockCipherDecrypt, BlockCipherEncrypt, KeyInit};
//!
//! let cipher = Speck64_128::new(&hex!("00010203 08090a0b 10111213 18191a1b").into());
//! let mut block = hex!("2d437574 7465723b").into();
//! cipher.encrypt_block(&mut block);
//! assert_eq!(block, hex!("8b024e45 48a56f8c"));
//! cipher.decrypt_block(&mut block);
//! assert_eq!(block, hex!("2d437574 7465723b"));
//! ```
//!
//! Firmware that is short of RAM can keep its round keys in flash, or make them [`OnTheFly`]:
//!
//! ```
//! use hex_literal::hex;
//! use lwc_speck::{Speck48_72, cipher::BlockCipherEncrypt};
//!
//! static CIPHER: Speck48_72 = Speck48_72::from_round_keys([
//!     0x020100, 0x1a0309, 0xfa0d53, 0xd37dc3, 0x7549c5, 0x7b02f3, 0x8ee604, 0x108772, 0x2be5f4,
//!     0xdd6202, 0xa901ff, 0x048bbb, 0xc9901f, 0x435c51, 0x11a899, 0x4dfcb3, 0x0ee268, 0xfdb070,
//!     0x1d92e1, 0xa28a9e, 0x1d2e49, 0x5a0e3a,
//! ]);
//! let mut block = hex!("72616c 6c7920").into();
//! CIPHER.encrypt_block(&mut block);
//! assert_eq!(block, hex!("dc5a38 a549c0"));
//! ```
//!
//! A block cipher alone is not an encryption scheme: take a mode from `lwc-modes`. For a new design,
//! look at Ascon, AES-GCM or ChaCha20-Poly1305 first.

#![no_std]
#![forbid(unsafe_code)]

pub use le::*;
pub use lwc_simd::{Backend, InFlash, OnTheFly, OnTheFlyDecrypt, cipher, hazmat, in_flash};

use lwc_simd::family::{ArxFamily, RotatingFamily, Rotations, slide, slide_back};
use lwc_simd::{AddWord, Arx, U24, U48};

/// Speck's round and key schedule, over any word.
#[derive(Debug)]
pub enum Speck {}

impl RotatingFamily for Speck {
    /// α and β.
    #[inline(always)]
    fn amounts(word_bits: u32) -> &'static [u32] {
        if word_bits == 16 { &[7, 2] } else { &[8, 3] }
    }

    #[inline(always)]
    fn round_rotating<W: AddWord>([alpha, beta, _]: Rotations, [x, y]: [W; 2], key: W) -> [W; 2] {
        let x = x.ror(alpha).add(y).xor(key);
        let y = y.rol(beta).xor(x);
        [x, y]
    }

    #[inline(always)]
    fn inverse_round_rotating<W: AddWord>(
        [alpha, beta, _]: Rotations,
        [x, y]: [W; 2],
        key: W,
    ) -> [W; 2] {
        let y = y.xor(x).ror(beta);
        let x = x.xor(key).sub(y).rol(alpha);
        [x, y]
    }

    /// The window is `k[i]`, then `l[i]` to `l[i+m-2]`. A step is a round, keyed with `i`.
    #[inline(always)]
    fn next_key_rotating<W: AddWord>(by: Rotations, window: &mut [W], constant: W) {
        let [l, k] = Self::round_rotating(by, [window[1], window[0]], constant);
        slide(window, [l]);
        window[0] = k;
    }
}

impl ArxFamily for Speck {
    #[inline(always)]
    fn round<W: AddWord>(block: [W; 2], key: W) -> [W; 2] {
        Self::round_rotating(Self::rotations(W::BITS), block, key)
    }

    #[inline(always)]
    fn inverse_round<W: AddWord>(block: [W; 2], key: W) -> [W; 2] {
        Self::inverse_round_rotating(Self::rotations(W::BITS), block, key)
    }

    #[inline(always)]
    fn next_key<W: AddWord>(window: &mut [W], constant: W) {
        Self::next_key_rotating(Self::rotations(W::BITS), window, constant);
    }

    #[inline(always)]
    fn previous_key<W: AddWord>(window: &mut [W], constant: W) {
        let [l, k] = Self::inverse_round([window[window.len() - 1], window[0]], constant);
        window[0] = l;
        slide_back(window, [k]);
    }

    #[inline(always)]
    fn round_constant(_: u32, _: usize, round: usize) -> u64 {
        round as u64
    }
}

lwc_simd::variants! {
    engine: Arx<Speck>;
    orders: {
        /// Speck with little-endian blocks and keys: `y` and `K[0]` come first.
        pub mod le: Le;
        /// Speck with big-endian blocks and keys: `x` and `K[m-1]` come first.
        pub mod be: Be;
    }
    table: {
        // word, key bytes, rounds
        Speck32_64:   u16, 8,  22;
        Speck48_72:   U24, 9,  22;
        Speck48_96:   U24, 12, 23;
        Speck64_96:   u32, 12, 26;
        Speck64_128:  u32, 16, 27;
        Speck96_96:   U48, 12, 28;
        Speck96_144:  U48, 18, 29;
        Speck128_128: u64, 16, 32;
        Speck128_192: u64, 24, 33;
        Speck128_256: u64, 32, 34;
    }
}

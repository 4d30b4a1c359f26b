//! The Simeck block ciphers of Yang, Zhu, Suder, Aagaard and Gong (2015).
//!
//! The types at the root are those of [`be`], the byte order of the paper's hex and of Crypto++.
//! Those in [`le`] read blocks and keys as Simon and Speck usually do.
//!
//! ```
//! use hex_literal::hex;
//! use lwc_simeck::Simeck64_128;
//! use lwc_simeck::cipher::{BlockCipherDecrypt, BlockCipherEncrypt, KeyInit};
//!
//! let cipher = Simeck64_128::new(&hex!("1b1a1918 13121110 0b0a0908 03020100").into());
//! let mut block = hex!("656b696c 20646e75").into();
//! cipher.encrypt_block(&mut block);
//! assert_eq!(block, hex!("45ce6902 5f7ab7ed"));
//! cipher.decrypt_block(&mut block);
//! assert_eq!(block, hex!("656b696c 20646e75"));
//! ```
//!
//! A block cipher alone is not an encryption scheme: take a mode from `lwc-modes`. For a new design,
//! look at Ascon, AES-GCM or ChaCha20-Poly1305 first.

#![no_std]
#![forbid(unsafe_code)]

pub use be::*;
pub use lwc_simd::{Backend, InFlash, OnTheFly, OnTheFlyDecrypt, cipher, hazmat, in_flash};

use lwc_simd::family::{AndRxFamily, RotatingFeistel, Rotations, bit, slide, slide_back};
use lwc_simd::{AndRx, U24, Word};

/// Simeck's round and key schedule, over any word.
#[derive(Debug)]
pub enum Simeck {}

impl RotatingFeistel for Simeck {
    const ROTATIONS: Rotations = [0, 5, 1];

    /// `y ^ f(x) ^ key`, where `f(x) = (x <<< a & x <<< b) ^ x <<< c`.
    #[inline(always)]
    fn feistel_rotating<W: Word>([a, b, c]: Rotations, x: W, y: W, key: W) -> W {
        // A rotation by nothing would still be a node in the round's graph.
        y.xor3(key, x.rol(c)).xor_and(if a == 0 { x } else { x.rol(a) }, x.rol(b))
    }

    /// The window is `k[i]` to `k[i+3]`.
    #[inline(always)]
    fn next_key_rotating<W: Word>(by: Rotations, window: &mut [W], constant: W) {
        slide(window, [Self::feistel_rotating(by, window[1], window[0], constant)]);
    }
}

impl AndRxFamily for Simeck {
    #[inline(always)]
    fn feistel<W: Word>(x: W, y: W, key: W) -> W {
        Self::feistel_rotating(Self::ROTATIONS, x, y, key)
    }

    #[inline(always)]
    fn next_key<W: Word>(window: &mut [W], constant: W) {
        Self::next_key_rotating(Self::ROTATIONS, window, constant);
    }

    #[inline(always)]
    fn previous_key<W: Word>(window: &mut [W], constant: W) {
        slide_back(window, [Self::feistel(window[0], window[3], constant)]);
    }

    #[inline(always)]
    fn round_constant(word_bits: u32, _: usize, round: usize) -> u64 {
        // From bit 0 up, the m-sequences of x^6 + x + 1 and x^5 + x^2 + 1.
        let sequence: u64 = if word_bits == 32 { 0x938_bca3_083f } else { 0x9a42_bb1f };
        !3 | bit(sequence, round)
    }
}

lwc_simd::variants! {
    engine: AndRx<Simeck>;
    orders: {
        /// Simeck with little-endian blocks and keys: `y` and `K[0]` come first.
        pub mod le: Le;
        /// Simeck with big-endian blocks and keys: `x` and `K[3]` come first.
        pub mod be: Be;
    }
    table: {
        // word, key bytes, rounds
        Simeck32_64:  u16, 8,  32;
        Simeck48_96:  U24, 12, 36;
        Simeck64_128: u32, 16, 44;
    }
}

//! The Simon block ciphers of Beaulieu, Shors, Smith, Treatman-Clark, Weeks and Wingers (2013).
//!
//! The types at the root are those of [`le`], the byte order of the designers' code and Crypto++.
//! Those in [`be`] match the paper's hex.
//!
//! ```
//! use hex_literal::hex;
//! use lwc_simon::Simon64_128;
//! use lwc_simon::cipher::{BlockCipherDecrypt, BlockCipherEncrypt, KeyInit};
//!
//! let cipher = Simon64_128::new(&hex!("00010203 08090a0b 10111213 18191a1b").into());
//! let mut block = hex!("756e6420 6c696b65").into();
//! cipher.encrypt_block(&mut block);
//! assert_eq!(block, hex!("7aa0dfb9 20fcc844"));
//! cipher.decrypt_block(&mut block);
//! assert_eq!(block, hex!("756e6420 6c696b65"));
//! ```
//!
//! A block cipher alone is not an encryption scheme: take a mode from `lwc-modes`. For a new design,
//! look at Ascon, AES-GCM or ChaCha20-Poly1305 first.

#![no_std]
#![forbid(unsafe_code)]

pub use le::*;
pub use lwc_simd::{Backend, InFlash, OnTheFly, OnTheFlyDecrypt, cipher, hazmat, in_flash};

use lwc_simd::family::{AndRxFamily, RotatingFeistel, Rotations, bit, slide, slide_back};
use lwc_simd::{AndRx, U24, U48, Word};

/// Simon's round and key schedule, over any word.
#[derive(Debug)]
pub enum Simon {}

/// The sequences z0 to z4. Each has period 62 and starts at bit 0.
const Z: [u64; 5] = [
    0x19c3_522f_b386_a45f,
    0x1686_4fb8_ad0c_9f71,
    0x3369_f885_192c_0ef5,
    0x3c2c_e512_07a6_35db,
    0x3dc9_4c3a_046d_678b,
];

/// `k[i+m]` from `k[i]`, or the reverse, given the keys between them.
#[inline(always)]
fn far_key<W: Word>(key: W, between: &[W], constant: W) -> W {
    let mut t = between[between.len() - 1].ror(3);
    if between.len() == 3 {
        t = t.xor(between[0]);
    }
    key.xor(constant).xor3(t, t.ror(1))
}

impl RotatingFeistel for Simon {
    const ROTATIONS: Rotations = [1, 8, 2];

    /// `y ^ f(x) ^ key`, where `f(x) = (x <<< a & x <<< b) ^ x <<< c`.
    #[inline(always)]
    fn feistel_rotating<W: Word>([a, b, c]: Rotations, x: W, y: W, key: W) -> W {
        y.xor3(key, x.rol(c)).xor_and_rotations(x, a, b)
    }
}

impl AndRxFamily for Simon {
    #[inline(always)]
    fn feistel<W: Word>(x: W, y: W, key: W) -> W {
        Self::feistel_rotating(Self::ROTATIONS, x, y, key)
    }

    /// The window is `k[i]` to `k[i+m-1]`.
    #[inline(always)]
    fn next_key<W: Word>(window: &mut [W], constant: W) {
        if let [first, between @ ..] = window {
            let key = far_key(*first, between, constant);
            slide(window, [key]);
        }
    }

    #[inline(always)]
    fn previous_key<W: Word>(window: &mut [W], constant: W) {
        if let [between @ .., last] = window {
            let key = far_key(*last, between, constant);
            slide_back(window, [key]);
        }
    }

    #[inline(always)]
    fn round_constant(word_bits: u32, key_words: usize, round: usize) -> u64 {
        let z = match (word_bits, key_words) {
            (16, _) | (24, 3) => Z[0],
            (24, _) => Z[1],
            (32, 3) | (_, 2) => Z[2],
            (32, _) | (_, 3) => Z[3],
            _ => Z[4],
        };
        // Two periods are enough for every variant, and cheaper than a division.
        !3 | bit(z, if round < 62 { round } else { round - 62 })
    }
}

lwc_simd::variants! {
    engine: AndRx<Simon>;
    orders: {
        /// Simon with little-endian blocks and keys: `y` and `K[0]` come first.
        pub mod le: Le;
        /// Simon with big-endian blocks and keys: `x` and `K[m-1]` come first.
        pub mod be: Be;
    }
    table: {
        // word, key bytes, rounds
        Simon32_64:   u16, 8,  32;
        Simon48_72:   U24, 9,  36;
        Simon48_96:   U24, 12, 36;
        Simon64_96:   u32, 12, 42;
        Simon64_128:  u32, 16, 44;
        Simon96_96:   U48, 12, 52;
        Simon96_144:  U48, 18, 54;
        Simon128_128: u64, 16, 68;
        Simon128_192: u64, 24, 69;
        Simon128_256: u64, 32, 72;
    }
}

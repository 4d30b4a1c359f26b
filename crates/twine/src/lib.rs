//! The TWINE block cipher of Suzaki, Minematsu, Morioka and Kobayashi (2012).
//!
//! There is one byte order: nibble 0 of a block or key is the high half of byte 0. The S-box is a
//! shuffle or a shift of a register, or else a Boolean circuit. Only on AVR, which has no cache, is it a
//! table in memory.
//!
//! ```
//! use hex_literal::hex;
//! use lwc_twine::Twine128;
//! use lwc_twine::cipher::{BlockCipherDecrypt, BlockCipherEncrypt, KeyInit};
//!
//! let cipher = Twine128::new(&hex!("00112233 44556677 8899aabb ccddeeff").into());
//! let mut block = hex!("01234567 89abcdef").into();
//! cipher.encrypt_block(&mut block);
//! assert_eq!(block, hex!("979ff9b3 79b5a9b8"));
//! cipher.decrypt_block(&mut block);
//! assert_eq!(block, hex!("01234567 89abcdef"));
//! ```
//!
//! A block cipher alone is not an encryption scheme: take a mode from `lwc-modes`. For a new design,
//! look at Ascon, AES-GCM or ChaCha20-Poly1305 first.

#![no_std]
#![forbid(unsafe_code)]

mod sbox;

pub use be::*;
pub use lwc_simd::{Backend, InFlash, OnTheFly, OnTheFlyDecrypt, cipher, hazmat, in_flash};

use lwc_simd::family::{NibbleFamily, slide, slide_back};
use lwc_simd::{Nibble, Nibblewise, Row};

/// TWINE's round and key schedule, over any row of nibbles.
#[derive(Debug)]
pub enum Twine {}

/// The block shuffle π moves the nibble at `h` to `PI[h]`, which has the other parity.
const PI: [u32; 16] = [5, 0, 1, 4, 7, 12, 3, 8, 13, 6, 9, 2, 15, 10, 11, 14];
const PI_INVERSE: [u32; 16] = [1, 2, 11, 6, 3, 0, 9, 4, 7, 10, 13, 14, 5, 8, 15, 12];

/// The powers of z modulo z^6 + z + 1.
const CON: [u8; 36] = {
    let (mut powers, mut i) = ([1; 36], 1);
    while i < 36 {
        powers[i] = (powers[i - 1] << 1) ^ ((powers[i - 1] >> 5) * 0b100_0011);
        i += 1;
    }
    powers
};

/// Where in the other row each nibble of the even (0) or odd (1) row comes from, when position `h`
/// of the block is filled from `origins[h]`.
const fn sources(origins: [u32; 16], parity: usize) -> u32 {
    let (mut sources, mut h) = (0, parity);
    while h < 16 {
        sources = (sources << 4) | (origins[h] / 2);
        h += 2;
    }
    sources
}

/// The part of a key schedule step that moves nothing. It is its own inverse.
#[inline(always)]
fn mix_key<N: Nibble>(w: &mut [N], [high, low]: [N; 2]) {
    w[1] = w[1].xor(w[0].substitute::<Twine>());
    w[4] = w[4].xor(w[16].substitute::<Twine>());
    if w.len() == 32 {
        w[23] = w[23].xor(w[30].substitute::<Twine>());
    }
    w[7] = w[7].xor(high);
    w[19] = w[19].xor(low);
}

impl NibbleFamily for Twine {
    #[inline(always)]
    fn round<R: Row<Self>>(block: [R; 2], key: R::Key) -> [R; 2] {
        let [even, odd] = Self::last_round(block, key);
        [odd.permute::<{ sources(PI_INVERSE, 0) }>(), even.permute::<{ sources(PI_INVERSE, 1) }>()]
    }

    #[inline(always)]
    fn inverse_round<R: Row<Self>>(block: [R; 2], key: R::Key) -> [R; 2] {
        let [even, odd] = Self::last_round(block, key);
        [odd.permute::<{ sources(PI, 0) }>(), even.permute::<{ sources(PI, 1) }>()]
    }

    #[inline(always)]
    fn last_round<R: Row<Self>>([even, odd]: [R; 2], key: R::Key) -> [R; 2] {
        [even, odd.xor(even.substitute(key))]
    }

    #[inline(always)]
    fn round_key<N: Nibble>(w: &[N]) -> [N; 8] {
        if w.len() == 20 {
            [w[1], w[3], w[4], w[6], w[13], w[14], w[15], w[16]]
        } else {
            [w[2], w[3], w[12], w[15], w[17], w[18], w[28], w[31]]
        }
    }

    #[inline(always)]
    fn next_key<N: Nibble>(w: &mut [N], constant: [N; 2]) {
        mix_key(w, constant);
        slide(w, [w[1], w[2], w[3], w[0]]);
    }

    #[inline(always)]
    fn previous_key<N: Nibble>(w: &mut [N], constant: [N; 2]) {
        let end = w.len();
        slide_back(w, [w[end - 1], w[end - 4], w[end - 3], w[end - 2]]);
        mix_key(w, constant);
    }

    #[inline(always)]
    fn round_constant(round: usize) -> [u8; 2] {
        [CON[round] >> 3, CON[round] & 7]
    }
}

lwc_simd::variants! {
    engine: Nibblewise<Twine>;
    orders: {
        mod be: Be;
    }
    table: {
        // half a block, key bytes, rounds
        Twine80:  u32, 10, 36;
        Twine128: u32, 16, 36;
    }
}

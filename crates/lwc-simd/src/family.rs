//! What a cipher crate implements: a round, its inverse and a key schedule, each written once.
//!
//! The three traits differ in what they ask of a word. A family that asks for less runs on more
//! kinds of word. Mark every method that takes words `#[inline(always)]`: SIMD instructions are
//! available only to code that is inlined into the kernel.
//!
//! A key schedule is a sliding window. It starts as the key, yields one round key, and moves on by a
//! step that takes the round's constant as a word, so that hardware can feed it from a counter.
//!
//! This toy, which is not secure, is a whole cipher crate:
//!
//! ```
//! use lwc_simd::cipher::{BlockCipherDecrypt, BlockCipherEncrypt, KeyInit};
//! use lwc_simd::family::{AndRxFamily, slide, slide_back};
//! use lwc_simd::{AndRx, Word};
//!
//! pub enum Toy {}
//!
//! impl AndRxFamily for Toy {
//!     #[inline(always)]
//!     fn feistel<W: Word>(x: W, y: W, key: W) -> W {
//!         y.xor(key).xor_and(x.rol(1), x.rol(3))
//!     }
//!
//!     #[inline(always)]
//!     fn next_key<W: Word>(window: &mut [W], constant: W) {
//!         slide(window, [window[0].xor(constant)]);
//!     }
//!
//!     #[inline(always)]
//!     fn previous_key<W: Word>(window: &mut [W], constant: W) {
//!         slide_back(window, [window[window.len() - 1].xor(constant)]);
//!     }
//!
//!     fn round_constant(_: u32, _: usize, round: usize) -> u64 {
//!         round as u64
//!     }
//! }
//!
//! lwc_simd::variants! {
//!     engine: AndRx<Toy>;
//!     orders: { pub mod le: Le; }
//!     table: { Toy32_64: u16, 8, 20; }
//! }
//!
//! fn main() {
//!     let (cipher, mut block) = (le::Toy32_64::new(&[7; 8].into()), [1; 4].into());
//!     cipher.encrypt_block(&mut block);
//!     assert_ne!(block, [1; 4]);
//!     cipher.decrypt_block(&mut block);
//!     assert_eq!(block, [1; 4]);
//! }
//! ```

use crate::slices::exchange;
use crate::unroll::{inlined, unroll};
use crate::{AddWord, Nibble, Row, Sbox, Word};

/// A family built from addition, rotation and XOR. Its engine is [`Arx`](crate::Arx).
///
/// [`family`](crate::family) has an example.
pub trait ArxFamily: 'static {
    /// One round on the block `[x, y]`.
    fn round<W: AddWord>(block: [W; 2], key: W) -> [W; 2];

    /// Undoes [`round`](Self::round).
    fn inverse_round<W: AddWord>(block: [W; 2], key: W) -> [W; 2];

    /// Moves the schedule on. The window starts as `K[0]` to `K[m-1]`, and word 0 is the round key.
    fn next_key<W: AddWord>(window: &mut [W], constant: W);

    /// Undoes [`next_key`](Self::next_key).
    fn previous_key<W: AddWord>(window: &mut [W], constant: W);

    /// The constant for the step that follows `round`. Only its low `word_bits` bits count.
    fn round_constant(word_bits: u32, key_words: usize, round: usize) -> u64;
}

/// A Feistel network built from AND, rotation and XOR, which can therefore be bit-sliced. Its engine
/// is [`AndRx`](crate::AndRx).
///
/// [`family`](crate::family) has an example.
pub trait AndRxFamily: 'static {
    /// `y` XORed with a function of `x` and `key`. A round turns `[x, y]` into `[feistel(x, y, key), x]`.
    fn feistel<W: Word>(x: W, y: W, key: W) -> W;

    /// See [`ArxFamily::next_key`].
    fn next_key<W: Word>(window: &mut [W], constant: W);

    /// See [`ArxFamily::previous_key`].
    fn previous_key<W: Word>(window: &mut [W], constant: W);

    /// See [`ArxFamily::round_constant`].
    fn round_constant(word_bits: u32, key_words: usize, round: usize) -> u64;
}

/// A family of 64-bit blocks built from a 4-bit S-box. Its engine is
/// [`Nibblewise`](crate::Nibblewise).
///
/// A block is `[even, odd]`: the rows of its nibbles 0, 2, .. 14 and 1, 3, .. 15. The widest kernel
/// merges round keys, so each round must have the shape that its method gives.
///
/// [`family`](crate::family) has an example.
pub trait NibbleFamily: Sbox + 'static {
    /// Any round of encryption but the last: `last_round`, and then the rows trade places and each is
    /// permuted.
    fn round<R: Row>(block: [R; 2], key: R::Key) -> [R; 2];

    /// Any round of decryption but the last: `last_round`, and then the inverse of that shuffle.
    fn inverse_round<R: Row>(block: [R; 2], key: R::Key) -> [R; 2];

    /// The last round, in either direction: `[even, odd ^ S[even ^ key]]`.
    fn last_round<R: Row>(block: [R; 2], key: R::Key) -> [R; 2];

    /// Reads a round key from the window, which starts as the key's nibbles, first to last.
    fn round_key<N: Nibble>(window: &[N]) -> [N; 8];

    /// Moves the schedule on.
    fn next_key<N: Nibble>(window: &mut [N], constant: [N; 2]);

    /// Undoes [`next_key`](Self::next_key).
    fn previous_key<N: Nibble>(window: &mut [N], constant: [N; 2]);

    /// The two constant nibbles for the step that follows `round`.
    fn round_constant(round: usize) -> [u8; 2];
}

/// Bit `index` of `sequence`, counted from the bottom.
#[inline(always)]
pub fn bit(sequence: u64, index: usize) -> u64 {
    if usize::BITS == 64 {
        sequence >> index & 1
    } else if usize::BITS == 32 {
        let half = if index < 32 { sequence as u32 } else { (sequence >> 32) as u32 };
        u64::from(half >> (index % 32) & 1)
    } else {
        // An 8-bit processor would shift all eight bytes, a bit at a time.
        u64::from(sequence.to_le_bytes()[index / 8 % 8] >> (index % 8) & 1)
    }
}

/// Drops the first `N` words of `window` and appends `words`.
#[inline(always)]
pub fn slide<W: Copy, const N: usize>(window: &mut [W], mut words: [W; N]) {
    // Passing `N` words along from hand to hand spares firmware a call to `memmove`.
    let (len, odd) = (window.len(), window.len() % N);
    each_place(len / N, inlined!(|i| words = exchange(window, len - N * (i + 1), words)));
    each_place(odd, inlined!(|i| window[i] = words[N - odd + i]));
}

/// Drops the last `N` words of `window` and puts `words` in front.
#[inline(always)]
pub fn slide_back<W: Copy, const N: usize>(window: &mut [W], mut words: [W; N]) {
    let (len, odd) = (window.len(), window.len() % N);
    each_place(len / N, inlined!(|i| words = exchange(window, N * i, words)));
    each_place(odd, inlined!(|i| window[len - odd + i] = words[i]));
}

/// Unrolled for a short window, which then stays in registers even in a build for size.
#[inline(always)]
fn each_place(count: usize, mut body: impl FnMut(usize)) {
    if count <= 8 {
        unroll!(i < 8 => if i < count { body(i) });
    } else {
        for i in 0..count {
            body(i);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_slides_by_a_step_that_does_not_divide_it() {
        let mut window = [1, 2, 3, 4, 5];
        slide(&mut window, [6, 7, 8]);
        assert_eq!(window, [4, 5, 6, 7, 8]);
        slide_back(&mut window, [1, 2, 3]);
        assert_eq!(window, [1, 2, 3, 4, 5]);
    }
}

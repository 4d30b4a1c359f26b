//! What a cipher crate implements: a round, its inverse and a key schedule, each written once.
//!
//! The three traits differ in what they ask of a word. A family that asks for less runs on more
//! kinds of word. Mark every method that takes words `#[inline(always)]`: SIMD instructions are
//! available only to code that is inlined into the kernel.
//!
//! A key schedule is a sliding window. It starts as the key, yields one round key, and moves on by a
//! step that takes the round's constant as a word, so that hardware can feed it from a counter.
//!
//! The repository's `docs/architecture.md` builds a whole toy cipher.

use super::word::{AddWord, Nibble, Row, Sbox, Word};
use crate::util::slices::exchange;
use crate::util::unroll::{inlined, unroll};

/// The most rounds that a variant may have, which bounds the keys that kernels prepare on the stack.
pub(crate) const MOST_ROUNDS: usize = 72;

/// A family built from addition, rotation and XOR. Its engine is [`Arx`](crate::Arx).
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

/// The amounts by which a round rotates. A family that has only two ignores the third.
pub type Rotations = [u32; 3];

/// A family on two words whose rotation amounts research may change, through
/// [`Columns`](crate::hazmat::Columns). Its other trait calls these methods with its own amounts.
pub trait RotatingFamily {
    /// Its own amounts, for a word of so many bits.
    fn amounts(word_bits: u32) -> &'static [u32];

    /// Those, in the form that the other methods take.
    #[inline(always)]
    fn rotations(word_bits: u32) -> Rotations {
        match *Self::amounts(word_bits) {
            [a, b] => [a, b, 0],
            [a, b, c] => [a, b, c],
            _ => [0; 3],
        }
    }

    /// [`ArxFamily::round`]
    fn round_rotating<W: AddWord>(by: Rotations, block: [W; 2], key: W) -> [W; 2];

    /// [`ArxFamily::inverse_round`]
    fn inverse_round_rotating<W: AddWord>(by: Rotations, block: [W; 2], key: W) -> [W; 2];

    /// [`ArxFamily::next_key`]
    fn next_key_rotating<W: AddWord>(by: Rotations, window: &mut [W], constant: W);
}

/// Likewise for an [`AndRxFamily`].
pub trait RotatingFeistel: AndRxFamily {
    /// Its own amounts.
    const ROTATIONS: Rotations;

    /// [`AndRxFamily::feistel`]
    fn feistel_rotating<W: Word>(by: Rotations, x: W, y: W, key: W) -> W;

    /// [`AndRxFamily::next_key`], if that does not depend on the amounts.
    #[inline(always)]
    fn next_key_rotating<W: Word>(_by: Rotations, window: &mut [W], constant: W) {
        Self::next_key(window, constant);
    }
}

/// A family of 64-bit blocks built from a 4-bit S-box. Its engine is
/// [`Nibblewise`](crate::Nibblewise).
///
/// A block is `[even, odd]`: the rows of its nibbles 0, 2, .. 14 and 1, 3, .. 15.
pub trait NibbleFamily: Sbox + Sized + 'static {
    /// Any round of encryption but the last.
    fn round<R: Row<Self>>(block: [R; 2], key: R::Key) -> [R; 2];

    /// Any round of decryption but the last.
    fn inverse_round<R: Row<Self>>(block: [R; 2], key: R::Key) -> [R; 2];

    /// The last round, in either direction.
    fn last_round<R: Row<Self>>(block: [R; 2], key: R::Key) -> [R; 2];

    /// Reads a round key from the window, which starts as the key's nibbles, first to last.
    fn round_key<N: Nibble>(window: &[N]) -> [N; 8];

    /// Moves the schedule on.
    fn next_key<N: Nibble>(window: &mut [N], constant: [N; 2]);

    /// Undoes [`next_key`](Self::next_key).
    fn previous_key<N: Nibble>(window: &mut [N], constant: [N; 2]);

    /// The two constant nibbles, each below 16, for the step that follows `round`.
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
    // Swapping `N` words at a time down the window spares firmware a call to `memmove`.
    let (len, odd) = (window.len(), window.len() % N);
    each_place(len / N, inlined!(|i| words = exchange(window, len - N * (i + 1), words)));
    if const { N > 1 } {
        each_place(odd, inlined!(|i| window[i] = words[N - odd + i]));
    }
}

/// Drops the last `N` words of `window` and puts `words` in front.
#[inline(always)]
pub fn slide_back<W: Copy, const N: usize>(window: &mut [W], mut words: [W; N]) {
    let (len, odd) = (window.len(), window.len() % N);
    each_place(len / N, inlined!(|i| words = exchange(window, N * i, words)));
    if const { N > 1 } {
        each_place(odd, inlined!(|i| window[len - odd + i] = words[i]));
    }
}

/// Calls `body` with each index. A short window is unrolled, so that it stays in registers.
#[inline(always)]
fn each_place(count: usize, mut body: impl FnMut(usize)) {
    if count <= 8 {
        unroll!(small i < 8 => if i < count { body(i) });
    } else {
        for i in 0..count {
            body(i);
        }
    }
}

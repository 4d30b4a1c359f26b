//! FF1 of NIST SP 800-38G, in radix 2, on up to 128 bits.
//!
//! It is a Feistel network of ten rounds. Each round's function is a CBC-MAC in which only the last
//! block changes, so a round costs one call to the cipher.

use super::walk::Step;
use crate::group::splat;
use crate::{WideBlock, value::Value, wiped::Wiped};
use lwc_simd::cipher::{Block, InOutBuf, consts::U16};
use lwc_simd::mode::{Driver, Job, Layout, Mode, run_job};
use lwc_simd::{AddWord, Endian, Word};

const ROUNDS: u64 = 10;

#[derive(Clone)]
pub struct Ff1<C> {
    cipher: C,
    /// The last block of every round's CBC-MAC with the state before it XORed in, but without the
    /// round's number and half. It is a big-endian number.
    prefix: Wiped<Value<u64>>,
    bits: u32,
}

impl<C: WideBlock> Ff1<C> {
    /// The tweak has `tweak_len` bytes.
    #[inline(always)]
    pub fn new(cipher: C, bits: u32, tweak: &[u8], tweak_len: u32) -> Self {
        let mut ff1 = Self { cipher, prefix: Wiped::default(), bits };
        // The standard's block P: its version, the radix, the rounds, and three lengths.
        let parameters = 0x0102_0100_0002_0a00 | u64::from(ff1.left_bits());
        let mut state =
            Value([parameters, u64::from(bits) << 32 | u64::from(tweak_len)]).reversed();
        let (whole, rest) = tweak.as_chunks::<16>();
        for block in whole {
            state = state.encrypted(&ff1.cipher).xor(Value::read(block));
        }
        let mut last = [0; 16];
        crate::tag::copy_prefix(&mut last, rest);
        state = state.encrypted(&ff1.cipher).xor(Value::read(&last));
        if rest.len() + 1 + ff1.half_bytes() as usize > last.len() {
            // The round's number and half do not fit after the tweak, so they start another block.
            state = state.encrypted(&ff1.cipher);
        }
        *ff1.prefix = state.reversed();
        ff1
    }

    #[inline(always)]
    fn left_bits(&self) -> u32 {
        self.bits / 2
    }

    #[inline(always)]
    fn right_bits(&self) -> u32 {
        self.bits - self.left_bits()
    }

    #[inline(always)]
    fn half_bytes(&self) -> u32 {
        self.right_bits().div_ceil(8)
    }

    /// Runs every round on blocks that each hold two halves.
    #[inline(always)]
    fn rounds<const DECRYPT: bool>(&self, blocks: &mut [u8]) {
        for step in 0..ROUNDS {
            let number = if DECRYPT { ROUNDS - 1 - step } else { step };
            let placed = u128::from(number) << (8 * self.half_bytes());
            let bits = if number % 2 == 0 { self.left_bits() } else { self.right_bits() };
            let round = Round {
                input: self.prefix.xor(Value([(placed >> 64) as u64, placed as u64])).0,
                mask: u64::MAX >> (64 - bits),
                takes_12_bytes: self.half_bytes() > 4,
                subtracts: DECRYPT,
            };
            self.cipher.encrypt_with_mode(round, blocks.into());
        }
    }
}

/// FF1 in one direction. A block holds the half that the next round changes, and then the other.
pub struct Direction<'a, C, const DECRYPT: bool>(pub &'a Ff1<C>);

impl<C: WideBlock, const DECRYPT: bool> Step for Direction<'_, C, DECRYPT> {
    type Value = u128;
    type BlockSize = U16;

    const REGISTER_BYTES: usize = 16;

    #[inline(always)]
    fn write(&self, value: u128, block: &mut [u8]) {
        let bits = self.0.right_bits();
        let [left, right] = [(value >> bits) as u64, value as u64 & u64::MAX >> (64 - bits)];
        C::ORDER.write_block(if DECRYPT { [right, left] } else { [left, right] }, block);
    }

    #[inline(always)]
    fn read(&self, block: &[u8]) -> u128 {
        let [first, second] = C::ORDER.read_block::<u64>(block);
        let [left, right] = if DECRYPT { [second, first] } else { [first, second] };
        u128::from(left) << self.0.right_bits() | u128::from(right)
    }

    #[inline(always)]
    fn one(&self, block: &mut Block<C>) {
        self.0.rounds::<DECRYPT>(block);
    }

    #[inline(always)]
    fn many(&self, blocks: &mut [Block<C>]) {
        self.0.rounds::<DECRYPT>(Block::<C>::slice_as_flattened_mut(blocks));
    }
}

/// One round: it changes the first half of each block by a function of the second, and swaps them.
#[derive(Clone, Copy)]
struct Round {
    /// The number that the cipher gets, once the second half is XORed in.
    input: [u64; 2],
    /// The bits of the first half.
    mask: u64,
    /// Whether the function's result is the first 12 bytes of the cipher's, and not the first 8.
    takes_12_bytes: bool,
    subtracts: bool,
}

impl Mode<u64> for Round {
    #[inline(always)]
    fn after(self, _: usize) -> Self {
        self
    }

    #[inline(always)]
    fn run<L: Layout<u64>>(self, layout: L, driver: impl Driver<L::Words>) {
        let ([high, low], mask) = (splat(layout, self.input), layout.splat(self.mask));
        driver.each_group(
            #[inline(always)]
            |input: &[u8]| {
                let halves = layout.read(input);
                (layout.words_of(Endian::Big, [high, low.xor(halves[1])]), halves)
            },
            #[inline(always)]
            |output, [first, second]: [L::Words; 2], mut data: InOutBuf<'_, '_, u8>| {
                let [high, low] = layout.words_of(Endian::Big, output);
                // A half has at most 64 bits, so only the last eight bytes of the result matter.
                let change = match self.takes_12_bytes {
                    true => high.xor_and(high.xor(low), layout.splat(u64::MAX << 32)).rol(32),
                    false => high,
                };
                let changed = if self.subtracts { first.sub(change) } else { first.add(change) };
                layout.write([second, changed.and(mask)], data.get_out());
            },
        );
    }

    /// This is not inlined, so a round is compiled once, in this crate.
    #[inline(never)]
    fn run_job(&self, job: &mut Job<'_, u64>) {
        run_job(self, job);
    }
}

//! Rows of nibbles for AVR, with a register for each nibble, so that a shuffle only renames them.
#![allow(unsafe_code)]

use crate::spec::avr::Bytes;
use crate::spec::word::{Row, Sbox, Word, row_source};
use crate::util::unroll::{inlined, unroll};
use core::arch::asm;

/// The address of an S-box's table. AVR has no cache, so a load takes the same time at every address.
#[derive(Clone, Copy)]
pub struct Table {
    low: u8,
    high: u8,
}

impl Table {
    #[inline(always)]
    pub fn of<S: Sbox>() -> Self {
        /// Its addresses differ only in their lowest nibble.
        #[repr(C, align(16))]
        struct Aligned([u8; 16]);

        let table: *const Aligned = const { &Aligned(S::TABLE) };
        let [low, high, ..] = Bytes::split(table.expose_provenance() as u16).0;
        Self { low, high }
    }

    /// `into ^ S[(a ^ b) & 15]`
    #[inline(always)]
    pub fn xor_image(self, mut into: u8, a: u8, b: u8) -> u8 {
        // SAFETY: the address in X lies within the table, and r0 is the scratch register.
        unsafe {
            asm!("mov r26, {a}", "eor r26, {b}", "andi r26, 15", "or r26, {low}", "ld r0, X", "eor {into}, r0",
                a = in(reg) a, b = in(reg) b, low = in(reg) self.low, into = inout(reg) into,
                out("r26") _, in("r27") self.high, options(readonly, nostack));
        }
        into
    }
}

/// The table comes with the key, so that a kernel finds its address only once.
type Key = (Bytes<u32>, Table);

/// Nibble `j` is the low half of byte `j`. The high half may hold anything.
///
/// A substitution waits here until its result is used. XORed straight into another row, it needs no registers
/// of its own.
#[derive(Clone, Copy)]
pub struct RegisterNibbles(Bytes<u64>, Option<Key>);

impl RegisterNibbles {
    #[inline(always)]
    fn from_fn(nibble: impl FnMut(usize) -> u8) -> Self {
        Self(Bytes::from_fn(nibble), None)
    }

    #[inline(always)]
    fn xor_into(self, mut other: Bytes<u64>) -> Bytes<u64> {
        let Some((key, table)) = self.1 else { return other.xor(self.0) };
        unroll!(i < 8 => {
            let pair = key.0[i / 2];
            other.0[7 - i] = table.xor_image(other.0[7 - i], if i % 2 == 0 { pair } else { swapped(pair) }, self.0.0[7 - i]);
        });
        other
    }

    #[inline(always)]
    fn settled(self) -> Bytes<u64> {
        self.xor_into(Bytes::from_fn(inlined!(|_| 0)))
    }

    #[inline(always)]
    pub fn split([x, y]: [u32; 2]) -> [Self; 2] {
        // A block's bytes were reversed to make these words, and the two reversals cancel.
        let (x, y) = (Bytes::split(x.swap_bytes()), Bytes::split(y.swap_bytes()));
        let odd = Self::from_fn(inlined!(|j| if j < 4 { x.0[j] } else { y.0[j - 4] }));
        [Self::from_fn(inlined!(|j| swapped(odd.0.0[j]))), odd]
    }

    #[inline(always)]
    pub fn join([even, odd]: [Self; 2]) -> [u32; 2] {
        let (even, odd) = (even.settled(), odd.settled());
        let byte = inlined!(|j: usize| swapped(even.0[j]) & 0xf0 | odd.0[j] & 15);
        let word =
            inlined!(|first: usize| Bytes::<u32>::from_fn(inlined!(|i| byte(first + i))).join());
        [word(0).swap_bytes(), word(4).swap_bytes()]
    }
}

/// The byte with its nibbles swapped.
#[inline(always)]
fn swapped(mut byte: u8) -> u8 {
    // SAFETY: this changes only its operand.
    unsafe { asm!("swap {}", inout(reg) byte, options(nomem, nostack, preserves_flags)) };
    byte
}

impl<S: Sbox> Row<S> for RegisterNibbles {
    type Key = Key;

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(other.xor_into(self.settled()), None)
    }

    #[inline(always)]
    fn substitute(self, key: Key) -> Self {
        Self(self.settled(), Some(key))
    }

    #[inline(always)]
    fn permute<const SOURCES: u32>(self) -> Self {
        let nibbles = self.settled();
        Self::from_fn(inlined!(|j| nibbles.0[row_source(SOURCES, j)]))
    }
}

//! Rotating an integer, which lies in pairs of registers. Key schedules use these: they have too many
//! words to keep each byte in a register.
//!
//! The compiler would shift the word both ways and merge the halves. Moving whole bytes, and then at
//! most four bits through the carry flag, is several times faster.
#![allow(unsafe_code)]

use crate::spec::scalar::Scalar;
use crate::util::unroll::unroll;
use core::arch::asm;

#[derive(Clone, Copy)]
enum Step {
    ByteLeft,
    ByteRight,
    BitLeft,
    BitRight,
}

/// Takes a step on some register pairs, given their bytes from the bottom up and from the top down.
macro_rules! step {
    ($step:ident, $pairs:tt, [$bottom:literal $($up:literal)+], [$top:literal $($down:literal)+]) => {
        match $step {
            Step::ByteLeft => step!(@shift $pairs, $top $($down)+),
            Step::ByteRight => step!(@shift $pairs, $bottom $($up)+),
            Step::BitLeft => step!(@run $pairs,
                "lsl ", $bottom, $("\n rol ", $up,)+ "\n adc ", $bottom, ", r1"),
            Step::BitRight => step!(@run $pairs,
                "bst ", $bottom, ", 0\n lsr ", $top, $("\n ror ", $down,)+ "\n bld ", $top, ", 7"),
        }
    };
    (@shift $pairs:tt, $($byte:literal)+) => {
        step!(@run $pairs, "mov r0, ", $($byte, "\n mov ", $byte, ", ",)+ "r0")
    };
    (@run [$($pair:ident)+], $($text:literal),+) => {
        // SAFETY: this changes only its operands, the flags and the scratch register r0. Register r1
        // is always zero.
        unsafe { asm!(concat!($($text),+), $(inout(reg_pair) $pair,)+ options(pure, nomem, nostack)) }
    };
}

#[inline(always)]
fn take<T: Scalar>(step: Step, word: T) -> T {
    let int = word.to_lane();
    let (mut a, mut b, mut c, mut d) =
        (int as u16, (int >> 16) as u16, (int >> 32) as u16, (int >> 48) as u16);
    match T::BYTES {
        2 => step!(step, [a], ["{0:l}" "{0:h}"], ["{0:h}" "{0:l}"]),
        3 => step!(step, [a b], ["{0:l}" "{0:h}" "{1:l}"], ["{1:l}" "{0:h}" "{0:l}"]),
        4 => {
            step!(step, [a b], ["{0:l}" "{0:h}" "{1:l}" "{1:h}"], ["{1:h}" "{1:l}" "{0:h}" "{0:l}"])
        }
        6 => step!(step, [a b c],
            ["{0:l}" "{0:h}" "{1:l}" "{1:h}" "{2:l}" "{2:h}"],
            ["{2:h}" "{2:l}" "{1:h}" "{1:l}" "{0:h}" "{0:l}"]),
        _ => step!(step, [a b c d],
            ["{0:l}" "{0:h}" "{1:l}" "{1:h}" "{2:l}" "{2:h}" "{3:l}" "{3:h}"],
            ["{3:h}" "{3:l}" "{2:h}" "{2:l}" "{1:h}" "{1:l}" "{0:h}" "{0:l}"]),
    }
    T::from_u64(u64::from(a) | u64::from(b) << 16 | u64::from(c) << 32 | u64::from(d) << 48)
}

/// Goes `left` steps of a cycle of `period` steps, the shorter way round.
#[inline(always)]
fn turn<T: Scalar>(mut word: T, left: usize, period: usize, steps: [Step; 2]) -> T {
    let (step, count) =
        if 2 * left <= period { (steps[0], left) } else { (steps[1], period - left) };
    unroll!(i < 4 => if i < count { word = take(step, word) });
    word
}

#[inline(always)]
pub fn rol<T: Scalar>(word: T, amount: u32) -> T {
    let (bytes, bits) = ((amount as usize + 3) / 8, amount as usize % 8);
    let word = turn(word, bytes, T::BYTES, [Step::ByteLeft, Step::ByteRight]);
    turn(word, bits, 8, [Step::BitLeft, Step::BitRight])
}

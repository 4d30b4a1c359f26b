//! Words with a register for each byte, so that rotating by eight only renames them.
#![allow(unsafe_code)]

use crate::spec::scalar::Scalar;
use crate::spec::word::{AddWord, Word};
use crate::util::unroll::{inlined, unroll};
use core::{arch::asm, marker::PhantomData};

/// Up to eight bytes. The compiler would pack an array of just that size into one integer.
pub type Unpacked = [u8; 9];

/// A `T`, least significant byte first. The bytes past its size are zero, and take no register.
#[derive(Clone, Copy)]
pub struct Bytes<T>(pub Unpacked, PhantomData<T>);

/// Calls the macro `$apply` with three names for each byte of a `T`: its register, its place, and the
/// register of a second operand. The first and the last byte stand apart.
macro_rules! by_size {
    ($apply:ident!($($argument:tt)*)) => {
        match T::BYTES {
            2 => $apply!($($argument)* (a 0 p) [] (b 1 q)),
            3 => $apply!($($argument)* (a 0 p) [(b 1 q)] (c 2 r)),
            4 => $apply!($($argument)* (a 0 p) [(b 1 q) (c 2 r)] (d 3 s)),
            6 => $apply!($($argument)* (a 0 p) [(b 1 q) (c 2 r) (d 3 s) (e 4 t)] (f 5 u)),
            _ => $apply!($($argument)* (a 0 p) [(b 1 q) (c 2 r) (d 3 s) (e 4 t) (f 5 u) (g 6 v)] (h 7 w)),
        }
    };
}

/// Pieces of assembly, in which a name stands for that operand.
macro_rules! text {
    (@piece $name:ident) => { concat!("{", stringify!($name), "}") };
    (@piece $text:literal) => { $text };
    ($($piece:tt)+) => { concat!($(text!(@piece $piece)),+) };
}

/// Runs an instruction on the lowest bytes of two words, and one that takes its carry on the others.
macro_rules! carrying {
    ($word:ident $other:ident $start:literal $go_on:literal $first:tt [$($middle:tt)*] $last:tt) => {
        carrying!(@ $word $other $start $go_on $first $($middle)* $last)
    };
    (@ $word:ident $other:ident $start:literal $go_on:literal
        ($a:ident $i:tt $p:ident) $(($b:ident $j:tt $q:ident))+) => {
        // SAFETY: this changes only its operands and the flags.
        unsafe {
            asm!(text!($start $a "," $p $("\n" $go_on $b "," $q)+),
                $a = inout(reg) $word.0[$i], $p = in(reg) $other.0[$i],
                $($b = inout(reg) $word.0[$j], $q = in(reg) $other.0[$j],)+
                options(pure, nomem, nostack))
        }
    };
}

/// Rotates by one bit. To go `right`, the bytes must have been reversed.
macro_rules! one_bit {
    (left $bytes:ident ($a:ident $i:tt $_p:ident) [$(($b:ident $j:tt $_q:ident))*] ($z:ident $k:tt $_r:ident)) => {
        one_bit!(@ $bytes ["lsl " $a $("\n rol " $b)* "\n rol " $z "\n adc " $a ", r1"] $a $i $($b $j)* $z $k)
    };
    (right $bytes:ident ($a:ident $i:tt $_p:ident) [$(($b:ident $j:tt $_q:ident))*] ($z:ident $k:tt $_r:ident)) => {
        one_bit!(@ $bytes ["bst " $z ", 0\n lsr " $a $("\n ror " $b)* "\n ror " $z "\n bld " $a ", 7"]
            $a $i $($b $j)* $z $k)
    };
    (@ $bytes:ident [$($piece:tt)+] $($name:ident $place:tt)+) => {
        // SAFETY: this changes only its operands and the flags. Register r1 is always zero.
        unsafe { asm!(text!($($piece)+), $($name = inout(reg) $bytes[$place],)+ options(pure, nomem, nostack)) }
    };
}

impl<T: Scalar> Bytes<T> {
    /// It asks for the lowest byte first.
    #[inline(always)]
    pub fn from_fn(mut byte: impl FnMut(usize) -> u8) -> Self {
        let mut bytes = [0; 9];
        unroll!(i < 8 => if i < T::BYTES { bytes[i] = byte(i) });
        Self(bytes, PhantomData)
    }

    #[inline(always)]
    pub fn split(word: T) -> Self {
        let mut bytes = [0; 9];
        unroll!(i < 4 => if 2 * i < T::BYTES {
            // SAFETY: this only copies registers. The compiler would shift and mask to do so.
            unsafe {
                asm!("mov {0}, {2:l}", "mov {1}, {2:h}", out(reg) bytes[2 * i], lateout(reg) bytes[2 * i + 1],
                    in(reg_pair) (word.to_lane() >> (16 * i)) as u16, options(pure, nomem, nostack, preserves_flags));
            }
        });
        Self::from_fn(inlined!(|i| bytes[i]))
    }

    #[inline(always)]
    pub fn join(self) -> T {
        let mut int = 0;
        unroll!(i < 4 => if 2 * i < T::BYTES {
            let pair: u16;
            // SAFETY: likewise.
            unsafe {
                asm!("mov {0:l}, {1}", "mov {0:h}, {2}", out(reg_pair) pair, in(reg) self.0[2 * i],
                    in(reg) self.0[2 * i + 1], options(pure, nomem, nostack, preserves_flags));
            }
            int |= u64::from(pair) << (16 * i);
        });
        T::from_u64(int)
    }

    #[inline(always)]
    fn reversed(self) -> Self {
        Self::from_fn(inlined!(|i| self.0[T::BYTES - 1 - i]))
    }

    #[inline(always)]
    fn one_bit_left(self) -> Self {
        let mut bytes = self.0;
        by_size!(one_bit!(left bytes));
        Self(bytes, PhantomData)
    }

    #[inline(always)]
    fn one_bit_right(self) -> Self {
        let mut bytes = self.reversed().0;
        by_size!(one_bit!(right bytes));
        Self(bytes, PhantomData).reversed()
    }
}

impl<T: Scalar> Word for Bytes<T> {
    const BITS: u32 = T::BITS;

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self::from_fn(inlined!(|i| self.0[i] ^ other.0[i]))
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self::from_fn(inlined!(|i| self.0[i] & other.0[i]))
    }

    /// It goes to the nearest whole byte, and the rest of the way by at most four single bits.
    #[inline(always)]
    fn rol(mut self, amount: u32) -> Self {
        let amount = (amount % T::BITS) as usize;
        let (bytes, bits) = ((amount + 3) / 8, amount % 8);
        unroll!(i < 4 => if bits <= 4 && i < bits { self = self.one_bit_left() });
        unroll!(i < 3 => if bits > 4 && i < 8 - bits { self = self.one_bit_right() });
        Self::from_fn(inlined!(|i| self.0[(i + T::BYTES - bytes) % T::BYTES]))
    }
}

impl<T: Scalar> AddWord for Bytes<T> {
    #[inline(always)]
    fn add(mut self, other: Self) -> Self {
        by_size!(carrying!(self other "add " "adc "));
        self
    }

    #[inline(always)]
    fn sub(mut self, other: Self) -> Self {
        by_size!(carrying!(self other "sub " "sbc "));
        self
    }
}

//! One block on AVR, with its round keys in RAM or in flash.
#![allow(unsafe_code)]

use super::{arx::Words, nibblewise::Rows};
use crate::repr::avr_row::{RegisterNibbles, Table};
use crate::spec::family::{ArxFamily, NibbleFamily};
use crate::spec::{avr::Bytes, scalar::Scalar};
use crate::util::unroll::{inlined, unroll};
use core::{arch::asm, marker::PhantomData};

/// Round keys, in the order that one direction takes them.
///
/// It reads a byte at a time. Left to itself, the compiler loads several rounds' keys first, and spills them.
pub struct Keys<'a, T, const DECRYPT: bool, const IN_FLASH: bool> {
    next: *const u8,
    count: usize,
    keys: PhantomData<&'a [T]>,
}

impl<'a, T: Scalar, const DECRYPT: bool> Keys<'a, T, DECRYPT, false> {
    #[inline(always)]
    pub fn in_ram(keys: &'a [T]) -> Self {
        // SAFETY: they are borrowed for as long.
        unsafe { Self::new(keys.as_ptr(), keys.len()) }
    }
}

impl<T: Scalar, const DECRYPT: bool, const IN_FLASH: bool> Keys<'_, T, DECRYPT, IN_FLASH> {
    /// # Safety
    ///
    /// So many keys must stay at `first`, in the memory that `IN_FLASH` names.
    #[inline(always)]
    pub unsafe fn new(first: *const T, count: usize) -> Self {
        let next = if DECRYPT { first.wrapping_add(count).wrapping_sub(1) } else { first };
        Self { next: next.cast(), count, keys: PhantomData }
    }

    /// # Safety
    ///
    /// It may be called only `count` times.
    #[inline(always)]
    unsafe fn next(&mut self) -> Bytes<T> {
        let key = Bytes::from_fn(inlined!(|_| {
            let byte;
            // SAFETY: this byte belongs to one of the keys.
            unsafe {
                match IN_FLASH {
                    true => {
                        asm!("lpm {}, Z+", out(reg) byte, inout("Z") self.next, options(readonly, nostack))
                    }
                    false => {
                        asm!("ld {}, Z+", out(reg) byte, inout("Z") self.next, options(readonly, nostack))
                    }
                }
            }
            byte
        }));
        let stride = if DECRYPT { size_of::<T>().wrapping_neg() } else { size_of::<T>() };
        self.next = self.next.wrapping_add(stride.wrapping_sub(T::BYTES));
        key
    }

    /// Gives `round` all the keys but the last `spared`, `UNROLL` to a loop iteration if built for speed.
    #[inline(always)]
    fn each<const UNROLL: usize>(&mut self, spared: usize, mut round: impl FnMut(Bytes<T>)) {
        let unroll = if cfg!(opt_level = "3") { UNROLL } else { 1 };
        let mut left = if self.count > spared { self.count - spared } else { 0 };
        self.count -= left;
        // SAFETY: the loops take as many keys as were left.
        let mut step = inlined!(|| round(unsafe { self.next() }));
        // Only research has so many rounds. The rest are counted in one register.
        while left > 255 {
            step();
            left -= 1;
        }
        unroll!(i < UNROLL => if i < left % unroll { step() });
        let mut laps = (left / unroll) as u8;
        if laps == 0 {
            return;
        }
        // SAFETY: it is only a comment. A count that the compiler can see makes it rearrange the loop for the worse.
        unsafe { asm!("/* {} */", inout(reg) laps, options(nomem, nostack, preserves_flags)) };
        loop {
            unroll!(i < UNROLL => if i < unroll { step() });
            laps -= 1;
            if laps == 0 {
                return;
            }
        }
    }
}

/// All the rounds of a family on two words.
#[inline(always)]
pub fn two_words<const DECRYPT: bool, const IN_FLASH: bool, A: ArxFamily, T: Scalar>(
    mut keys: Keys<T, DECRYPT, IN_FLASH>,
    [x, y]: [T; 2],
) -> [T; 2] {
    let (mut x, mut y) = (Bytes::split(x), Bytes::split(y));
    keys.each::<2>(0, inlined!(|key| [x, y] = Words::<A, T, DECRYPT>::round([x, y], key)));
    [x.join(), y.join()]
}

/// All the rounds of a family on nibbles.
#[inline(always)]
pub fn nibblewise<const DECRYPT: bool, const IN_FLASH: bool, A: NibbleFamily>(
    mut keys: Keys<u32, DECRYPT, IN_FLASH>,
    block: [u32; 2],
) -> [u32; 2] {
    let (mut rows, table) = (RegisterNibbles::split(block), Table::of::<A>());
    keys.each::<4>(1, inlined!(|key| rows = Rows::<A, DECRYPT>::round(rows, (key, table))));
    if keys.count > 0 {
        // SAFETY: one was spared.
        rows = A::last_round(rows, (unsafe { keys.next() }, table));
    }
    RegisterNibbles::join(rows)
}

//! A place in memory for the half of a Feistel block that a round only XORs into.

use crate::{
    arch::Vector,
    unroll::{array, unroll},
};

/// A block of two eight-register words leaves a processor with sixteen registers none to work in,
/// and the compiler spills words that the next instruction needs. Parking the idle half instead
/// gives each store a whole round to land, and makes each load an operand of an XOR.
pub(super) struct Parked<'a, V> {
    /// A bit for each register that is parked.
    which: u8,
    now: &'a mut [V; 8],
    next: &'a mut [V; 8],
}

impl<'a, V: Vector> Parked<'a, V> {
    /// Both slots start as the idle half. With registers to spare, nothing is parked.
    #[inline(always)]
    pub fn new(which: u8, [now, next]: &'a mut [[V; 8]; 2]) -> Self {
        Self { which: if V::REGISTERS < 32 { which } else { 0 }, now, next }
    }

    /// The idle half, with its parked registers read back.
    #[inline(always)]
    pub fn restore(&self, idle: [V; 8]) -> [V; 8] {
        array!(i < 8 => if self.which >> i & 1 == 1 { self.now[i] } else { idle[i] })
    }

    /// Parks the half that will be idle in the next round, and restores the one that is idle now.
    #[inline(always)]
    pub fn swap(&mut self, idle: [V; 8], next: [V; 8]) -> [V; 8] {
        unroll!(i < 8 => if self.which >> i & 1 == 1 { self.next[i] = next[i] });
        if self.which != 0 {
            core::hint::black_box(&raw mut *self.next);
        }
        let idle = self.restore(idle);
        core::mem::swap(&mut self.now, &mut self.next);
        idle
    }
}

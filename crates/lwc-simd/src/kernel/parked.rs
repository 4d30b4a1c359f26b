//! A place in memory for the half of a Feistel block that a round only XORs into.

use crate::arch::vector::Vector;
use crate::util::unroll::{array, unroll};

/// A block of two eight-register words leaves a processor with sixteen registers none to work in,
/// and the compiler spills words that the next instruction needs. Parking the idle half instead
/// gives each store a whole round to land, and makes each load an operand of an XOR.
pub(super) struct Parked<'a, W> {
    /// A bit for each register that is parked.
    which: u8,
    now: &'a mut [W; 8],
    next: &'a mut [W; 8],
}

impl<'a, W: Copy> Parked<'a, W> {
    /// Both slots start as the idle half. If `V` has registers to spare, nothing is parked.
    #[inline(always)]
    pub fn new<V: Vector>(which: u8, [now, next]: &'a mut [[W; 8]; 2]) -> Self {
        Self { which: if V::REGISTERS < 32 { which } else { 0 }, now, next }
    }

    /// The idle half, with its parked registers read back.
    #[inline(always)]
    pub fn restore(&self, idle: [W; 8]) -> [W; 8] {
        array!(small i < 8 => if self.which >> i & 1 == 1 { self.now[i] } else { idle[i] })
    }

    /// Parks the half that will be idle in the next round, and restores the one that is idle now.
    #[inline(always)]
    pub fn swap(&mut self, idle: [W; 8], next: [W; 8]) -> [W; 8] {
        unroll!(small i < 8 => if self.which >> i & 1 == 1 { self.next[i] = next[i] });
        if self.which != 0 {
            core::hint::black_box(&raw mut *self.next);
        }
        let idle = self.restore(idle);
        core::mem::swap(&mut self.now, &mut self.next);
        idle
    }
}

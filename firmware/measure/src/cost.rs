//! Counts one call, and finds how deep it goes into the stack.

use crate::board;
use core::hint::black_box;

/// Deeper than any call goes.
const PAINTED_BYTES: usize = 2048;
const PAINT: u8 = 0xa5;

#[derive(Clone, Copy)]
pub struct Cost {
    /// The symbol of the call.
    pub name: &'static str,
    /// Instructions or cycles, from the call's first instruction to its return.
    pub count: u32,
    /// Bytes of stack.
    pub stack: u32,
}

impl Cost {
    /// Makes the call once.
    pub fn of<I, O, R>(
        name: &'static str,
        call: fn(&I, &mut O) -> R,
        input: &I,
        output: &mut O,
    ) -> (Self, R) {
        let (overhead, _, ()) = observe(black_box(|_, _| {}), input, output);
        let (count, stack, result) = observe(black_box(call), input, output);
        (Self { name, count: count - overhead + board::RETURN, stack }, result)
    }
}

#[inline(never)]
fn observe<I, O, R>(call: fn(&I, &mut O) -> R, input: &I, output: &mut O) -> (u32, u32, R) {
    let (top, mut depth) = (board::stack_pointer(), 0);
    while depth < PAINTED_BYTES {
        depth += 1;
        // SAFETY: this is free stack: no interrupt is enabled, and the loop calls nothing.
        unsafe { top.wrapping_sub(depth).write_volatile(PAINT) };
    }
    let start = board::Clock::now();
    let result = call(input, output);
    let count = start.elapsed();
    // SAFETY: likewise.
    while depth > 0 && unsafe { top.wrapping_sub(depth).read_volatile() } == PAINT {
        depth -= 1;
    }
    (count, depth as u32, result)
}

/// [`Cost::of`] a function, under its own name.
#[macro_export]
macro_rules! cost {
    ($call:ident($input:expr, $output:expr)) => {
        Cost::of(stringify!($call), $call, $input, $output)
    };
}

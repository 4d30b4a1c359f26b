//! The finite field of a 64- or 128-bit block, in which XTS and EAX double their masks.

use crate::xts::masks::Masks;
use lwc_simd::mode::{Job, run_job};
use lwc_simd::{Scalar, Word};

/// Half of a block that has a field defined on it: `u32` or `u64`.
///
/// Use it as a bound, to be generic over the ciphers that [`Xts`](crate::Xts) takes.
#[diagnostic::on_unimplemented(
    message = "XTS needs a cipher with a 64- or 128-bit block",
    label = "this cipher's block has another size",
    note = "take one such as `Speck128_256` or `Speck64_128`"
)]
pub trait FieldWord: Scalar {
    /// This is not generic, so XTS is compiled once, in this crate.
    #[doc(hidden)]
    fn run_xts(masks: &Masks<Self>, job: &mut Job<'_, Self>);
}

impl FieldWord for u32 {
    #[inline(never)]
    fn run_xts(masks: &Masks<Self>, job: &mut Job<'_, Self>) {
        run_job(masks, job);
    }
}

impl FieldWord for u64 {
    #[inline(never)]
    fn run_xts(masks: &Masks<Self>, job: &mut Job<'_, Self>) {
        run_job(masks, job);
    }
}

/// The powers of x that lie between 1 and the top term of the field's polynomial.
pub const fn taps<T: Scalar>() -> [u32; 3] {
    if T::BITS == 32 { [1, 3, 4] } else { [1, 2, 7] }
}

/// The highest power that [`times_x`] takes, apart from a whole word. It leaves room for the taps.
pub const fn longest_shift<T: Scalar>() -> usize {
    (T::BITS - taps::<T>()[2]) as usize
}

/// Multiplies `[high, low]` by x to a `power`: at most [`longest_shift`], or the bits of a word.
#[cfg_attr(not(opt_level = "0"), inline(always))]
pub fn times_x<T: Scalar, W: Word>(
    [high, low]: [W; 2],
    power: usize,
    splat: &impl Fn(T) -> W,
) -> [W; 2] {
    let [i, j, k] = const { taps::<T>() };
    if power == T::BITS as usize {
        let [a, b, c] = [high.rol(i), high.rol(j), high.rol(k)];
        let wrapped =
            a.and(splat(low_bits(i))).xor_and(b, splat(low_bits(j))).xor_and(c, splat(low_bits(k)));
        return [low.xor(wrapped), a.xor3(b, c).xor3(high, wrapped)];
    }
    debug_assert!(power <= longest_shift::<T>());
    let (high, low, mask) =
        (high.rol(power as u32), low.rol(power as u32), splat(low_bits(power as u32)));
    let overflow = high.and(mask);
    let traded = overflow.xor_and(low, mask);
    [high.xor(traded), low.xor3(traded, overflow.rol(i)).xor3(overflow.rol(j), overflow.rol(k))]
}

#[inline(always)]
fn low_bits<T: Scalar>(count: u32) -> T {
    T::from_u64((1 << count) - 1)
}

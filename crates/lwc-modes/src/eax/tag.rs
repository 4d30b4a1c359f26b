//! Tags: their sizes, and their comparison.

use super::omac::Value;
use crate::verdict::reveal_verdict;
use core::ops::Sub;
use ctutils::CtEq;
use lwc_simd::Scalar;
use lwc_simd::cipher::{
    Array,
    array::ArraySize,
    consts::{U4, U8, U16},
};

/// The sizes of tag that [`Eax`](crate::Eax) takes with a block of `B` bytes: from 4 bytes to a
/// block, where a block is 8 or 16.
///
/// A guess at a tag of t bytes succeeds once in 2<sup>8t</sup> tries, so a short tag needs a slow link
/// or a cap on failures.
///
/// ```
/// use lwc_modes::Eax;
/// use lwc_modes::aead::{AeadInOut, KeyInit, consts::{U4, U6}};
///
/// // A nonce of four bytes and a tag of six.
/// let eax = Eax::<lwc_speck::Speck64_128, U4, U6>::new(&[0x42; 16].into());
/// let tag = eax.encrypt_inout_detached(&7u32.to_be_bytes().into(), b"", (&mut [21][..]).into());
/// assert_eq!(tag.unwrap().len(), 6);
/// ```
///
/// Other sizes do not compile:
///
/// ```compile_fail,E0277
/// # use lwc_modes::{Eax, aead::{KeyInit, consts::{U3, U4}}};
/// Eax::<lwc_speck::Speck64_128, U4, U3>::new(&[0x42; 16].into());
/// ```
///
/// ```compile_fail,E0277
/// # use lwc_modes::{Eax, aead::{KeyInit, consts::{U4, U9}}};
/// Eax::<lwc_speck::Speck64_128, U4, U9>::new(&[0x42; 16].into());
/// ```
///
/// ```compile_fail,E0277
/// # use lwc_modes::{Eax, aead::KeyInit};
/// Eax::<lwc_speck::Speck48_96>::new(&[0x42; 12].into());
/// ```
#[diagnostic::on_unimplemented(
    message = "EAX takes a block of 8 or 16 bytes, and a tag from 4 bytes to one block"
)]
pub trait TagSize<B>: ArraySize {}

// A difference of sizes exists only if it is not negative.
#[diagnostic::do_not_recommend]
impl<T: ArraySize + Sub<U4>> TagSize<U8> for T where U8: Sub<T> {}

#[diagnostic::do_not_recommend]
impl<T: ArraySize + Sub<U4>> TagSize<U16> for T where U16: Sub<T> {}

/// Copies as many bytes as both slices have, with no path to a panic.
#[inline(always)]
fn copy_prefix(to: &mut [u8], from: &[u8]) {
    for (to, from) in to.iter_mut().zip(from) {
        *to = *from;
    }
}

#[inline(always)]
pub fn truncate<W: Scalar, T: ArraySize>(full: Value<W>) -> Array<u8, T> {
    let (mut block, mut tag) = (Array::<u8, W::BlockSize>::default(), Array::default());
    full.write(&mut block);
    copy_prefix(&mut tag, &block);
    tag
}

/// Whether `tag` is the start of `full`. The time taken shows nothing else.
#[inline(always)]
pub fn matches<W: Scalar, T: ArraySize>(full: Value<W>, tag: &Array<u8, T>) -> bool {
    let mut claimed = Array::<u8, W::BlockSize>::default();
    full.write(&mut claimed);
    copy_prefix(&mut claimed, tag);
    let [high, low] = full.xor(Value::read(&claimed)).0.map(W::to_u64);
    reveal_verdict((high | low).ct_eq(&0))
}

/// Splits a packet into its message and the tag at its end.
#[inline]
pub fn split_off<T: ArraySize>(packet: &mut [u8]) -> aead::Result<(&mut [u8], &mut Array<u8, T>)> {
    let len = packet.len().checked_sub(T::USIZE).ok_or(aead::Error)?;
    let (message, tag) = packet.split_at_mut_checked(len).ok_or(aead::Error)?;
    Ok((message, tag.try_into().map_err(|_| aead::Error)?))
}

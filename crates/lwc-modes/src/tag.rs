//! Tags: their sizes, their comparison, and their place at the end of a packet.

use crate::{value::Value, verdict::reveal_verdict};
use aead::Error;
use core::ops::Sub;
use ctutils::CtEq;
use lwc_simd::cipher::{
    Array,
    array::ArraySize,
    consts::{U4, U8, U16},
};
use lwc_simd::{Scalar, internal::zeros};

/// The sizes of tag that [`Eax`](crate::Eax) and [`Ocb`](crate::Ocb) take with a block of `B` bytes:
/// from 4 bytes to a block, where a block is 8 or 16.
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
    message = "this mode takes a block of 8 or 16 bytes, and a tag from 4 bytes to one block"
)]
pub trait TagSize<B>: ArraySize {}

// A difference of sizes exists only if it is not negative.
#[diagnostic::do_not_recommend]
impl<T: ArraySize + Sub<U4>> TagSize<U8> for T where U8: Sub<T> {}

#[diagnostic::do_not_recommend]
impl<T: ArraySize + Sub<U4>> TagSize<U16> for T where U16: Sub<T> {}

/// Copies as many bytes as both slices have, with no path to a panic.
#[inline(always)]
pub fn copy_prefix(to: &mut [u8], from: &[u8]) {
    for (to, from) in to.iter_mut().zip(from) {
        *to = *from;
    }
}

#[inline(always)]
pub fn truncate<W: Scalar, T: ArraySize>(full: Value<W>) -> Array<u8, T> {
    let (mut block, mut tag) = (zeros::<W::BlockSize>(), zeros());
    full.write(&mut block);
    copy_prefix(&mut tag, &block);
    tag
}

/// Whether `tag` is the start of `full`. The time taken shows nothing else.
#[inline(always)]
pub fn matches<W: Scalar>(full: Value<W>, tag: &[u8]) -> bool {
    let mut claimed = zeros::<W::BlockSize>();
    full.write(&mut claimed);
    copy_prefix(&mut claimed, tag);
    let [high, low] = full.xor(Value::read(&claimed)).0.map(W::to_u64);
    reveal_verdict((high | low).ct_eq(&0))
}

/// Splits a packet into its message and the tag at its end.
#[inline]
pub fn split_off<T: ArraySize>(packet: &mut [u8]) -> aead::Result<(&mut [u8], &mut Array<u8, T>)> {
    let len = packet.len().checked_sub(T::USIZE).ok_or(Error)?;
    let (message, tag) = packet.split_at_mut_checked(len).ok_or(Error)?;
    Ok((message, tag.try_into().map_err(|_| Error)?))
}

/// The calls of `AeadInOut` that keep the tag at the end of a buffer.
macro_rules! in_place_calls {
    () => {
        /// Encrypts before the buffer grows, because a `Vec` that moves frees its old contents unwiped.
        ///
        /// Unlike the default, it undoes that if the tag does not fit, so that it is safe to try again.
        fn encrypt_in_place(
            &self,
            nonce: &aead::Nonce<Self>,
            associated_data: &[u8],
            buffer: &mut dyn aead::Buffer,
        ) -> aead::Result<()> {
            let len = buffer.len();
            let tag =
                self.encrypt_inout_detached(nonce, associated_data, buffer.as_mut().into())?;
            buffer.extend_from_slice(&tag).or_else(|cause| {
                buffer.truncate(len);
                self.decrypt_inout_detached(nonce, associated_data, buffer.as_mut().into(), &tag)?;
                Err(cause)
            })
        }

        /// As the default, but with no path to a panic.
        fn decrypt_in_place(
            &self,
            nonce: &aead::Nonce<Self>,
            associated_data: &[u8],
            buffer: &mut dyn aead::Buffer,
        ) -> aead::Result<()> {
            let (message, tag) = $crate::tag::split_off(buffer.as_mut())?;
            let len = message.len();
            self.decrypt_inout_detached(nonce, associated_data, message.into(), tag)?;
            buffer.truncate(len);
            Ok(())
        }
    };
}
pub(crate) use in_place_calls;

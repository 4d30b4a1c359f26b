//! Tells a real cipher from one that research has cut short.

use lwc_simd::{BatchEncrypt, ByteOrder, Cipher, OnTheFly, Variant};

/// A [`BatchEncrypt`] that runs all its variant's rounds: any but [`Rounds`](lwc_simd::hazmat::Rounds).
#[diagnostic::on_unimplemented(
    message = "`{Self}` may have too few rounds to protect a secret",
    note = "`hazmat::Rounds` is for research: use the cipher's own type"
)]
pub trait FullRounds: BatchEncrypt {}

impl<P: Variant, O: ByteOrder> FullRounds for Cipher<P, O> {}
impl<P: Variant, O: ByteOrder> FullRounds for OnTheFly<Cipher<P, O>> {}
impl<C: FullRounds> FullRounds for &C {}

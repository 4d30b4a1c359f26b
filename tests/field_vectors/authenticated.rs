//! Our EAX, and GCM through the `aes-gcm` crate.

use crate::adapter::Adapter;
use crate::case::Case;
use aes_gcm::AesGcm;
use cipher::consts::{U4, U8, U12, U16, U20};
use lwc_modes::Eax;
use lwc_modes::aead::{Aead, KeyInit, Payload};
use lwc_speck::{be, le};

/// The sizes of nonce and tag are part of the type, so each pair that a row uses is named here.
pub fn eax(case: &Case) {
    fn check<A: Aead + KeyInit>(case: &Case) {
        seal_and_open(case, A::new(&case.array(&case.key)));
    }
    let tag_size = case.ciphertext.len().saturating_sub(case.plaintext.len());
    match (case.cipher, case.order, case.iv.len(), tag_size) {
        ("speck64/128", "le", 8, 8) => check::<Eax<le::Speck64_128>>(case),
        ("speck64/128", "le", 4, 4) => check::<Eax<le::Speck64_128, U4, U4>>(case),
        ("speck128/128", "le", 16, 16) => check::<Eax<le::Speck128_128>>(case),
        ("speck128/128", "le", 12, 8) => check::<Eax<le::Speck128_128, U12, U8>>(case),
        ("speck128/128", "be", 16, 16) => check::<Eax<be::Speck128_128>>(case),
        ("speck128/128", "be", 12, 8) => check::<Eax<be::Speck128_128, U12, U8>>(case),
        ("speck128/128", "be", 20, 4) => check::<Eax<be::Speck128_128, U20, U4>>(case),
        _ => case.unknown(),
    }
}

pub fn gcm(case: &Case) {
    seal_and_open(case, AesGcm::<_, U12>::from(Adapter::<U16>::new(case.keyed())));
}

fn seal_and_open(case: &Case, mode: impl Aead) {
    let (nonce, aad) = (case.array(&case.iv), &case.associated_data[..]);
    case.assert_both_ways(
        |data| *data = mode.encrypt(&nonce, Payload { msg: data, aad }).unwrap(),
        |data| *data = mode.decrypt(&nonce, Payload { msg: data, aad }).unwrap(),
    );
}

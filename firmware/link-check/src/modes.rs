//! EAX, OCB, XTS, derived keys and IDs.

use crate::unknown;
use core::hint::black_box;
use lwc_modes::aead::{AeadInOut, Buffer, Error, KeyInit};
use lwc_modes::cipher::InOutBuf;
use lwc_modes::{BatchDecrypt, Eax, FieldWord, Ids, Ocb, Xts, derive_key};
use lwc_simeck::Simeck64_128;
use lwc_speck::{Speck128_128, Speck128_256};

/// What the in-place calls take. It stands for any buffer that does not panic itself.
struct UnknownBuffer;

impl AsRef<[u8]> for UnknownBuffer {
    fn as_ref(&self) -> &[u8] {
        unknown()
    }
}

impl AsMut<[u8]> for UnknownBuffer {
    fn as_mut(&mut self) -> &mut [u8] {
        unknown()
    }
}

impl Buffer for UnknownBuffer {
    fn extend_from_slice(&mut self, more: &[u8]) -> Result<(), Error> {
        black_box(more);
        black_box(Ok(()))
    }

    fn truncate(&mut self, len: usize) {
        black_box(len);
    }
}

/// The compiler cannot tell whether this is one buffer or two.
fn unknown_message() -> InOutBuf<'static, 'static, u8> {
    black_box(<&mut [u8]>::default().into())
}

/// An `Eax` over a 64-bit block keeps a count, and is `Sync` even on a core with no atomics.
fn eax() {
    fn shared<T: Sync>(value: &T) -> &T {
        black_box(value)
    }
    let eax = Eax::<Simeck64_128>::new(&unknown()).with_data_limit(unknown());
    black_box(&shared(&eax).encrypt_inout_detached(&unknown(), unknown(), unknown_message()));
}

fn ocb() {
    let ocb = Ocb::<Speck128_128>::new(&unknown());
    let (ocb, nonce) = (black_box(&ocb), &unknown());
    black_box(&ocb.encrypt_inout_detached(nonce, unknown(), unknown_message()));
    if cfg!(feature = "decrypt") {
        // This call decrypts again if the tag does not fit.
        black_box(&ocb.encrypt_in_place(nonce, unknown(), &mut UnknownBuffer));
        black_box(&ocb.decrypt_inout_detached(nonce, unknown(), unknown_message(), &unknown()));
        black_box(&ocb.decrypt_in_place(nonce, unknown(), &mut UnknownBuffer));
    }
}

fn xts<C: KeyInit + BatchDecrypt<Word: FieldWord>>() {
    let Ok(xts) = Xts::<C>::new(&unknown(), &unknown()) else { return };
    let (xts, tweak) = (black_box(&xts), &Xts::<C>::sector_tweak(unknown()));
    black_box(&xts.encrypt(tweak, unknown()));
    if cfg!(feature = "decrypt") {
        black_box(&xts.decrypt(tweak, unknown()));
    }
}

/// FF1 only encrypts blocks, whichever way it runs.
fn ids() {
    let Ok(ids) = Ids::<Speck128_128>::new(&unknown(), unknown(), unknown()) else { return };
    black_box(&black_box(&ids).encrypt(unknown()));
    black_box(&black_box(&ids).decrypt(unknown()));
}

pub fn calls() {
    eax();
    ocb();
    xts::<Simeck64_128>();
    xts::<Speck128_128>();
    ids();
    black_box(&derive_key::<Simeck64_128>(&unknown(), unknown(), unknown()));
    black_box(&derive_key::<Speck128_256>(&unknown(), unknown(), unknown()));
}

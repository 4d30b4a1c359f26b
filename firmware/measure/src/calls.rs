//! The calls that are measured. Each has a symbol, from which the table finds its bytes of flash.

use core::hint::black_box;
use lwc_modes::CtrLe;
use lwc_modes::cipher::{self, BlockCipherDecrypt, BlockCipherEncrypt, KeyInit, StreamCipher};
use lwc_simd::{BatchEncrypt, Counter, Endian};

include!(concat!(env!("OUT_DIR"), "/variant.rs"));

pub type Forwards = lwc_speck::OnTheFly<Stored>;
pub type Backwards = lwc_speck::OnTheFlyDecrypt<Stored>;
pub type Key = cipher::Key<Stored>;
pub type Block = cipher::Block<Stored>;
pub type Message = [u8; 64];

#[unsafe(no_mangle)]
pub fn set_up(key: &Key, _: &mut ()) -> Stored {
    Stored::new(key)
}

#[unsafe(no_mangle)]
pub fn encrypt(cipher: &Stored, block: &mut Block) {
    if cfg!(feature = "planted-branch") && block[0] & 1 == 1 {
        black_box(&mut *block);
    }
    cipher.encrypt_block(block);
}

#[unsafe(no_mangle)]
pub fn decrypt(cipher: &Stored, block: &mut Block) {
    cipher.decrypt_block(block);
}

/// A new stream, over a message whose length the compiler does not know.
#[unsafe(no_mangle)]
pub fn ctr(cipher: &Stored, message: &mut Message) {
    let mut stream = CtrLe::from_cipher(cipher, &black_box(Default::default()));
    black_box(stream.try_apply_keystream(black_box(message.as_mut_slice())).is_ok());
}

/// Counts on from a secret block, as EAX does. A block of ones makes every carry happen.
#[unsafe(no_mangle)]
pub fn secret_counter(cipher: &Stored, (start, message): &mut (Block, Message)) {
    let [high, low] = Endian::Big.read_block(start);
    let counter = Counter { high, low, endian: Endian::Big, carries: true };
    cipher.xor_counter_blocks(counter, black_box(message.as_mut_slice()).into());
}

/// Seals a message with no associated data, and leaves the tag in place of the nonce.
#[cfg(has_eax)]
#[unsafe(no_mangle)]
pub fn eax(cipher: &Stored, (nonce, message): &mut (Block, Message)) {
    use lwc_modes::{Eax, aead::AeadInOut};
    let eax: Eax<&Stored> = Eax::from_cipher(cipher);
    let message = black_box(message.as_mut_slice()).into();
    *nonce = eax.encrypt_inout_detached(nonce, black_box(&[]), message).unwrap_or_default();
}

/// Seals a message that ends in part of a block, opens it again, and returns whether it opened.
///
/// The nonce is fixed, because it is public and OCB shifts by its last bits.
#[cfg(has_ocb)]
#[unsafe(no_mangle)]
pub fn ocb(cipher: &Stored, message: &mut Message) -> bool {
    use lwc_modes::{Ocb, aead::AeadInOut};
    let (ocb, nonce): (Ocb<&Stored>, _) = (Ocb::from_cipher(cipher), &black_box([7; 12].into()));
    let (header, body) = black_box(message.split_at_mut(20));
    ocb.encrypt_inout_detached(nonce, header, body.into())
        .and_then(|tag| ocb.decrypt_inout_detached(nonce, header, body.into(), &black_box(tag)))
        .is_ok()
}

#[unsafe(no_mangle)]
pub fn fly_set_up(key: &Key, _: &mut ()) -> Forwards {
    Forwards::new(key)
}

#[unsafe(no_mangle)]
pub fn fly_encrypt(cipher: &Forwards, block: &mut Block) {
    cipher.encrypt_block(block);
}

#[unsafe(no_mangle)]
pub fn fly_decrypt_set_up(key: &Key, _: &mut ()) -> Backwards {
    Backwards::new(key)
}

#[unsafe(no_mangle)]
pub fn fly_decrypt(cipher: &Backwards, block: &mut Block) {
    cipher.decrypt_block(block);
}

//! Builds as it stands. `.ci/messages` turns on one mistake at a time, and reads the error.

use lwc_modes::{IntegerCipher, Ocb, Xts};
use lwc_simd::{Arx, Cipher, Le, Variant};
use lwc_speck::cipher::{BlockCipherDecrypt, BlockCipherEncrypt, KeyInit, consts};
use lwc_speck::{OnTheFly, OnTheFlyDecrypt, Speck32_64, Speck64_128};

enum Custom {}

impl Variant for Custom {
    const NAME: &'static str = "Custom";
    type Engine = Arx<lwc_speck::Speck>;
    type Word = u32;
    #[cfg(not(mistake = "ragged-key"))]
    type KeySize = consts::U12;
    #[cfg(mistake = "ragged-key")]
    type KeySize = consts::U10;
    type Rounds = consts::U27;
}

fn main() {
    let (key, short_key) = (&[1; 16].into(), &[1; 8].into());
    _ = Cipher::<Custom, Le>::new(&Default::default());

    _ = Xts::<Speck64_128>::new(key, key);
    #[cfg(mistake = "xts-block")]
    Xts::<Speck32_64>::new(short_key, short_key);

    Ocb::<lwc_speck::Speck128_128>::new(key);
    #[cfg(mistake = "ocb-block")]
    let _: Option<Ocb<Speck64_128>> = None;

    Speck32_64::new(short_key).encrypt_u32(1);
    #[cfg(mistake = "integer-size")]
    Speck32_64::new(short_key).encrypt_u64(1);

    let (forwards, backwards) =
        (OnTheFly::<Speck64_128>::new(key), OnTheFlyDecrypt::<Speck64_128>::new(key));
    forwards.encrypt_block(&mut Default::default());
    backwards.decrypt_block(&mut Default::default());
    #[cfg(mistake = "decrypt-call")]
    forwards.decrypt_block(&mut Default::default());
    #[cfg(mistake = "encrypt-call")]
    backwards.encrypt_block(&mut Default::default());
}

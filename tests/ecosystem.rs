//! RustCrypto's mode crates over our types, and `speck-cipher` beside `lwc_speck::be`.

mod common;

use cipher::{
    Array, BlockCipherDecrypt, BlockCipherEncrypt, BlockModeDecrypt, BlockModeEncrypt, KeyInit,
    KeyIvInit, StreamCipher,
};
use cmac::Mac;
use common::reference::{Model, xor};
use common::{bytes, digits, for_all, model, on_each_backend};
use eax::aead::AeadInOut;
use lwc::Counting;
use lwc_simd::{ByteOrder, Cipher, Variant};
use lwc_simeck::{Simeck32_64, Simeck48_96, Simeck64_128};
use lwc_simon::{Simon96_144, Simon128_192};
use lwc_speck::{Speck48_72, Speck64_96, Speck128_256};
use lwc_twine::Twine80;
use std::marker::PhantomData;

/// Runs `test` with the model of the cipher that is `name` at its crate's root, a key, an IV and a
/// message of whole blocks, on each back end.
fn with_inputs(name: &str, test: impl Fn(&Model, &[u8], &[u8], &[u8])) {
    let entry = lwc::catalog().iter().find(|entry| entry.name == name).unwrap();
    on_each_backend(|_| {
        let inputs = (bytes(entry.key_size), bytes(entry.block_size), bytes(2400), 0..150usize);
        for_all(10, inputs, |(key, iv, data, blocks)| {
            test(&model(entry, &key), &key, &iv, &data[..blocks * entry.block_size]);
        });
    });
}

fn chaining_modes<P: Variant, O: ByteOrder>(_: PhantomData<Cipher<P, O>>) {
    with_inputs(P::NAME, |model, key, iv, plaintext| {
        let mut data = plaintext.to_vec();
        let mut encryptor = cbc::Encryptor::<Cipher<P, O>>::new_from_slices(key, iv).unwrap();
        encryptor.encrypt_blocks(Array::slice_as_chunks_mut(&mut data).0);
        assert_eq!(data, model.cbc(iv, plaintext), "CBC");
        let mut decryptor = cbc::Decryptor::<Cipher<P, O>>::new_from_slices(key, iv).unwrap();
        decryptor.decrypt_blocks(Array::slice_as_chunks_mut(&mut data).0);
        assert_eq!(data, plaintext, "CBC");

        cfb_mode::Encryptor::<Cipher<P, O>>::new_from_slices(key, iv).unwrap().encrypt(&mut data);
        assert_eq!(data, xor(plaintext, &model.ecb(&[iv, &data].concat())), "CFB");
        cfb_mode::Decryptor::<Cipher<P, O>>::new_from_slices(key, iv).unwrap().decrypt(&mut data);
        assert_eq!(data, plaintext, "CFB");
    });
}

#[test]
fn cbc_and_cfb_take_every_block_size() {
    chaining_modes(PhantomData::<Simeck32_64>);
    chaining_modes(PhantomData::<Speck48_72>);
    chaining_modes(PhantomData::<Twine80>);
    chaining_modes(PhantomData::<Simon96_144>);
    chaining_modes(PhantomData::<Speck128_256>);
}

fn keystream<S: KeyIvInit + StreamCipher>(key: &[u8], iv: &[u8], data: &[u8]) -> Vec<u8> {
    let mut data = data.to_vec();
    S::new_from_slices(key, iv).unwrap().apply_keystream(&mut data);
    data
}

fn ofb_matches<S: KeyIvInit + StreamCipher>(name: &str) {
    with_inputs(name, |model, key, iv, data| {
        let expected = xor(data, &model.cbc(iv, &vec![0; data.len()]));
        assert_eq!(keystream::<S>(key, iv, data), expected);
    });
}

#[test]
fn ofb_takes_every_block_size() {
    ofb_matches::<ofb::Ofb<Simeck32_64>>("Simeck32_64");
    ofb_matches::<ofb::Ofb<Simeck48_96>>("Simeck48_96");
    ofb_matches::<ofb::Ofb<Twine80>>("Twine80");
    ofb_matches::<ofb::Ofb<Simon96_144>>("Simon96_144");
    ofb_matches::<ofb::Ofb<Speck128_256>>("Speck128_256");
}

fn ctr_matches<S: KeyIvInit + StreamCipher>(name: &str, counting: Counting, counter_bytes: usize) {
    with_inputs(name, |model, key, iv, data| {
        let digits = &digits(counting, iv.len())[..counter_bytes];
        let data = data.get(1..).unwrap_or_default();
        assert_eq!(keystream::<S>(key, iv, data), model.ctr(digits, iv, 0, data));
    });
}

#[test]
fn ctr_takes_blocks_that_are_a_multiple_of_its_counter() {
    ctr_matches::<ctr::Ctr32BE<Simeck32_64>>("Simeck32_64", Counting::Be, 4);
    ctr_matches::<ctr::Ctr64BE<Twine80>>("Twine80", Counting::Be, 8);
    ctr_matches::<ctr::Ctr32LE<Speck64_96>>("Speck64_96", Counting::Le, 4);
    ctr_matches::<ctr::Ctr32BE<Simon96_144>>("Simon96_144", Counting::Be, 4);
    ctr_matches::<ctr::Ctr64LE<Simon128_192>>("Simon128_192", Counting::Le, 8);
    ctr_matches::<ctr::Ctr128BE<Speck128_256>>("Speck128_256", Counting::Be, 16);
}

fn cmac_matches<M: Mac + KeyInit>(name: &str) {
    with_inputs(name, |model, key, first, rest| {
        let message = [first, rest].concat();
        let mac = M::new_from_slice(key).unwrap().chain_update(&message);
        assert_eq!(mac.finalize().into_bytes()[..], model.cmac(&message));
    });
}

#[test]
fn cmac_takes_64_and_128_bit_blocks() {
    cmac_matches::<cmac::Cmac<Simeck64_128>>("Simeck64_128");
    cmac_matches::<cmac::Cmac<Twine80>>("Twine80");
    cmac_matches::<cmac::Cmac<Simon128_192>>("Simon128_192");
    cmac_matches::<cmac::Cmac<Speck128_256>>("Speck128_256");
}

fn eax_matches<P: Variant<Word = u64>, O: ByteOrder>(_: PhantomData<Cipher<P, O>>) {
    with_inputs(P::NAME, |model, key, nonce, plaintext| {
        let sealed = model.eax(nonce, &[], plaintext);
        let (ciphertext, expected_tag) = sealed.split_at(plaintext.len());

        let eax = eax::Eax::<Cipher<P, O>>::new_from_slice(key).unwrap();
        let (nonce, mut data) = (nonce.try_into().unwrap(), plaintext.to_vec());
        let tag = eax.encrypt_inout_detached(nonce, &[], data.as_mut_slice().into()).unwrap();
        assert_eq!((&data[..], &tag[..]), (ciphertext, expected_tag));
        eax.decrypt_inout_detached(nonce, &[], data.as_mut_slice().into(), &tag).unwrap();
        assert_eq!(data, plaintext);
    });
}

#[test]
fn eax_takes_128_bit_blocks() {
    eax_matches(PhantomData::<Simon128_192>);
    eax_matches(PhantomData::<Speck128_256>);
}

#[test]
fn the_be_module_replaces_speck_cipher() {
    use lwc_speck::be::cipher::KeyInit;
    fn both_ways<C: KeyInit + BlockCipherEncrypt + BlockCipherDecrypt>(
        data: &[u8],
    ) -> [Vec<u8>; 2] {
        let cipher = C::new_from_slice(&data[..C::key_size()]).unwrap();
        let [mut encrypted, mut decrypted] = [data.to_vec(), data.to_vec()];
        cipher.encrypt_blocks(Array::slice_as_chunks_mut(&mut encrypted).0);
        cipher.decrypt_blocks(Array::slice_as_chunks_mut(&mut decrypted).0);
        [encrypted, decrypted]
    }
    macro_rules! check {
        ($($name:ident)+) => {
            for_all(8, bytes(480), |data| {$(
                assert_eq!(both_ways::<lwc_speck::be::$name>(&data), both_ways::<speck_cipher::$name>(&data));
            )+})
        };
    }
    check!(Speck32_64 Speck48_72 Speck48_96 Speck64_96 Speck64_128 Speck96_96 Speck96_144 Speck128_128 Speck128_192 Speck128_256);
}

//! Keys made on the fly, and round keys given as numbers, against the stored keys of each variant.

mod common;

use cipher::array::ArraySize;
use cipher::{Array, BlockCipherDecrypt, BlockCipherEncrypt, KeyInit, StreamCipher};
use common::{WIDEST_BATCH, bytes, for_all, on_each_backend};
use lwc_modes::CtrBe;
use lwc_simd::{ByteOrder, Cipher, OnTheFly, OnTheFlyDecrypt, Scalar, Variant};
use lwc_speck::{Speck48_72, Speck64_128, Speck96_96};
use lwc_trace::{CipherVisitor, visit_ciphers};
use std::marker::PhantomData;

fn agrees_with_stored_keys<V: Variant, O: ByteOrder>() {
    let (key_size, block_size) = (size_of::<Array<u8, V::KeySize>>(), 2 * V::Word::BYTES);
    assert_eq!(size_of::<OnTheFly<Cipher<V, O>>>(), key_size);
    assert_eq!(size_of::<OnTheFlyDecrypt<Cipher<V, O>>>(), key_size);

    for_all(2, (bytes(key_size), bytes(WIDEST_BATCH + 3 * block_size)), |(key, data)| {
        let stored = Cipher::<V, O>::new_from_slice(&key).unwrap();
        let forwards = OnTheFly::<Cipher<V, O>>::new_from_slice(&key).unwrap();
        let backwards = OnTheFlyDecrypt::<Cipher<V, O>>::new_from_slice(&key).unwrap();
        let (plaintext, _) = Array::slice_as_chunks(&data);
        let mut ciphertext = plaintext.to_vec();
        ciphertext.iter_mut().for_each(|block| stored.encrypt_block(block));

        let mut block = plaintext[0].clone();
        forwards.encrypt_block(&mut block);
        assert_eq!(block, ciphertext[0], "{forwards:?}");
        backwards.decrypt_block(&mut block);
        assert_eq!(block, plaintext[0], "{backwards:?}");

        for len in [0, 1, 2, 3, plaintext.len()] {
            let mut blocks = plaintext[..len].to_vec();
            forwards.encrypt_blocks(&mut blocks);
            assert_eq!(blocks, ciphertext[..len], "{forwards:?}");
            backwards.decrypt_blocks_b2b(&ciphertext[..len], &mut blocks).unwrap();
            assert_eq!(blocks, plaintext[..len], "{backwards:?}");
        }

        let (nonce, mut expected, mut actual) = (Array::default(), data.clone(), data.clone());
        CtrBe::from_cipher(&stored, &nonce).without_data_limit().apply_keystream(&mut expected);
        let mut stream = CtrBe::from_cipher(forwards, &nonce).without_data_limit();
        let (front, back) = actual.split_at_mut(block_size + 1);
        stream.apply_keystream(front);
        stream.apply_keystream(back);
        assert_eq!(actual, expected, "counter mode over {stored:?}");
    });
}

#[test]
fn every_variant_agrees_with_its_stored_keys() {
    struct Each;
    impl CipherVisitor for Each {
        fn visit<V: Variant, O: ByteOrder>(&mut self) {
            agrees_with_stored_keys::<V, O>();
        }
    }
    on_each_backend(|_| visit_ciphers(&mut Each));
}

#[test]
fn debug_output_holds_no_key() {
    let key = [0x77; 16].into();
    let (forwards, backwards) = (OnTheFly::new(&key), OnTheFlyDecrypt::new(&key));
    let ciphers: (OnTheFly<Speck64_128>, OnTheFlyDecrypt<Speck64_128>) = (forwards, backwards);
    assert_eq!(format!("{:?}", ciphers.0), "OnTheFly<Speck64_128> { byte_order: Little, .. }");
    assert_eq!(
        format!("{:?}", ciphers.1),
        "OnTheFlyDecrypt<Speck64_128> { byte_order: Little, .. }"
    );
}

fn rebuilds<const ROUNDS: usize, V: Variant, O: ByteOrder>(_: PhantomData<Cipher<V, O>>)
where
    V::Rounds: ArraySize<ArrayType<V::Word> = [V::Word; ROUNDS]>,
{
    for_all(4, bytes(32), |random| {
        let cipher = Cipher::<V, O>::new(&Array::from_fn(|i| random[i]));
        let numbers = std::array::from_fn(|round| cipher.round_keys()[round].to_u64());
        let (mut expected, mut actual) = Default::default();
        cipher.encrypt_block(&mut expected);
        Cipher::<V, O>::from_round_keys::<ROUNDS>(numbers).encrypt_block(&mut actual);
        assert_eq!(actual, expected, "{cipher:?}");
    });
}

#[test]
fn round_keys_as_numbers_rebuild_the_cipher() {
    rebuilds(PhantomData::<lwc_simeck::Simeck32_64>);
    rebuilds(PhantomData::<Speck48_72>);
    rebuilds(PhantomData::<Speck64_128>);
    rebuilds(PhantomData::<Speck96_96>);
    rebuilds(PhantomData::<lwc_simon::Simon128_256>);
    rebuilds(PhantomData::<lwc_twine::Twine80>);
}

#[test]
#[should_panic = "a round key is wider than the cipher's word"]
fn a_round_key_wider_than_the_word_is_refused() {
    Speck48_72::from_round_keys([1 << 24; 22]);
}

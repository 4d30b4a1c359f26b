//! Keys made on the fly, and round keys given as numbers, against the stored keys of each variant.

mod common;

use cipher::{Array, BlockCipherDecrypt, BlockCipherEncrypt, InnerIvInit, KeyInit, StreamCipher};
use cipher::{array::ArraySize, typenum::Unsigned};
use common::{WIDEST_BATCH, bytes, for_all, on_each_backend};
use lwc_modes::CtrBe;
use lwc_simd::{ByteOrder, Cipher, OnTheFly, OnTheFlyDecrypt, Scalar, Variant};
use lwc_speck::{Speck48_72, Speck64_128, Speck96_96};
use lwc_trace::{CipherVisitor, visit_ciphers};
use std::marker::PhantomData;

/// Runs `test` with the three kinds of cipher under one key, and some data.
fn with_ciphers<P: Variant, O: ByteOrder>(
    test: impl Fn(Cipher<P, O>, OnTheFly<Cipher<P, O>>, OnTheFlyDecrypt<Cipher<P, O>>, &[u8]),
) {
    on_each_backend(|_| {
        for_all(2, (bytes(P::KeySize::USIZE), bytes(WIDEST_BATCH + 48)), |(key, data)| {
            let key = key[..].try_into().unwrap();
            test(Cipher::new(key), OnTheFly::new(key), OnTheFlyDecrypt::new(key), &data);
        });
    });
}

#[test]
fn every_variant_agrees_with_its_stored_keys_on_a_block() {
    struct Each;
    impl CipherVisitor for Each {
        fn visit<P: Variant, O: ByteOrder>(&mut self) {
            with_ciphers::<P, O>(|stored, forwards, backwards, data| {
                assert_eq!(
                    [size_of_val(&forwards), size_of_val(&backwards)],
                    [P::KeySize::USIZE; 2]
                );
                let plaintext = &Array::slice_as_chunks(data).0[0];
                let (mut block, mut expected) = (plaintext.clone(), plaintext.clone());
                stored.encrypt_block(&mut expected);
                forwards.encrypt_block(&mut block);
                assert_eq!(block, expected, "{forwards:?}");
                backwards.decrypt_block(&mut block);
                assert_eq!(block, *plaintext, "{backwards:?}");
            });
        }
    }
    visit_ciphers(&mut Each);
}

fn agrees_at_every_length<P: Variant, O: ByteOrder>(_: PhantomData<Cipher<P, O>>) {
    with_ciphers::<P, O>(|stored, forwards, backwards, data| {
        let (plaintext, _) = Array::slice_as_chunks(data);
        let mut ciphertext = plaintext.to_vec();
        ciphertext.iter_mut().for_each(|block| stored.encrypt_block(block));
        for len in 0..=plaintext.len() {
            let mut blocks = plaintext[..len].to_vec();
            forwards.encrypt_blocks(&mut blocks);
            assert_eq!(blocks, ciphertext[..len], "{forwards:?}");
            backwards.decrypt_blocks_b2b(&ciphertext[..len], &mut blocks).unwrap();
            assert_eq!(blocks, plaintext[..len], "{backwards:?}");
        }

        // The counter soon carries through the whole block.
        let (iv, mut expected) = (Array::from_fn(|_| 0xff), data.to_vec());
        CtrBe::inner_iv_init(&stored, &iv).without_data_limit().apply_keystream(&mut expected);
        for cut in 0..=data.len() {
            let mut actual = data.to_vec();
            let mut stream = CtrBe::inner_iv_init(&forwards, &iv).without_data_limit();
            let (front, back) = actual.split_at_mut(cut);
            stream.apply_keystream(front);
            stream.apply_keystream(back);
            assert!(actual == expected, "counter mode over {forwards:?}, cut at {cut}");
        }
    });
}

/// Every family, word size, number of key words and byte order.
#[test]
fn batches_agree_with_stored_keys_at_every_length() {
    agrees_at_every_length(PhantomData::<lwc_simeck::Simeck32_64>);
    agrees_at_every_length(PhantomData::<Speck48_72>);
    agrees_at_every_length(PhantomData::<Speck64_128>);
    agrees_at_every_length(PhantomData::<lwc_speck::be::Speck96_96>);
    agrees_at_every_length(PhantomData::<lwc_simon::Simon128_192>);
    agrees_at_every_length(PhantomData::<lwc_twine::Twine80>);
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

fn rebuilds<const ROUNDS: usize, P: Variant, O: ByteOrder>(_: PhantomData<Cipher<P, O>>)
where
    P::Rounds: ArraySize<ArrayType<P::Word> = [P::Word; ROUNDS]>,
{
    for_all(4, bytes(32), |random| {
        let cipher = Cipher::<P, O>::new(&Array::from_fn(|i| random[i]));
        let numbers = std::array::from_fn(|round| cipher.round_keys()[round].to_u64());
        let (mut expected, mut actual) = Default::default();
        cipher.encrypt_block(&mut expected);
        Cipher::<P, O>::from_round_keys::<ROUNDS>(numbers).encrypt_block(&mut actual);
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

//! The research interface against the plain model, on each back end.

mod common;

use cipher::{
    Array, BlockCipherDecrypt, BlockCipherEncrypt, KeyInit, StreamCipher, typenum::Unsigned,
};
use common::{WIDEST_BATCH, bytes, digits, for_all, on_each_backend, reference::Model};
use lwc::Counting;
use lwc_modes::{CtrLe, Permutation};
use lwc_simd::hazmat::{BatchError, KeyPerBlock, Rounds, Scalar, U24};
use lwc_simd::{ByteOrder, Cipher, Le, Variant};
use lwc_speck::{Speck32_64, Speck64_96};
use proptest::prelude::*;
use std::marker::PhantomData;

fn model<P: Variant, O: ByteOrder>(key: &[u8]) -> Model {
    common::model(lwc::find(P::NAME, O::ENDIAN).unwrap(), key)
}

fn check_rounds<P: Variant, O: ByteOrder>(_: PhantomData<Cipher<P, O>>) {
    let size = 2 * P::Word::BYTES;
    let numbers = prop::collection::vec(any::<u64>(), 100).no_shrink();
    let inputs = (bytes(P::KeySize::USIZE), numbers, bytes(size * (WIDEST_BATCH / size + 3)));
    for_all(1, inputs, |(key, numbers, plain)| {
        let (cipher, model) = (Cipher::<P, O>::new_from_slice(&key).unwrap(), model::<P, O>(&key));
        let own = Vec::from_iter(cipher.round_keys().iter().map(|key| key.to_u64()));
        assert_eq!(own, model.round_keys());

        let keys = Vec::from_iter(numbers.iter().map(|&number| P::Word::from_u64(number)));
        let plain = Array::slice_as_chunks(&plain).0;
        for count in (0..11).chain([P::Rounds::USIZE, 72, 73, 100]) {
            let rounds = Rounds::<Cipher<P, O>>::new(&keys[..count]);
            let model = model.with_round_keys(&numbers[..count]);
            let secret = model.ecb(Array::slice_as_flattened(plain));
            let secret = Array::slice_as_chunks(&secret).0;
            on_each_backend(|backend| {
                for len in [1, 2, 7, 40.min(plain.len()), plain.len()] {
                    let mut blocks = plain[..len].to_vec();
                    rounds.encrypt_blocks(&mut blocks);
                    assert_eq!(blocks, secret[..len], "{rounds:?} on {backend}");
                    rounds.decrypt_blocks(&mut blocks);
                    assert_eq!(blocks, plain[..len], "{rounds:?} on {backend}");
                }
                let (words, block) = (Rounds::<Cipher<P, O>>::words, Rounds::<Cipher<P, O>>::block);
                assert_eq!(block(rounds.encrypt_words(words(&plain[0]))), secret[0]);
                assert_eq!(block(rounds.decrypt_words(words(&secret[0]))), plain[0]);
                let mut one = plain[0].clone();
                rounds.encrypt_block(&mut one);
                assert_eq!(one, secret[0], "{rounds:?} on {backend}");
                rounds.decrypt_block(&mut one);
                assert_eq!(one, plain[0], "{rounds:?} on {backend}");
            });
        }
    });
}

fn check_key_per_block<P: Variant, O: ByteOrder>(_: PhantomData<Cipher<P, O>>) {
    // Past two of the widest batches, which here have eight registers.
    let most = WIDEST_BATCH / (2 * size_of::<P::Word>()) + 2;
    for_all(1, (bytes(most * P::KeySize::USIZE), bytes(most * 2 * P::Word::BYTES)), |inputs| {
        let (keys, plain) =
            (Array::slice_as_chunks(&inputs.0).0, Array::slice_as_chunks(&inputs.1).0);
        let models = Vec::from_iter(keys.iter().map(|key| model::<P, O>(key)));
        for rounds in (0..11).chain([P::Rounds::USIZE]) {
            let secret = Vec::from_iter(models.iter().zip(plain).flat_map(|(model, block)| {
                model.with_round_keys(&model.round_keys()[..rounds]).ecb(block)
            }));
            let secret = Array::slice_as_chunks(&secret).0;
            on_each_backend(|backend| {
                for len in if rounds == 5 { 0..=most } else { most..=most } {
                    let case = || format!("{} {len} blocks, {rounds} rounds, {backend}", P::NAME);
                    let mut blocks = plain[..len].to_vec();
                    Cipher::<P, O>::encrypt_each(rounds, &keys[..len], &mut blocks).unwrap();
                    assert_eq!(blocks, secret[..len], "{}", case());
                    Cipher::<P, O>::decrypt_each(rounds, &keys[..len], &mut blocks).unwrap();
                    assert_eq!(blocks, plain[..len], "{}", case());
                }
            });
        }
    });
}

macro_rules! for_ciphers {
    ($($name:ident: $cipher:ty;)+) => {$(
        #[test]
        fn $name() {
            check_rounds(PhantomData::<$cipher>);
            check_key_per_block(PhantomData::<$cipher>);
        }
    )+};
}

// Every family, word size, number of key words and byte order.
for_ciphers! {
    speck32_64_matches_the_model: lwc_speck::le::Speck32_64;
    speck48_72_matches_the_model: lwc_speck::be::Speck48_72;
    speck48_96_matches_the_model: lwc_speck::le::Speck48_96;
    speck64_96_matches_the_model: lwc_speck::be::Speck64_96;
    speck96_96_matches_the_model: lwc_speck::be::Speck96_96;
    simon128_192_matches_the_model: lwc_simon::le::Simon128_192;
    simeck64_128_matches_the_model: lwc_simeck::be::Simeck64_128;
    twine80_matches_the_model: lwc_twine::Twine80;
    twine128_matches_the_model: lwc_twine::Twine128;
}

#[test]
fn modes_take_a_reduced_cipher() {
    let cipher = Speck64_96::new(&[3; 12].into());
    let rounds = Rounds::<Speck64_96>::new(&cipher.round_keys()[..7]);
    let model = model::<lwc_speck::variant::Speck64_96, Le>(&[3; 12]);
    let model = model.with_round_keys(&model.round_keys()[..7]);

    let mut data = [9; 300];
    let expected = model.ctr(&digits(Counting::Le, 8), &[0; 8], 0, &data);
    CtrLe::from_cipher(rounds, &[0; 4].into()).apply_keystream(&mut data);
    assert_eq!(data[..], expected);

    let permutation = Permutation::full(rounds);
    let image = u64::from_le_bytes(model.ecb(&5u64.to_le_bytes()).try_into().unwrap());
    assert_eq!((permutation.encrypt(5), permutation.decrypt(image)), (Ok(image), Ok(5)));
}

#[test]
fn a_bad_batch_is_refused_untouched() {
    let (keys, mut blocks) = ([[1; 8].into(); 3], [[2; 4].into(); 3]);
    for call in [Speck32_64::encrypt_each, Speck32_64::decrypt_each] {
        let too_many = BatchError::TooManyRounds { asked: 23, most: 22 };
        assert_eq!(call(23, &keys, &mut blocks), Err(too_many));
        let unequal = BatchError::UnequalLengths { keys: 2, blocks: 3 };
        assert_eq!(call(22, &keys[..2], &mut blocks), Err(unequal));
    }
    assert_eq!(blocks, [[2; 4]; 3]);
    let too_many = BatchError::TooManyRounds { asked: 23, most: 22 }.to_string();
    assert!(too_many.starts_with("the key schedule ends after 22 rounds; for 23,"));
    assert!(
        BatchError::UnequalLengths { keys: 2, blocks: 3 }.to_string().starts_with("2 keys for 3")
    );
}

#[test]
fn padded_words_compare_and_print_without_their_padding() {
    let word = U24::from_u64(0xff00_0abc);
    assert_eq!(word, U24::from_u64(0xabc));
    assert_ne!(word, U24::from_u64(0x80_0abc));
    assert_eq!(format!("{word:?} {word:06x}"), "2748 000abc");
}

#[test]
fn debug_output_holds_no_round_key() {
    let rounds = Rounds::<Speck32_64>::new(&[0x7777; 3]);
    assert_eq!(format!("{rounds:?}"), "Speck32_64 { rounds: 3, byte_order: Little, .. }");
}

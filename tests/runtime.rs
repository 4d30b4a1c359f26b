//! Ciphers and modes that are chosen by name, against the reference model and the typed modes.

mod common;

use cipher::consts::{U5, U7};
use cipher::{Array, KeyInit};
use common::on_each_backend;
use common::reference::{Model, digits, xor};
use hex_literal::hex;
use lwc::Counting;
use lwc_ciphers::runtime::{
    AnyCipher, Conventions, Direction, Error, Mode, Suite, VARIANTS, VariantInfo,
};
use lwc_modes::aead::{Aead, Payload};
use lwc_modes::{Ocb, Xts, XtsError};
use lwc_simd::Endian;

fn bytes(len: usize, seed: usize) -> Vec<u8> {
    (0..len).map(|i| (i * 89 / 7 + seed) as u8).collect()
}

fn suite(cipher: &str, order: &str, mode: &str) -> Suite {
    Suite::from_names(cipher, order, mode).unwrap()
}

fn keyed(suite: Suite) -> AnyCipher {
    AnyCipher::new(suite, &bytes(suite.key_size(), 1)).unwrap()
}

/// What the model makes of `plaintext`, in the modes that it has.
fn expected(suite: Suite, iv: &[u8], plaintext: &[u8]) -> Option<Vec<u8>> {
    let (variant, size) = (suite.variant(), suite.variant().block_size);
    let family = variant.name.trim_end_matches(|c: char| !c.is_ascii_alphabetic());
    let model = Model::new(family, size, suite.order() == Endian::Big, &bytes(variant.key_size, 1));
    let count = |counting| model.ctr(&digits(counting, size), iv, 0, plaintext);
    let feedback = |from_ciphertext: bool| {
        let mut state = iv.to_vec();
        Vec::from_iter(plaintext.chunks(size).flat_map(|block| {
            let keystream = model.ecb(&state);
            let ciphertext = xor(block, &keystream);
            state = if from_ciphertext { ciphertext.clone() } else { keystream };
            ciphertext
        }))
    };
    Some(match suite.mode() {
        Mode::Ecb => model.ecb(plaintext),
        Mode::Cbc => model.cbc(iv, plaintext),
        Mode::Cfb => feedback(true),
        Mode::Ofb => feedback(false),
        Mode::CtrBe => count(Counting::Be),
        Mode::CtrLe => count(Counting::Le),
        Mode::CtrHalfLe => count(Counting::HalfLe),
        _ => return None,
    })
}

fn every_suite() -> impl Iterator<Item = Suite> {
    let modes =
        |variant, order| Mode::ALL.iter().flat_map(move |&mode| Suite::new(variant, order, mode));
    VARIANTS.iter().flat_map(move |variant| {
        variant.orders.iter().flat_map(move |&order| modes(variant, order))
    })
}

#[test]
fn every_suite_without_a_tag_matches_the_model_whole_and_in_pieces() {
    let mut checked = 0;
    for suite in every_suite().filter(|suite| !suite.mode().has_tag()) {
        let (cipher, size) = (keyed(suite), suite.variant().block_size);
        let plaintext = bytes(7 * size + if suite.mode().needs_whole_blocks() { 0 } else { 3 }, 2);
        // This IV makes each counter carry out of its half.
        let iv = vec![0xff; *suite.iv_sizes().start()];
        let Some(expected) = expected(suite, &iv, &plaintext) else { continue };
        on_each_backend(|backend| {
            let mut data = plaintext.clone();
            cipher.encrypt(&iv, &mut data).unwrap();
            assert_eq!(data, expected, "{suite:?} on {backend}");
            for (direction, result) in
                [(Direction::Decrypt, &plaintext), (Direction::Encrypt, &expected)]
            {
                let mut pieces = cipher.in_pieces(direction, &iv).unwrap();
                data.chunks_mut(3 * size).for_each(|piece| pieces.apply(piece).unwrap());
                assert_eq!(&data, result, "{suite:?} in pieces on {backend}");
            }
        });
        checked += 1;
    }
    assert_eq!(checked, 48 * 7);
}

#[test]
fn eax_takes_any_size_of_nonce_and_tag() {
    for suite in every_suite().filter(|suite| suite.mode() == Mode::Eax) {
        let (cipher, variant) = (keyed(suite), suite.variant());
        let family = variant.name.trim_end_matches(|c: char| !c.is_ascii_alphabetic());
        let model = Model::new(
            family,
            variant.block_size,
            suite.order() == Endian::Big,
            &bytes(variant.key_size, 1),
        );
        for (nonce_len, tag_len) in [(1, 4), (20, variant.block_size)] {
            let (nonce, mut data, mut tag) = (bytes(nonce_len, 3), bytes(37, 2), vec![0; tag_len]);
            cipher.seal(&nonce, b"header", &mut data, &mut tag).unwrap();
            assert_eq!(
                [&data[..], &tag].concat(),
                model.eax(&nonce, b"header", &bytes(37, 2))[..37 + tag_len]
            );
            assert_eq!(cipher.open(&nonce, b"other", &mut data, &tag), Err(Error::WrongTag));
            cipher.open(&nonce, b"header", &mut data, &tag).unwrap();
            assert_eq!(data, bytes(37, 2));
        }
    }
}

#[test]
fn ocb_and_xts_match_their_types() {
    type Cipher = lwc_simon::be::Simon128_128;
    let (key, plaintext) = (bytes(32, 1), bytes(1100, 2));
    let [first, second] = [&key[..16], &key[16..]].map(|half| Array::try_from(half).unwrap());
    let (ocb, xts) =
        (keyed(suite("simon128/128", "be", "ocb")), keyed(suite("simon128/128", "be", "xts")));
    on_each_backend(|backend| {
        for len in [21, 1100] {
            let payload = Payload { msg: &plaintext[..len], aad: b"header" };
            let expected =
                Ocb::<Cipher, U7, U5>::new(&first).encrypt(&[3; 7].into(), payload).unwrap();
            let (mut data, mut tag) = (plaintext[..len].to_vec(), [0; 5]);
            ocb.seal(&[3; 7], b"header", &mut data, &mut tag).unwrap();
            assert_eq!([&data[..], &tag].concat(), expected, "{backend}");
            ocb.open(&[3; 7], b"header", &mut data, &tag).unwrap();
            assert_eq!(data, plaintext[..len]);
        }
        let (mut data, mut expected) = (plaintext.clone(), plaintext.clone());
        let mut pieces =
            xts.in_pieces(Direction::Encrypt, &Xts::<Cipher>::sector_tweak(255)).unwrap();
        for ((sector, expected), number) in
            data.chunks_mut(512).zip(expected.chunks_mut(512)).zip(255..)
        {
            pieces.apply(sector).unwrap();
            Xts::<Cipher>::new(&first, &second)
                .unwrap()
                .encrypt(&Xts::<Cipher>::sector_tweak(number), expected)
                .unwrap();
        }
        assert_eq!(data, expected, "{backend}");
    });
}

/// The values are those of SpeckProbe's tests, FELICS and generic-speck.
#[test]
fn the_conventions_match_their_programs() {
    let none = Conventions::default();
    let halves = Conventions { swapped_halves: true, ..none };
    let cases: [(_, _, _, &[u8], &[u8], &[u8]); 3] = [
        (
            "speck32/64",
            "le",
            Conventions { reversed_key_words: true, ..halves },
            &hex!("1819101108090001"),
            &hex!("74654c69"),
            &hex!("68a8f242"),
        ),
        (
            "twine80",
            "be",
            Conventions { swapped_nibbles: true, ..none },
            &hex!("958fed508e6c8651292c"),
            &hex!("570a100cfb5b4494"),
            &hex!("4930d191e974503a"),
        ),
        (
            "speck32/64",
            "be",
            halves,
            &hex!("1918111009080100"),
            &hex!("00000001"),
            &hex!("14c04b41"),
        ),
    ];
    for (name, order, conventions, key, plaintext, ciphertext) in cases {
        let cipher =
            AnyCipher::new(suite(name, order, "ecb").with_conventions(conventions).unwrap(), key)
                .unwrap();
        let mut data = plaintext.repeat(40);
        cipher.encrypt(&[], &mut data).unwrap();
        assert_eq!(data, ciphertext.repeat(40), "{name}");
        cipher.decrypt(&[], &mut data).unwrap();
        assert_eq!(data, plaintext.repeat(40), "{name}");
    }
}

#[test]
fn names_are_read_in_any_spelling() {
    for name in ["Speck64/128", "speck64-128", "SPECK64_128", "Speck-64/128", " speck 64 128\r\n"] {
        assert_eq!(VariantInfo::find(name).unwrap().name, "Speck64_128");
        assert_eq!(lwc_trace::Spec::find(name).unwrap().name, "Speck64_128");
    }
    assert_eq!(
        suite("TWINE-80", "Big-Endian", "CTR_HALF_LE"),
        suite("twine80", "be", "ctr-half-le")
    );
    // Punctuation is ignored, so this shows that no two names differ only in it.
    assert!(VARIANTS.iter().all(|variant| VariantInfo::find(&variant.to_string()) == Ok(variant)));
    assert_eq!(VARIANTS.len(), 25);

    let refusal =
        |cipher, order, mode| Suite::from_names(cipher, order, mode).unwrap_err().to_string();
    assert!(refusal("speck64", "le", "ecb").contains("Speck32/64, Speck48/72"));
    assert!(refusal("speck64/128", "middle", "ecb").contains("le, be"));
    assert!(refusal("speck64/128", "le", "ctr").contains("ctr-be, ctr-le, ctr-half-le"));
    assert!(refusal("twine80", "le", "ecb").contains("one byte order"));
    assert!(refusal("speck64/128", "le", "ocb").contains("128-bit"));
    assert!(refusal("speck96/96", "le", "xts").contains("64- or 128-bit"));
}

#[test]
fn a_refusal_leaves_the_buffer_as_it_was() {
    let length = |of, given, least, most| Err(Error::Length { of, given, least, most });
    let speck = |mode| keyed(suite("speck64/128", "le", mode));
    let data = &mut [7; 21];
    assert_eq!(AnyCipher::new(speck("xts").suite(), &[0; 16]).map(drop), length("key", 16, 32, 32));
    assert_eq!(speck("cbc").encrypt(&[0; 7], data), length("IV", 7, 8, 8));
    assert_eq!(speck("ecb").encrypt(&[0; 8], data), length("IV", 8, 0, 0));
    assert_eq!(speck("cbc").decrypt(&[0; 8], data), Err(Error::PartOfABlock { block_size: 8 }));
    assert_eq!(speck("eax").encrypt(&[0; 8], data), Err(Error::HasTag));
    assert_eq!(speck("ofb").seal(&[0; 8], &[], data, &mut [0; 8]), Err(Error::HasNoTag));
    assert_eq!(speck("eax").seal(&[], &[], data, &mut [0; 8]), length("IV", 0, 1, usize::MAX));
    assert_eq!(speck("eax").open(&[1], &[], data, &[]), length("tag", 0, 4, 8));

    let equal_keys = AnyCipher::new(speck("xts").suite(), &[5; 32]).unwrap();
    assert_eq!(equal_keys.encrypt(&[0; 8], data), Err(Error::Xts(XtsError::EqualKeys)));
    equal_keys.decrypt(&[0; 8], &mut [7; 21]).unwrap();

    let feedback = speck("cfb");
    let mut pieces = feedback.in_pieces(Direction::Encrypt, &[0; 8]).unwrap();
    pieces.apply(&mut [0; 3]).unwrap();
    assert_eq!(pieces.apply(data), Err(Error::PartOfABlock { block_size: 8 }));
    assert_eq!(*data, [7; 21]);
}

#[test]
fn the_data_limit_holds_unless_it_is_lifted() {
    let (suite, data) = (suite("speck32/64", "le", "ctr-be"), &mut [7; 1025]);
    let cipher = keyed(suite);
    let mut pieces = cipher.in_pieces(Direction::Encrypt, &[0; 4]).unwrap();
    assert_eq!([1024, 1025].map(|len| pieces.check_total(len)), [Ok(()), Err(Error::DataLimit)]);
    assert_eq!(pieces.apply(data), Err(Error::DataLimit));
    assert_eq!(*data, [7; 1025]);
    pieces.apply(&mut data[..1000]).unwrap();
    assert_eq!(pieces.apply(&mut data[1000..]), Err(Error::DataLimit));
    AnyCipher::without_data_limit(suite, &[1; 8]).unwrap().encrypt(&[0; 4], data).unwrap();

    let sectors =
        Suite::new(VariantInfo::find("speck64/128").unwrap(), Endian::Little, Mode::Xts).unwrap();
    let too_much = |cipher: AnyCipher| {
        cipher.in_pieces(Direction::Encrypt, &[0; 8]).unwrap().check_total(129 << 20)
    };
    assert_eq!(too_much(keyed(sectors)), Err(Error::DataLimit));
    assert_eq!(too_much(AnyCipher::without_data_limit(sectors, &bytes(32, 1)).unwrap()), Ok(()));
}

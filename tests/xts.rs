//! XTS against its definition over the reference model.

mod common;

use cipher::{Array, KeyInit};
use common::reference::{Model, xor};
use common::{WIDEST_BATCH, bytes, for_all, model, on_each_backend};
use lwc_modes::{FieldWord, Xts, XtsError};
use lwc_simd::{ByteOrder, Cipher, Variant};
use lwc_speck::{Speck64_96, Speck64_128, Speck128_128};
use std::marker::PhantomData;

fn model_xts([data, tweak]: &[Model; 2], iv: &[u8], plaintext: &[u8]) -> Vec<u8> {
    let (mut mask, mut masks) = (tweak.ecb(iv), vec![]);
    while masks.len() < plaintext.len() {
        masks.extend(&mask);
        let mut carry = 0;
        for byte in &mut mask {
            (*byte, carry) = (*byte << 1 | carry, *byte >> 7);
        }
        mask[0] ^= carry * if iv.len() == 8 { 0x1b } else { 0x87 };
    }
    xor(&data.ecb(&xor(plaintext, &masks)), &masks)
}

fn matches_the_model<P: Variant<Word: FieldWord>, O: ByteOrder>(
    _: PhantomData<Cipher<P, O>>,
    lens: &[usize],
) {
    let entry = lwc::find(P::NAME, O::ENDIAN).unwrap();
    let (key, longest) = (|| bytes(entry.key_size), *lens.last().unwrap());
    for_all(2, ([key(), key()], bytes(entry.block_size)), |(keys, iv)| {
        let plaintext: Vec<u8> = (0..longest).map(|i| (i * 89 / 7) as u8).collect();
        let expected = model_xts(&keys.each_ref().map(|key| model(entry, key)), &iv, &plaintext);
        let [data_key, tweak_key] = keys.map(|key| Array::try_from(&key[..]).unwrap());
        let xts = Xts::<Cipher<P, O>>::new(&data_key, &tweak_key).unwrap();
        let tweak = Array::try_from(&iv[..]).unwrap();
        on_each_backend(|backend| {
            for &len in lens.iter().filter(|len| len.is_multiple_of(entry.block_size)) {
                let mut sector = plaintext[..len].to_vec();
                xts.encrypt(&tweak, &mut sector).unwrap();
                assert!(sector == expected[..len], "{entry} encrypting {len} bytes on {backend}");
                xts.decrypt(&tweak, &mut sector).unwrap();
                assert!(sector == plaintext[..len], "{entry} decrypting {len} bytes on {backend}");
            }
        });
    });
}

#[test]
fn each_engine_and_byte_order_matches_the_model_at_every_length() {
    let lens: Vec<usize> = (8..=2 * WIDEST_BATCH + 48).step_by(8).collect();
    matches_the_model(PhantomData::<Speck64_96>, &lens);
    matches_the_model(PhantomData::<Speck128_128>, &lens);
    matches_the_model(PhantomData::<lwc_speck::be::Speck128_192>, &lens);
    matches_the_model(PhantomData::<lwc_simon::Simon128_192>, &lens);
    matches_the_model(PhantomData::<lwc_twine::Twine80>, &lens);
}

#[test]
fn a_large_sector_matches_the_model() {
    matches_the_model(PhantomData::<Speck128_128>, &[(2 << 20) + 48]);
}

#[test]
fn a_sector_that_ends_in_part_of_a_block_matches_the_xts_mode_crate() {
    let keys = [[1; 16].into(), [2; 16].into()];
    let ours = Xts::<Speck128_128>::new(&keys[0], &keys[1]).unwrap();
    let theirs = xts_mode::Xts128::new(Speck128_128::new(&keys[0]), Speck128_128::new(&keys[1]));
    let tweak = Array::from([3; 16]);
    on_each_backend(|backend| {
        for len in (16..=100).chain([511, 1025, 2063]) {
            let plaintext = Vec::from_iter((0..len).map(|i| (i * 89 / 7) as u8));
            let (mut sector, mut expected) = (plaintext.clone(), plaintext.clone());
            ours.encrypt(&tweak, &mut sector).unwrap();
            theirs.encrypt_sector(&mut expected, tweak);
            assert_eq!(sector, expected, "{len} bytes on {backend}");
            ours.decrypt(&tweak, &mut sector).unwrap();
            assert_eq!(sector, plaintext, "{len} bytes on {backend}");
        }
    });
}

/// No outside program steals with a 64-bit block, so this follows IEEE 1619 step by step.
#[test]
fn a_64_bit_block_steals_in_the_same_way() {
    let models = [[1; 16], [2; 16]].map(|key| Model::new("Speck", 8, false, &key));
    let xts = Xts::<Speck64_128>::new(&[1; 16].into(), &[2; 16].into()).unwrap();
    for len in (9..40).filter(|len| len % 8 != 0) {
        let plaintext = Vec::from_iter(1..=len as u8);
        let (whole, tail) = plaintext.split_at(len - len % 8);
        let first = model_xts(&models, &[3; 8], whole);
        let (earlier, last) = first.split_at(whole.len() - 8);
        let second = model_xts(&models, &[3; 8], &[whole, tail, &last[tail.len()..]].concat());

        let mut sector = plaintext.clone();
        xts.encrypt(&[3; 8].into(), &mut sector).unwrap();
        assert_eq!(sector, [earlier, &second[whole.len()..], &last[..tail.len()]].concat());
        xts.decrypt(&[3; 8].into(), &mut sector).unwrap();
        assert_eq!(sector, plaintext);
    }
}

/// The bytes are those of Arduino's Crypto library.
#[test]
fn the_frozen_sample_of_17_bytes_holds() {
    let [data_key, tweak_key] = [0, 16].map(|first| Array::from_fn(|i| first + i as u8));
    let xts = Xts::<lwc_speck::be::Speck128_128>::new(&data_key, &tweak_key).unwrap();
    let mut sector = [0; 17];
    xts.encrypt(&Array::default(), &mut sector).unwrap();
    assert_eq!(sector, hex_literal::hex!("b3db9bc3ad8e25fc18e96ae4d3eb3053c2"));
}

#[test]
fn equal_keys_need_asking_for() {
    let (key, mut other) = ([5; 16].into(), Array::from([5; 16]));
    assert_eq!(Xts::<Speck64_128>::new(&key, &key).unwrap_err(), XtsError::EqualKeys);
    other[15] = 4;
    assert!(Xts::<Speck64_128>::new(&key, &other).is_ok());

    let (mut sector, tweak) = ([9; 8], Array::from([1; 8]));
    Xts::<Speck64_128>::new_allowing_equal_keys(&key, &key).encrypt(&tweak, &mut sector).unwrap();
    let models = [(); 2].map(|()| Model::new("Speck", 8, false, &key));
    assert_eq!(sector[..], model_xts(&models, &tweak, &[9; 8]));
}

#[test]
fn a_sector_is_one_to_2_to_the_20_blocks() {
    let xts = Xts::<Speck64_128>::new(&[1; 16].into(), &[2; 16].into()).unwrap();
    let (tweak, mut data) = (Array::default(), vec![7; (8 << 20) + 8]);
    for len in [0, 1, 7, (8 << 20) + 1, (8 << 20) + 8] {
        let refusal = Err(XtsError::SectorLength { len, block_size: 8 });
        assert_eq!(xts.encrypt(&tweak, &mut data[..len]), refusal);
        assert_eq!(xts.decrypt(&tweak, &mut data[..len]), refusal);
    }
    assert!(data.iter().all(|&byte| byte == 7));
    assert_eq!(xts.encrypt(&tweak, &mut data[..8 << 20]), Ok(()));
    let message = xts.encrypt(&tweak, &mut [0; 5]).unwrap_err().to_string();
    assert_eq!(message, "a sector is 1 to 2^20 blocks of 8 bytes, not 5 bytes");
}

#[test]
fn a_sector_number_is_little_endian() {
    assert_eq!(Xts::<Speck64_96>::sector_tweak(0x0102), [2, 1, 0, 0, 0, 0, 0, 0]);
    assert_eq!(Xts::<Speck128_128>::sector_tweak(u64::MAX), u128::from(u64::MAX).to_le_bytes());
}

#[test]
#[ignore = "needs a folder of vectors in LWC_VECTORS"]
fn every_xts_row_holds() {
    fn check<C: KeyInit + lwc_modes::BatchDecrypt<Word: FieldWord>>(row: &common::vectors::Row) {
        let [key, iv, plaintext, ciphertext] = [3, 4, 5, 6].map(|column| row.bytes(column));
        let (data_key, tweak_key) = key.split_at(key.len() / 2);
        let xts = Xts::<C>::new_allowing_equal_keys(
            data_key.try_into().unwrap(),
            tweak_key.try_into().unwrap(),
        );
        on_each_backend(|backend| {
            let (tweak, mut sector) = (iv[..].try_into().unwrap(), plaintext.clone());
            xts.encrypt(tweak, &mut sector).unwrap();
            assert_eq!(sector, ciphertext, "{row} on {backend}");
            xts.decrypt(tweak, &mut sector).unwrap();
            assert_eq!(sector, plaintext, "{row} on {backend}");
        });
    }
    for row in common::vectors::rows_of("xts") {
        match (row.text(0), row.text(2)) {
            ("speck64/96", "le") => check::<Speck64_96>(&row),
            ("speck64/128", "le") => check::<Speck64_128>(&row),
            ("speck128/128", "le") => check::<Speck128_128>(&row),
            ("speck128/192", "le") => check::<lwc_speck::Speck128_192>(&row),
            ("speck128/256", "le") => check::<lwc_speck::Speck128_256>(&row),
            _ => panic!("{row} is not a cipher that Linux had"),
        }
    }
}

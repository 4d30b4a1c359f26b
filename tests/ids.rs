//! Integers and permutations of ranges.

mod common;

use cipher::{Array, KeyInit};
use common::{for_all, model, on_each_backend};
use hex_literal::hex;
use lwc_modes::{IdWord, IntegerCipher, OutOfRange, Permutation, UnsupportedRange};
use lwc_simd::{ByteOrder, Cipher, Endian, Variant};
use lwc_speck::{Speck32_64, Speck48_72, Speck96_96, Speck128_128, be};
use proptest::prelude::*;
use std::marker::PhantomData;

#[test]
fn an_integer_is_the_block_as_the_papers_print_it() {
    let speck32 = Speck32_64::new(&0x1918_1110_0908_0100_u64.to_le_bytes().into());
    assert_eq!(speck32.encrypt_u32(0x6574_694c), 0xa868_42f2);
    assert_eq!(speck32.decrypt_u32(0xa868_42f2), 0x6574_694c);

    let speck48 = be::Speck48_72::new(&hex!("1211100a0908020100").into());
    assert_eq!(speck48.encrypt_u48(0x2079_6c6c_6172), Ok(0xc049_a538_5adc));
    assert_eq!(speck48.decrypt_u48(0xc049_a538_5adc), Ok(0x2079_6c6c_6172));

    let twine = lwc_twine::Twine80::new(&hex!("00112233445566778899").into());
    assert_eq!(twine.encrypt_u64(0x0123_4567_89ab_cdef), 0x7c1f_0f80_b1df_9c28);
    assert_eq!(twine.decrypt_u64(0x7c1f_0f80_b1df_9c28), 0x0123_4567_89ab_cdef);

    let speck96 = Speck96_96::new(&hex!("00010203040508090a0b0c0d").into());
    let (plain, secret) = (0x6577_6f68_202c_6567_6173_7520, 0x9e4d_09ab_7178_62bd_de8f_79aa);
    assert_eq!((speck96.encrypt_u96(plain), speck96.decrypt_u96(secret)), (Ok(secret), Ok(plain)));

    let speck128 = Speck128_128::new(&Array::from_fn(|i| i as u8));
    let plain = 0x6c61_7669_7571_6520_7469_2065_6461_6d20;
    let secret = 0xa65d_9851_7978_3265_7860_fedf_5c57_0d18;
    assert_eq!((speck128.encrypt_u128(plain), speck128.decrypt_u128(secret)), (secret, plain));
}

#[test]
fn a_value_wider_than_the_block_is_refused() {
    let (speck48, speck96) = (Speck48_72::new(&[1; 9].into()), Speck96_96::new(&[1; 12].into()));
    assert!(
        speck48.encrypt_u48((1 << 48) - 1).is_ok() && speck96.decrypt_u96((1 << 96) - 1).is_ok()
    );
    assert_eq!(
        speck48.decrypt_u48(1 << 48),
        Err(OutOfRange { value: 1 << 48, largest: (1 << 48) - 1 })
    );
    assert_eq!(
        speck96.encrypt_u96(1 << 96),
        Err(OutOfRange { value: 1 << 96, largest: (1 << 96) - 1 })
    );
}

fn walks_like_the_model<P: Variant<Word: IdWord>, O: ByteOrder>(_: PhantomData<Cipher<P, O>>) {
    let entry = lwc::find(P::NAME, O::ENDIAN).unwrap();
    let (size, key) = (entry.block_size, Array::from_fn(|i| 3 * i as u8));
    let (cipher, model) = (Cipher::<P, O>::new(&key), model(entry, &key));
    let step = |value: u128| {
        let flip = |block: &mut [u8]| {
            if O::ENDIAN == Endian::Big {
                block.reverse()
            }
        };
        let mut bytes = value.to_le_bytes();
        flip(&mut bytes[..size]);
        let block = model.ecb(&bytes[..size]);
        bytes[..size].copy_from_slice(&block);
        flip(&mut bytes[..size]);
        u128::from_le_bytes(bytes)
    };
    for_all(
        4,
        (any::<u128>(), 0..4u32, prop::collection::vec(any::<u128>(), 0..600)),
        |(n, spare, values)| {
            let n = (n | 1 << 127) >> (128 - 8 * size as u32 + spare);
            let plain: Vec<_> = values.iter().map(|value| P::Word::truncate(value % n)).collect();
            let walk = |&value| {
                std::iter::successors(Some(step(Into::into(value))), |&v| Some(step(v)))
                    .find(|&v| v < n)
            };
            let secret: Vec<_> = plain.iter().filter_map(walk).map(P::Word::truncate).collect();
            let permutation = Permutation::new(&cipher, n).unwrap();
            for (&plain, &secret) in plain.iter().zip(&secret) {
                assert_eq!(
                    (permutation.encrypt(plain), permutation.decrypt(secret)),
                    (Ok(secret), Ok(plain))
                );
            }
            on_each_backend(|backend| {
                let mut batch = plain.clone();
                permutation.encrypt_all(&mut batch).unwrap();
                assert_eq!(batch, secret, "{entry} on {backend}");
                permutation.decrypt_all(&mut batch).unwrap();
                assert_eq!(batch, plain, "{entry} on {backend}");
            });
        },
    );
}

#[test]
fn every_block_size_walks_like_the_model() {
    walks_like_the_model(PhantomData::<lwc_simeck::Simeck32_64>);
    walks_like_the_model(PhantomData::<Speck48_72>);
    walks_like_the_model(PhantomData::<lwc_twine::Twine80>);
    walks_like_the_model(PhantomData::<be::Speck96_96>);
    walks_like_the_model(PhantomData::<Speck128_128>);
}

#[test]
fn a_walk_ends_on_the_last_value_of_the_range_and_not_on_the_next() {
    let cipher = Speck32_64::new(&[7; 8].into());
    let (n, value) = (4_000_000_000, |image| cipher.decrypt_u32(image));
    let permutation = Permutation::new(&cipher, n.into()).unwrap();
    let mut batch = [value(n - 1), value(n)];
    let singly = batch.map(|value| permutation.encrypt(value).unwrap());
    permutation.encrypt_all(&mut batch).unwrap();
    assert!(batch == singly && batch[0] == n - 1 && batch[1] < n);
}

#[test]
fn a_range_must_nearly_fill_the_block() {
    let (speck32, speck128) = (Speck32_64::new(&[1; 8].into()), Speck128_128::new(&[1; 16].into()));
    for (n, served) in [
        (0, false),
        ((1 << 24) - 1, false),
        (1 << 24, true),
        (1 << 32, true),
        ((1 << 32) + 1, false),
    ] {
        let refusal = Permutation::new(&speck32, n).err();
        assert_eq!(refusal, (!served).then_some(UnsupportedRange { n, block_bits: 32 }));
    }
    assert!(Permutation::new(&speck128, (1 << 120) - 1).is_err());
    assert!(Permutation::new(&speck128, u128::MAX).is_ok());
    assert_eq!(
        Permutation::full(&speck128).encrypt(u128::MAX),
        Ok(speck128.encrypt_u128(u128::MAX))
    );
    assert_eq!(
        Permutation::new(&speck32, 1000).unwrap_err().to_string(),
        "a 32-bit block cannot permute 0..1000; the sizes served are 2^24 to 2^32 by 32 bits, 2^40 to \
         2^48 by 48 bits, 2^56 to 2^64 by 64 bits, 2^88 to 2^96 by 96 bits, 2^120 to 2^128 by 128 \
         bits, and `Ids` takes any other from 256 up"
    );
}

#[test]
fn a_value_out_of_range_is_refused_and_spoils_no_other() {
    const N: u32 = 1_000_000_000;
    let digits = Permutation::new(Speck32_64::new(&[1; 8].into()), N.into()).unwrap();
    let refusal = OutOfRange { value: N.into(), largest: (N - 1).into() };
    assert_eq!((digits.encrypt(N), digits.decrypt(N)), (Err(refusal), Err(refusal)));
    assert_eq!(refusal.to_string(), "1000000000 is outside the range 0..=999999999");
    let mut batch = [0, N - 1, N];
    assert_eq!(
        (digits.encrypt_all(&mut batch), digits.decrypt_all(&mut batch)),
        (Err(refusal), Err(refusal))
    );
    assert_eq!(batch, [0, N - 1, N]);
    assert_eq!(digits.encrypt_all(&mut batch[..2]), Ok(()));
}

//! `Ids` against the `fpe` crate's FF1, on the same ciphers.

mod common;

use cipher::{Array, KeyInit};
use common::{bytes, for_all, on_each_backend};
use fpe::ff1::{FF1, FlexibleNumeralString};
use lwc_modes::{Ids, IdsError, OutOfRange, WideBlock};
use lwc_speck::{OnTheFly, Speck128_128};
use proptest::prelude::*;

/// FF1 on the value's bits, most significant first, until the result is below `n`.
fn expected<C: WideBlock + KeyInit>(key: &[u8], n: u128, tweak: &[u8], mut value: u128) -> u128 {
    let (ff1, bits) = (FF1::<C>::new(key, 2).unwrap(), ((n - 1).ilog2() + 1).max(20));
    loop {
        let digits = Vec::from_iter((0..bits).rev().map(|bit| (value >> bit & 1) as u16));
        let digits = Vec::from(ff1.encrypt(tweak, &FlexibleNumeralString::from(digits)).unwrap());
        value = digits.iter().fold(0, |value, &digit| value << 1 | u128::from(digit));
        if value < n {
            return value;
        }
    }
}

fn matches<C: WideBlock + KeyInit>(key: &[u8], n: u128, tweak: &[u8], value: u128) {
    let ids = Ids::<C>::new(key.try_into().unwrap(), n, tweak).unwrap();
    let image = expected::<C>(key, n, tweak, value);
    let case = format!("{value} of {n}, with a tweak of {} bytes", tweak.len());
    assert_eq!((ids.encrypt(value), ids.decrypt(image)), (Ok(image), Ok(value)), "{case}");
}

#[test]
fn every_width_matches() {
    for_all(2, (bytes(32), any::<[u128; 2]>().no_shrink()), |(key, [spread, value])| {
        for bits in 19..=128 {
            let half = 1u128 << (bits - 1);
            let n = (half + 1).saturating_add(spread % half);
            matches::<Speck128_128>(&key[..16], n, b"invoices", value % n);
            matches::<lwc_speck::be::Speck128_256>(&key, half.saturating_mul(2), b"", value % half);
        }
    });
}

#[test]
fn every_length_of_tweak_matches() {
    for len in (0..=50).chain([1000]) {
        let tweak = Vec::from_iter((0..len).map(|i| (i * 89 / 7 + 1) as u8));
        for n in [1 << 20, 1 << 64, 1 << 65, u128::MAX] {
            matches::<Speck128_128>(&[7; 16], n, &tweak, n - 1);
        }
        matches::<OnTheFly<lwc_simon::Simon128_128>>(&[7; 16], 1 << 53, &tweak, 0);
    }
}

#[test]
fn slices_give_the_values_of_single_calls() {
    fn check<C: WideBlock + KeyInit>() {
        for n in [300_000, 62u128.pow(6), 10u128.pow(19), 10u128.pow(30), u128::MAX] {
            let ids = Ids::<C>::new(&Array::from_fn(|i| i as u8), n, b"t").unwrap();
            let rows = Vec::from_iter((0..150).map(|i| n / 150 * i + i));
            let images = Vec::from_iter(rows.iter().map(|&row| ids.encrypt(row).unwrap()));
            on_each_backend(|backend| {
                for len in [0, 1, 2, 3, 9, 64, 65, 150] {
                    let mut values = rows[..len].to_vec();
                    ids.encrypt_all(&mut values).unwrap();
                    assert_eq!(values, images[..len], "{len} of {n} on {backend}");
                    ids.decrypt_all(&mut values).unwrap();
                    assert_eq!(values, rows[..len], "{len} of {n} on {backend}");
                }
            });
        }
    }
    check::<Speck128_128>();
    check::<lwc_speck::be::Speck128_256>();
}

#[test]
fn the_smallest_range_walks_to_the_right_value() {
    matches::<Speck128_128>(&[7; 16], 256, b"", 255);
}

#[test]
fn what_is_out_of_range_is_refused() {
    for n in [0, 1, 255] {
        let refusal = Ids::<Speck128_128>::new(&[1; 16].into(), n, b"").unwrap_err();
        assert_eq!(refusal, IdsError::RangeTooSmall { n });
    }
    let ids = Ids::<Speck128_128>::new(&[1; 16].into(), 1_000_000, b"").unwrap();
    let refusal = OutOfRange { value: 1_000_000, largest: 999_999 };
    assert_eq!([ids.encrypt(1_000_000), ids.decrypt(1_000_000)], [Err(refusal); 2]);
    let mut values = [1, 2, 1_000_000];
    assert_eq!([ids.encrypt_all(&mut values), ids.decrypt_all(&mut values)], [Err(refusal); 2]);
    assert_eq!(values, [1, 2, 1_000_000]);
}

/// The `fpe` crate gives these values over our Speck.
#[test]
fn the_frozen_samples_hold() {
    let key = Array::from_fn(|i| i as u8);
    for (n, image) in [
        (1_000_000, 449_791),
        (10_000_000_000, 8_267_959_190),
        (u128::MAX, 34_084_399_225_764_890_670_823_784_328_421_667_281),
    ] {
        assert_eq!(
            Ids::<Speck128_128>::new(&key, n, b"invoices").unwrap().encrypt(1001),
            Ok(image)
        );
    }
}

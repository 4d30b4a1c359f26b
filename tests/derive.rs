//! Derived keys, against the `kbkdf` crate and the plain model.

mod common;

use cipher::array::ArraySize;
use cipher::consts::{U0, U1, U8, U15, U16, U17, U64};
use cipher::{Key, common::KeySizeUser};
use cmac::Cmac;
use common::reference::Model;
use hex_literal::hex;
use kbkdf::{Counter, Kbkdf, Params};
use lwc_modes::{derive_bytes, derive_key};
use lwc_speck::{OnTheFly, Speck64_96, Speck64_128, Speck128_128, Speck128_192};
use std::marker::PhantomData;

/// `kbkdf` takes the output's length from the key size of a type.
struct Output<N>(PhantomData<N>);

impl<N: ArraySize> KeySizeUser for Output<N> {
    type KeySize = N;
}

/// The key `00 01 02` and so on.
fn counting_key<C: KeySizeUser>() -> Key<C> {
    Key::<C>::from_fn(|i| i as u8)
}

/// Labels and contexts of every total length up to three wide blocks, split at each end and between.
fn labels_and_contexts() -> impl Iterator<Item = (Vec<u8>, Vec<u8>)> {
    (0..=48).flat_map(|total| {
        [0, total / 3, total].map(|split| ((1..=split).collect(), (split..total).rev().collect()))
    })
}

// A macro, since the bounds that `kbkdf` needs would be longer than the test.
macro_rules! assert_agrees {
    ($derive:expr, $cipher:ty, $output:ty) => {
        let key = counting_key::<$cipher>();
        for (label, context) in labels_and_contexts() {
            let params = Params::builder(&key).with_label(&label).with_context(&context).build();
            let expected = Counter::<Cmac<$cipher>, $output>::default().derive(params).unwrap();
            assert_eq!($derive(&key, &label, &context), expected, "{label:?}, {context:?}");
        }
    };
}

#[test]
fn keys_of_every_size_agree_with_kbkdf() {
    macro_rules! check {
        ($($cipher:ty),+) => { $(assert_agrees!(derive_key::<$cipher>, $cipher, $cipher);)+ };
    }
    check!(lwc_twine::Twine80, Speck64_96, Speck64_128);
    check!(Speck128_128, Speck128_192, lwc_simon::be::Simon128_256);
}

#[test]
fn other_lengths_agree_with_kbkdf() {
    macro_rules! check {
        ($($size:ty),+) => {$(
            assert_agrees!(derive_bytes::<Speck64_128, $size>, Speck64_128, Output<$size>);
            assert_agrees!(derive_bytes::<Speck128_128, $size>, Speck128_128, Output<$size>);
        )+};
    }
    check!(U0, U1, U8, U15, U16, U17, U64);
}

#[test]
fn keys_expanded_on_the_fly_agree_with_the_model() {
    let key = counting_key::<Speck128_128>();
    let model = Model::new("Speck", 16, false, &key);
    for (label, context) in labels_and_contexts() {
        let derived = derive_key::<OnTheFly<Speck128_128>>(&key, &label, &context);
        assert_eq!(derived[..], model.derive(&label, &context, 16));
    }
}

/// These are the epochs' keys in `docs/link-format.md`.
#[test]
fn frozen_samples() {
    let key = &counting_key::<Speck128_128>();
    let wide = derive_key::<Speck128_128>(key, b"lwc link", &hex!("10000000 02 10"));
    assert_eq!(wide, hex!("3b94abd43256de29237f78631beee36a"));
    let narrow = derive_key::<Speck64_128>(key, b"lwc link", &hex!("11000001 01 08"));
    assert_eq!(narrow, hex!("03091092065281d0fad2d26a4ee9540b"));
}

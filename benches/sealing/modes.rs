//! One message under a key that is ready.

use crate::race::{Buffer, Work, race};
use crate::{MICROS, head, row};
use cipher::Array;
use lwc_modes::aead::{AeadInOut, KeyInit};
use lwc_modes::{BatchDecrypt, Eax, Ocb, WideBlock, Xts};
use lwc_simd::Backend;
use lwc_simon::Simon128_128;
use lwc_speck::Speck128_128;
use std::hint::black_box;

pub fn keyed<A: KeyInit>() -> A {
    A::new(black_box(&Array::from_fn(|i| i as u8)))
}

pub fn seal<A: AeadInOut + KeyInit + 'static>() -> Work<'static> {
    let (mode, nonce) = (keyed::<A>(), Array::default());
    Box::new(move |data| {
        black_box(mode.encrypt_inout_detached(black_box(&nonce), b"", data.into()))
            .expect("no limit");
    })
}

/// Only a packet that was just sealed opens, so this does both.
pub fn seal_and_open<A: AeadInOut + KeyInit + 'static>() -> Work<'static> {
    let (mode, nonce) = (keyed::<A>(), Array::default());
    Box::new(move |data| {
        let tag =
            mode.encrypt_inout_detached(black_box(&nonce), b"", data.into()).expect("no limit");
        mode.decrypt_inout_detached(black_box(&nonce), b"", data.into(), &tag)
            .expect("it is genuine");
    })
}

fn associated_data<A: AeadInOut + KeyInit + 'static>() -> Work<'static> {
    let (mode, nonce) = (keyed::<A>(), Array::default());
    Box::new(move |data| {
        black_box(mode.encrypt_inout_detached(&nonce, data, (&mut [][..]).into()))
            .expect("no limit");
    })
}

#[cfg(target_arch = "x86_64")]
fn outside_peers() -> Vec<(&'static str, Work<'static>)> {
    use ring::aead::{
        AES_128_GCM, Aad, Algorithm, CHACHA20_POLY1305, LessSafeKey, Nonce, UnboundKey,
    };
    let ring = |algorithm: &'static Algorithm| -> Work<'static> {
        let key = UnboundKey::new(algorithm, &[7; 32][..algorithm.key_len()]).expect("its length");
        let key = LessSafeKey::new(key);
        Box::new(move |data| {
            let nonce = Nonce::assume_unique_for_key(black_box([0; 12]));
            black_box(&key.seal_in_place_separate_tag(nonce, Aad::empty(), data));
        })
    };
    vec![
        ("ring's ChaCha20-Poly1305", ring(&CHACHA20_POLY1305)),
        ("ring's AES-128-GCM", ring(&AES_128_GCM)),
        ("`ascon-aead128`", seal::<ascon_aead128::AsconAead128>()),
    ]
}

#[cfg(not(target_arch = "x86_64"))]
fn outside_peers() -> Vec<(&'static str, Work<'static>)> {
    println!("skipped: ring and Ascon are built only for x86-64");
    Vec::new()
}

pub fn beside_peers() {
    let xts = Xts::<Speck128_128>::new(&[1; 16].into(), &[2; 16].into()).expect("two keys");
    let mut all: Vec<(&str, Work<'_>)> = vec![
        ("`Ocb<Speck128_128>`", seal::<Ocb<Speck128_128>>()),
        ("the same, sealed and then opened", seal_and_open::<Ocb<Speck128_128>>()),
        ("the same, as associated data", associated_data::<Ocb<Speck128_128>>()),
        ("`Ocb<Simon128_128>`", seal::<Ocb<Simon128_128>>()),
        ("`Eax<Speck128_128>`", seal::<Eax<Speck128_128>>()),
        ("the `ocb3` crate over our Speck", seal::<ocb3::Ocb3<Speck128_128>>()),
        (
            "`Xts<Speck128_128>`",
            Box::new(|data| xts.encrypt(&Array::default(), data).expect("a sector")),
        ),
    ];
    all.extend(outside_peers());
    let (names, mut works): (Vec<_>, Vec<_>) = all.into_iter().unzip();
    let lens = [16, 21, 64, 100, 256, 576, 1488, 16384];
    let times = lens.map(|len| race(Buffer::new(len).first(len), MICROS, &mut works));
    println!("Nanoseconds to seal a message of so many bytes.\n");
    head(&lens);
    for (i, name) in names.iter().enumerate() {
        row(name, times.iter().map(|times| times[i]), 0);
    }
}

fn shares<C: WideBlock + BatchDecrypt + KeyInit + 'static>() -> [f64; 3] {
    let cipher = &keyed::<C>();
    let works: &mut [Work<'_>] = &mut [
        Box::new(|data| cipher.encrypt_blocks(Array::slice_as_chunks_mut(data).0)),
        Box::new(|data| cipher.decrypt_blocks(Array::slice_as_chunks_mut(data).0)),
        seal::<Ocb<C>>(),
        seal_and_open::<Ocb<C>>(),
        associated_data::<Ocb<C>>(),
    ];
    let times = race(Buffer::new(16384).first(16384), MICROS, works);
    [times[0] / times[2], times[1] / (times[3] - times[2]), times[0] / times[4]]
}

pub fn as_a_share_of_ecb() {
    println!("OCB's speed at 16 KiB, as a share of ECB's.\n");
    head(&["sealing", "opening", "associated data"]);
    for backend in Backend::ALL {
        if let Err(cause) = backend.select() {
            eprintln!("skipped: {cause}");
            continue;
        }
        row(&format!("Speck128/128, {backend}"), shares::<Speck128_128>(), 2);
        row(&format!("Speck128/256 be, {backend}"), shares::<lwc_speck::be::Speck128_256>(), 2);
        row(&format!("Simon128/128, {backend}"), shares::<Simon128_128>(), 2);
    }
}

//! A cipher and a mode that are chosen by name, beside the same ones as types.

use crate::modes::{keyed, seal};
use crate::race::{Buffer, Work, race};
use crate::{MICROS, head, row};
use cipher::{
    Array, BlockModeDecrypt, BlockModeEncrypt, InnerIvInit, KeyInit, StreamCipher, StreamCipherCore,
};
use lwc_ciphers::runtime::{AnyCipher, Suite};
use lwc_modes::{BatchDecrypt, CtrLe, Eax, FieldWord, Ocb, Xts};
use lwc_speck::{Speck32_64, Speck64_128, Speck128_128};
use std::hint::black_box;

const LENS: [usize; 3] = [64, 1024, 16384];

fn compare(cipher: &str, order: &str, mode: &str, decrypts: bool, typed: Work<'_>) {
    let suite = Suite::from_names(cipher, order, mode).expect("known names");
    let bytes: [u8; 64] = std::array::from_fn(|i| i as u8);
    let any = AnyCipher::without_data_limit(suite, &bytes[..suite.key_size()]).expect("its size");
    let (iv, mut tag) = ([0; 16], [0; 16]);
    let size = suite.variant().block_size;
    let iv = &iv[..if mode == "ocb" { 12 } else { size.min(*suite.iv_sizes().end()) }];
    let by_name: Work<'_> = match (suite.mode().has_tag(), decrypts) {
        (true, _) => {
            Box::new(|data| any.seal(black_box(iv), &[], data, &mut tag[..size]).expect("it fits"))
        }
        (_, true) => Box::new(|data| any.decrypt(black_box(iv), data).expect("it fits")),
        _ => Box::new(|data| any.encrypt(black_box(iv), data).expect("it fits")),
    };
    let works = &mut [by_name, Box::new(typed)];
    let ratios = LENS
        .map(|len| race(Buffer::new(len).first(len), MICROS, works))
        .map(|times| times[0] / times[1]);
    row(&format!("{cipher} {mode}{}", if decrypts { ", decrypting" } else { "" }), ratios, 2);
}

fn plain_modes<C: BatchDecrypt + KeyInit>(name: &str, order: &str) {
    let (cipher, iv) = (&keyed::<C>(), &Array::default());
    let blocks = |data: &mut [u8], work: &dyn Fn(&mut [cipher::Block<C>])| {
        work(Array::slice_as_chunks_mut(data).0)
    };
    let both = |mode, decrypts, typed: Work<'_>| compare(name, order, mode, decrypts, typed);
    both("ecb", false, Box::new(|data| cipher.encrypt_blocks(Array::slice_as_chunks_mut(data).0)));
    both(
        "ctr-le",
        false,
        Box::new(|data| {
            CtrLe::inner_iv_init(cipher, black_box(iv)).without_data_limit().apply_keystream(data)
        }),
    );
    both(
        "cbc",
        false,
        Box::new(|data| {
            blocks(data, &|data| cbc::Encryptor::inner_iv_init(cipher, iv).encrypt_blocks(data))
        }),
    );
    both(
        "cbc",
        true,
        Box::new(|data| {
            blocks(data, &|data| cbc::Decryptor::inner_iv_init(cipher, iv).decrypt_blocks(data))
        }),
    );
    both(
        "cfb",
        true,
        Box::new(|data| cfb_mode::Decryptor::inner_iv_init(cipher, iv).decrypt(data)),
    );
    both(
        "ofb",
        false,
        Box::new(|data| {
            ofb::OfbCore::inner_iv_init(cipher, iv).apply_keystream_partial(data.into())
        }),
    );
}

fn sectors<C: BatchDecrypt<Word: FieldWord> + KeyInit>(name: &str) {
    let xts = Xts::<C>::new(&Array::from_fn(|i| i as u8), &Array::default())
        .expect("two keys")
        .without_data_limit();
    compare(
        name,
        "le",
        "xts",
        false,
        Box::new(|data| xts.encrypt(black_box(&Array::default()), data).expect("a sector")),
    );
}

pub fn beside_types() {
    println!("How many times as long a message of so many bytes takes by name.\n");
    head(&LENS);
    plain_modes::<Speck128_128>("Speck128/128", "le");
    plain_modes::<Speck32_64>("Speck32/64", "le");
    plain_modes::<lwc_simon::be::Simon64_128>("Simon64/128", "be");
    sectors::<Speck128_128>("Speck128/128");
    sectors::<Speck64_128>("Speck64/128");
    compare("Speck128/128", "le", "eax", false, seal::<Eax<Speck128_128>>());
    compare("Speck128/128", "le", "ocb", false, seal::<Ocb<Speck128_128>>());
}
